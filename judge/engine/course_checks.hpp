#pragma once

#include "engine/prepare.hpp"

namespace judge {

/// The checks that a problem gives points for, none of them passed.
std::vector<CheckResult> checks_of(const CourseRules& rules);

/// Decides the checks of a program whose tests have been judged, and adds a hint for each that it fails.
/// Throws JudgeError if one cannot be decided.
void run_checks(Engine& engine, Runner& runner, const Source& source, const PreparedProblem& prepared,
                SubmissionResult& result);

}  // namespace judge
