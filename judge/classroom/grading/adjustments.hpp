#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "base/unicode.hpp"
#include "classroom/grading/assignment.hpp"
#include "model/class_results.hpp"

namespace judge {

/// One row of the teacher's adjustments file.
struct Adjustment {
    Location where;
    /// An id, or else a name, an email address or a team.
    std::string student;
    /// Empty for the total.
    std::string problem;
    std::optional<double> score;
    double deduction = 0;
    /// The deduction as a share of the score.
    double share_deducted = 0;
    /// The main file to grade, or with `line`, the file that the note is about.
    std::string file;
    /// Replaces what the download says.
    std::optional<Lateness> lateness;
    std::string note;
    double bonus = 0;
    /// Replaces the assignment's.
    std::optional<Timestamp> deadline;
    /// Set where `late` gives a number.
    std::optional<int> days_late;
    int line = 0;
    /// As AdjustmentRow has them.
    std::map<std::string, std::string> cells;

    [[nodiscard]] bool picks_file() const { return !file.empty() && line == 0; }
};

/// The rows of several files. A row that an earlier file has too counts once. `problems` has those for manual
/// points too.
std::vector<Adjustment> read_adjustments(const std::vector<std::string>& files,
                                         const std::vector<GradedProblem>& problems,
                                         const LegacyEncoding& encoding);

/// The rows that were saved with some results, in the file or folder `saved_in`.
std::vector<Adjustment> adjustments_from(const std::vector<AdjustmentRow>& rows,
                                         const std::vector<GradedProblem>& problems,
                                         const fs::path& saved_in);

/// One file with these rows.
std::string adjustments_csv(const std::vector<AdjustmentRow>& rows);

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
