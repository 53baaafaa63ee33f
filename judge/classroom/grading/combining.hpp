#pragma once

#include "classroom/grading/adjustments.hpp"

namespace judge {

/// The newest version of each row in these files. Where two have changed a row in different ways, it is there
/// twice, which find_owners() refuses. `applied` are the rows in force so far: a row that has an id but no
/// history began as one of those.
std::vector<Adjustment> combine_adjustments(std::vector<std::vector<Adjustment>> files,
                                            const std::vector<AdjustmentRow>& applied);

/// Reads and combines files, and warns if they drop or undo rows in force.
std::vector<Adjustment> read_adjustments(const std::vector<std::string>& files,
                                         const std::vector<GradedProblem>& problems,
                                         const LegacyEncoding& encoding,
                                         const std::vector<AdjustmentRow>& applied = {});

/// Whether two lists say the same, in the same order.
bool say_the_same(const std::vector<Adjustment>& rows, const std::vector<AdjustmentRow>& applied);

struct OwnedAdjustments {
    /// In the order of the students, and with what their marks say filled in.
    std::vector<std::vector<Adjustment>> by_student;
    std::vector<AdjustmentRow> rows;
};

/// Throws InputError for a row that names nobody, or several people who are no team, and with all the rows
/// that conflict.
OwnedAdjustments find_owners(const std::vector<Adjustment>& adjustments,
                             const std::vector<Student>& students);

}  // namespace judge
