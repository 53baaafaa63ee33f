#pragma once

#include "insight/stress/search_options.hpp"
#include "problems/inputs/inference.hpp"

namespace judge {

/// What a stress test takes from the problem's own tests.

/// Gives the problem a format that its tests fit, unless it can make inputs already. Returns whether it now
/// can. Tests that are more than a text on standard input give none.
bool infer_missing_format(Problem& problem, const std::vector<PreparedTest>& tests, InferredLimits limits);

struct OwnTestsResult {
    std::size_t passed = 0;
    std::optional<Failure> failure;
};

/// Stops at the first test that fails.
OwnTestsResult try_own_tests(Engine& engine, const PreparedProblem& prepared, const Source& source);

/// Warns if the reference gets a small test wrong, since it would then accuse a right program.
void check_reference(Runner& runner, Oracle& oracle, const std::vector<PreparedTest>& tests);

}  // namespace judge
