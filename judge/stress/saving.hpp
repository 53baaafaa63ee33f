#pragma once

#include "model/stress_result.hpp"
#include "problem/problem.hpp"

namespace judge {

/// Adds a counterexample to a problem as the secret test `stress/NN`, overwriting nothing. Without a problem
/// folder, `stress/` is made in the current one. Returns the input file, which is an old one if that holds
/// the same input.
fs::path save_as_test(const Problem& problem, const Counterexample& counterexample);

}  // namespace judge
