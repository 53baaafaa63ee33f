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

/// A program to find a failing input for, if it passes the tests.
struct Suspect {
    Survivor description;
    std::function<Source()> load;
};

/// The reference with each mistake planted in it, one at a time. Counts those that are left out into
/// `result`.
std::vector<Suspect> mutants_of_reference(Engine& engine, const PreparedProblem& prepared,
                                          MutationResult& result);

}  // namespace judge
