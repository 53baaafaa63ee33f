#pragma once

#include "engine/prepare.hpp"
#include "model/findings.hpp"
#include "model/result.hpp"
#include "problems/problem.hpp"

namespace judge {

/// Every way in which an example's result departs from what is expected of it, margins of time included.
std::vector<std::string> unmet_expectations(const Example& example, const SubmissionResult& result,
                                            const TimingRules& timing);

/// Such as "30", "all", "less than all" or "0 to 30 on secret/small". Empty if nothing is expected.
std::string expected_points(const Example& example);

/// Runs each example that was too slow once more, on the largest test where it was, for up to four times the
/// limit. `results` belong to the problem's examples, in their order.
std::vector<SlowMargin> measure_slow_margins(Engine& engine, const PreparedProblem& prepared,
                                             const std::vector<SubmissionResult>& results);

}  // namespace judge
