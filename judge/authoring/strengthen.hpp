#pragma once

#include <set>

#include "authoring/mutate.hpp"

namespace judge {

/// The positions of few sets that together hold all that any holds. Of equally good ones, the earlier is
/// taken.
std::vector<std::size_t> fewest_covering(const std::vector<std::set<std::size_t>>& sets);

/// Searches for a counterexample to each suspect that the tests let through, and then chooses few inputs
/// that catch them all. Without suspects, it takes the reference's mutants. The problem's wrong examples
/// always join them.
MutationResult find_gaps(Engine& engine, const PreparedProblem& prepared, std::vector<Suspect> suspects,
                         const SearchOptions& options);

}  // namespace judge
