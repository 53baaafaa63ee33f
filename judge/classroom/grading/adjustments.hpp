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
    /// An id, or else a name, an email address or a team. Empty for a mark, which other rows use.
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
    /// False if its id was made up from what it says.
    bool has_given_id = false;
    /// As AdjustmentRow has them.
    std::map<std::string, std::string> cells;

    [[nodiscard]] std::string cell(const std::string& column) const {
        return cells.contains(column) ? cells.at(column) : "";
    }
    [[nodiscard]] AdjustmentRow as_row() const { return {cells, {}, problem}; }
    [[nodiscard]] bool picks_file() const { return !file.empty() && line == 0; }
};

/// The rows of one file, each with an id. `problems` has those for manual points too.
std::vector<Adjustment> read_adjustments_file(const fs::path& file,
                                              const std::vector<GradedProblem>& problems,
                                              const LegacyEncoding& encoding);

/// The rows that were saved with some results, in the file or folder `saved_in`.
std::vector<Adjustment> adjustments_from(const std::vector<AdjustmentRow>& rows,
                                         const std::vector<GradedProblem>& problems,
                                         const fs::path& saved_in);

/// One file with these rows.
std::string adjustments_csv(const std::vector<AdjustmentRow>& rows);

}  // namespace judge
