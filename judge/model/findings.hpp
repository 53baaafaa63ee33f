#pragma once

#include <algorithm>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "base/errors.hpp"
#include "model/result.hpp"

namespace judge {

enum class Severity : std::uint8_t {
    /// Worth knowing, and nothing to mend.
    Note,
    Warning,
    Error,
};

/// Something that `judge verify` has to say about a problem.
struct Finding {
    Severity severity = Severity::Error;
    Location where;
    std::string message;
};

/// How far a slow example is beyond the time limit.
struct SlowMargin {
    std::string example;
    std::string test;
    double times_the_limit = 0;
    /// Whether the run was stopped, so that it would take longer still.
    bool was_stopped = false;
};

/// What `judge verify` learned about one problem.
struct Verification {
    std::string problem;
    std::vector<Finding> findings;
    /// Whether some finding is a crash or a failed build of one of the problem's own programs.
    bool own_program_failed = false;
    std::size_t tests = 0;
    /// Invalid inputs, and valid and invalid outputs.
    std::size_t validation_tests = 0;
    Duration time_limit{};
    std::vector<SubmissionResult> examples;
    std::vector<SlowMargin> slow_margins;
    /// In a scoring problem, what examples should earn, in words, by their names.
    std::map<std::string, std::string> expected_points;

    [[nodiscard]] std::size_t count(Severity severity) const {
        return static_cast<std::size_t>(std::ranges::count(findings, severity, &Finding::severity));
    }
};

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
