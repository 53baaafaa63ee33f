#pragma once

#include "classroom/grading/enrolment.hpp"
#include "engine/prepare.hpp"

namespace judge {

/// Shards are merged only if these agree. They cover all that decides a grade or what a student sees, and
/// nothing of the host.

/// Who is in the class, with which programs, times, doubts and adjustments.
std::string class_fingerprint(const std::vector<Enrolled>& enrolled);

/// The tests and every rule, apart from the time limit, which is compared by itself.
std::string problem_fingerprint(const Engine& engine, const Assignment& assignment,
                                const AssignedProblem& assigned, const PreparedProblem& prepared);

}  // namespace judge
