#pragma once

#include "engine/prepare.hpp"

namespace judge {

/// Sets the time limit to the smallest multiple of the resolution that leaves the accepted submissions
/// their margin. Their times come from the cache, so the limit holds from run to run.
void infer_time_limit(Engine& engine, PreparedProblem& prepared);

/// The slowest of the tests that an expectation covers, or null.
const TestResult* slowest_test(const SubmissionResult& result, const Expectation& expectation);

}  // namespace judge
