#pragma once

#include <string>
#include <vector>

#include "base/csv.hpp"
#include "base/timestamp.hpp"
#include "classroom/lms/moodle.hpp"
#include "classroom/lms/roster_columns.hpp"
#include "model/class_results.hpp"

namespace judge {

/// An id as it was before a spreadsheet took it for a number: "4410" for "4410.0". Throws InputError for
/// one such as "4.41E+09", whose digits are lost.
std::string id_in_cell(const std::string& cell, const Location& where);
/// The same, for a cell that need not be an id.
std::string without_zero_fraction(const std::string& cell);

struct RosterRow {
    CsvRow row;
    Person person;
    std::optional<Timestamp> submitted_at;
    bool has_extension = false;
    /// Student numbers and logins besides the person's id.
    std::vector<std::string> other_ids;

    /// The same for this person's row in a later export.
    [[nodiscard]] std::string key() const { return person.id + "\t" + person.name + "\t" + person.email; }
};

/// A list of the class: a Canvas gradebook, a Moodle worksheet, or any table with ids, emails or names.
struct Roster {
    /// Its rows are those of `rows`, in the same order.
    CsvTable table;
    /// Canvas, Moodle, or Folders for any other table.
    Layout source = Layout::Folders;
    RosterColumns columns;
    std::optional<MoodleColumns> moodle;
    /// Canvas's row of maximum points.
    std::optional<CsvRow> points_possible;
    std::vector<RosterRow> rows;
    /// The only column that hand-ins are matched by, where the teacher has named one.
    std::optional<std::size_t> match_column;
    /// Each line that was passed over.
    std::vector<std::string> notes;

    /// Throws InputError.
    static Roster load(const fs::path& file, const LegacyEncoding& encoding);
    /// Sets `match_column`. Throws InputError if there is no such heading.
    void match_by(const std::string& heading);
    [[nodiscard]] std::string file_name() const { return table.file.filename(); }
};

}  // namespace judge
