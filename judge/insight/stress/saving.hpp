#pragma once

#include "engine/prepare.hpp"
#include "model/stress_result.hpp"

namespace judge {

/// Throws InputError if no test can be added to the problem.
void require_room_for_tests(const Problem& problem);

/// Adds a counterexample to a problem as the secret test `stress/NN`, overwriting nothing. Without a problem
/// folder, `stress/` is made in the current one. Returns the input file, which is an old one if that holds
/// the same input.
fs::path save_as_test(const Problem& problem, const Counterexample& counterexample);

/// The same, but in a scoring problem it becomes `stress-NN` in a group whose validators accept it: the one
/// with the largest input, or else the last.
fs::path save_in_fitting_group(Engine& engine, const Problem& problem, const std::vector<PreparedTest>& tests,
                               const Counterexample& counterexample);

}  // namespace judge
