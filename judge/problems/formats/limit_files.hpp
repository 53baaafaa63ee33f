#pragma once

#include "problems/formats/problem_files.hpp"
#include "problems/problem.hpp"

namespace judge {

/// Reads DOMjudge's domjudge-problem.ini and .timelimit. `has_own_limit` says that the format gave a time
/// limit, which then stands.
void read_limit_files(Problem& problem, const ProblemFiles& files, bool has_own_limit);

}  // namespace judge
