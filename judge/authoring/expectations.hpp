#pragma once

#include "model/result.hpp"
#include "problems/problem.hpp"

namespace judge {

/// Every way in which an example's result departs from what is expected of it, margins of time included.
std::vector<std::string> unmet_expectations(const Example& example, const SubmissionResult& result,
                                            const TimingRules& timing);

}  // namespace judge
