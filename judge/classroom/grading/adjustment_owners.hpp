#pragma once

#include "classroom/grading/adjustments.hpp"

namespace judge {

struct OwnedAdjustments {
    /// In the order of the students.
    std::vector<std::vector<Adjustment>> by_student;
    std::vector<AdjustmentRow> rows;
};

/// Throws InputError for a row that names nobody, or several people who are no team, and for rows that
/// conflict.
OwnedAdjustments find_owners(const std::vector<Adjustment>& adjustments,
                             const std::vector<Student>& students);

}  // namespace judge
