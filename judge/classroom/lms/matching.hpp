#pragma once

#include <optional>
#include <string>
#include <vector>

#include "classroom/lms/candidates.hpp"

namespace judge {

/// Whose work one hand-in is.
struct Match {
    /// One row, or one for each member of a team. Empty if it is nobody's, or in doubt.
    Rows rows;
    std::optional<Doubt> doubt;
    std::string team;
    /// Whether it bears the name of the team, and not of one member.
    bool is_named_for_team = false;
    /// Whether it may be a Canvas group's, whose other members the roster does not name.
    bool may_have_partners = false;
};

/// One for each person of a download. No row is in two matches.
std::vector<Match> match_to_roster(const Roster& roster, const std::vector<Person>& people,
                                   const Platform& platform);

}  // namespace judge
