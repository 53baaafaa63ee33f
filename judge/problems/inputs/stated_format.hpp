#pragma once

#include <set>

#include "problems/inputs/draft.hpp"
#include "problems/inputs/statement.hpp"

namespace judge {

struct UseOfLimits {
    /// The rules that the format now keeps, and those that match none of its values or break a test.
    std::vector<std::string> understood;
    std::vector<std::string> unread;
    /// The positions of the places whose bounds are no guess.
    std::set<std::size_t> stated_places;
};

/// Matches a statement's values to the draft's, in order, and puts its limits in place of the inferred ones.
UseOfLimits apply_stated_limits(const StatedLimits& limits, DraftFormat& draft);

}  // namespace judge
