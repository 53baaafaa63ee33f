#pragma once

#include "model/class_results.hpp"
#include "programs/languages/language.hpp"

namespace judge {

/// Fills in the review's closest pairs, and the archived programs that they need. Teammates are no pair.
void find_similar_sources(ClassResults& results, const Archive& archive, const Languages& languages);

}  // namespace judge
