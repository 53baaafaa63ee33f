#pragma once

#include <optional>
#include <vector>

#include "classroom/intake/assembly.hpp"

namespace judge {

/// The way to settle any doubt about a student's files.
constexpr const char* name_file_or_score = "name a file or set a score in the adjustments";

struct MainChoice {
    /// Empty if none stands out, and then a doubt says so.
    std::optional<Assembly> program;
    std::optional<Doubt> doubt;
    /// The main files of programs that are the same as the one chosen.
    std::vector<std::size_t> copies;
};

/// Chooses among the programs that could be the answer to one problem. There is at least one.
MainChoice choose_main(const Project& project, std::vector<Assembly> rivals, const WantedProblem& wanted);

}  // namespace judge
