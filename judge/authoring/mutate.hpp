#pragma once

#include "insight/stress/search.hpp"
#include "programs/languages/edits.hpp"

namespace judge {

/// One small mistake to plant in a source.
struct Mutation {
    Edit edit;
    /// Such as "`<` to `<=`".
    std::string description;
};

/// Those of the edits that repairs try which change one comparison, constant or operator, or drop a
/// statement.
std::vector<Mutation> mutations_of(const std::string& source, const Language& language);

/// Plants mistakes in the reference, one at a time, and searches for a counterexample to each that the
/// tests let through.
MutationResult mutate_reference(Engine& engine, const PreparedProblem& prepared,
                                const SearchOptions& options);

}  // namespace judge
