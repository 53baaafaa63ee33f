#pragma once

#include <set>

#include "problems/inputs/draft.hpp"

namespace judge {

/// Turns a block of lists into a tree or a graph, if that is what every test has there.
void find_adjacency_lists(DraftFormat& draft);

enum class KeptRules : std::uint8_t {
    All,
    /// Only those that the statement has a word for, such as "distinct". The others may be chance.
    Mentioned,
};

/// Adds each simple rule that all the tests keep: order, bounds by a count, parity and distinctness. The
/// places in `stated` get no further bounds.
void add_kept_rules(DraftFormat& draft, KeptRules which, const std::string& statement,
                    const std::set<std::size_t>& stated);

}  // namespace judge
