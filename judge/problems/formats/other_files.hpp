#pragma once

#include "problems/formats/problem_files.hpp"
#include "problems/problem.hpp"

namespace judge {

/// Accounts for files that are in no test and that nothing has read. `is_plain` is false for a format that
/// has a place of its own for limits and checkers.
void account_for_other_files(Problem& problem, const ProblemFiles& files, const std::vector<fs::path>& others,
                             bool is_plain);

}  // namespace judge
