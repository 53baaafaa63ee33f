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

/// What the sources of one attempt offer for one problem.
struct Placement {
    std::optional<Assembly> program;
    std::vector<Doubt> doubts;
    /// Whether no name tied the program to the problem.
    bool is_guess = false;
    /// The main files of identical programs.
    std::vector<std::size_t> copies;
    /// The files of the programs among which none could be chosen.
    std::set<std::size_t> disputed;

    [[nodiscard]] bool is_empty() const { return !program && doubts.empty(); }
};

/// Finds each problem's program. `teachers_code` has an entry for each problem. Throws InputError past 100
/// programs for one problem.
std::vector<Placement> place_programs(const Project& project, const WantedProblems& problems,
                                      const std::vector<std::vector<TeachersCode>>& teachers_code);

}  // namespace judge
