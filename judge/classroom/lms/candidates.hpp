#pragma once

#include <vector>

#include "classroom/lms/roster_index.hpp"

namespace judge {

/// The rows of a roster that one name in a download could stand for.
struct Candidates {
    Rows rows;
    /// Whether the id fits, and the name that comes with it is wholly another.
    bool name_contradicts = false;
};

/// One for each person. It knows nothing of teams.
std::vector<Candidates> find_candidates(const Roster& roster, const std::vector<Person>& people,
                                        const Platform& platform);

}  // namespace judge
