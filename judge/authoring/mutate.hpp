#pragma once

#include "insight/stress/search.hpp"

namespace judge {

/// Plants mistakes in the reference, one at a time, and searches for a counterexample to each that the
/// tests let through.
MutationResult mutate_reference(Engine& engine, const PreparedProblem& prepared,
                                const SearchOptions& options);

}  // namespace judge
