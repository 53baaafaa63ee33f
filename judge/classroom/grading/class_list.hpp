#pragma once

#include <optional>
#include <vector>

#include "classroom/lms/platform.hpp"
#include "classroom/lms/roster.hpp"

namespace judge {

/// One person of the class, and the work that is theirs.
struct ClassMember {
    /// Without entries, files or times.
    Student student;
    /// Null for an absentee. The members of a team share one.
    const HandIn* hand_in = nullptr;
    /// Null without a row in the roster.
    const RosterRow* listed = nullptr;
};

struct ClassList {
    /// In order of id, which is unique.
    std::vector<ClassMember> members;
    /// Why an absentee may have handed in after all. Empty if none can have.
    std::optional<Doubt> doubt_of_absence;
};

/// Joins the download with the roster, which may be null. The list points into both.
ClassList list_class(const Download& download, const Roster* roster);

}  // namespace judge
