#pragma once

#include <string>
#include <vector>

namespace judge {

/// One line of `judge doctor`.
struct Check {
    enum class State : std::uint8_t {
        Good,
        /// Limits what judge can do, and puts no verdict at risk.
        Notice,
        Bad,
    };

    std::string section;
    std::string name;
    State state = State::Good;
    std::string detail;
    /// How to mend it, or empty.
    std::string remedy;
};

using Diagnosis = std::vector<Check>;

}  // namespace judge
