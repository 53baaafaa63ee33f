#pragma once

#include "engine/judging.hpp"
#include "model/stress_result.hpp"

namespace judge {

/// Calls like the problem's own, with other numbers, the shortest first. None is a secret call, or has a text
/// or a step of one.
std::vector<std::string> calls_like(const std::vector<Call>& calls);

/// Builds a student's program for another version of its problem.
using ProgramLoader = std::function<Source(const Problem&)>;

/// For each failing program, the shortest invented call on which it differs from the reference and from more
/// than 80% of the accepted programs.
std::vector<std::optional<Counterexample>> failing_calls(Engine& engine, const Problem& problem,
                                                         const std::vector<ProgramLoader>& accepted,
                                                         const std::vector<ProgramLoader>& failing);

}  // namespace judge
