#pragma once

#include "engine/judging.hpp"

namespace judge {

/// Puts a test for each case in place of the one that stands for a suite, and gives the cases their points.
/// The list is that of the reference's run. Throws InputError for a pattern in the problem that fits no case.
void list_cases_of_reference(Engine& engine, PreparedProblem& prepared);

/// The same for the suites that are left, from the first few of these programs that run to the end. A suite
/// that none of them builds with keeps its one test.
void list_cases_of_programs(Engine& engine, PreparedProblem& prepared,
                            const std::vector<Submission>& programs);

}  // namespace judge
