#pragma once

#include "programs/languages/edits.hpp"

namespace judge {

/// The lines that a test reached, and whether it passed.
struct Coverage {
    std::set<int> lines;
    bool passed = false;
};

/// Puts cheap edits first, and those on lines that mostly failing tests reach. An edit is left out if its
/// statement is reached only by tests that pass.
void rank_candidates(std::vector<Candidate>& candidates, const std::vector<Coverage>& coverage);

}  // namespace judge
