#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/csv.hpp"
#include "base/timestamp.hpp"
#include "classroom/lms/platform.hpp"
#include "model/class_results.hpp"

namespace judge {

/// What the columns of a roster hold, as far as their headings or their cells tell.
struct RosterColumns {
    std::optional<std::size_t> id;
    std::optional<std::size_t> email;
    /// One column, or those of the first and the last name.
    std::vector<std::size_t> name;
    /// Student numbers and logins besides the id.
    std::vector<std::size_t> other_ids;
    /// The name of the student's folder in the download, where nothing else fits it.
    std::optional<std::size_t> folder;
    /// People with the same cell here hand in together.
    std::optional<std::size_t> team;
};

RosterColumns find_roster_columns(const CsvTable& table);

/// Whether some cell is a heading that a roster is known to have.
bool has_roster_heading(const CsvRow& row);

bool is_email_address(const std::string& cell);
/// Whether the column could tell people apart: few of its cells are empty or repeated.
bool is_distinctive(const CsvTable& table, std::size_t column);
/// Whether its cells hold letters and no digits.
bool holds_names(const CsvTable& table, std::size_t column);

/// An id as it was before a spreadsheet took it for a number: "4410" for "4410.0". Throws InputError for
/// one such as "4.41E+09", whose digits are lost.
std::string id_in_cell(const std::string& cell, const Location& where);
/// The same, for a cell that need not be an id.
std::string without_zero_fraction(const std::string& cell);

struct RosterRow {
    CsvRow row;
    Person person;
    std::optional<Timestamp> submitted_at;
    /// The due date or the extension that the platform has for this student, as it is written. May be empty.
    std::string own_deadline;
    bool is_draft = false;
    /// Whether the platform would skip a new grade.
    bool is_locked = false;
    /// Student numbers and logins besides the person's id.
    std::vector<std::string> other_ids;

    /// The same for this person's row in a later export.
    [[nodiscard]] std::string key() const { return person.id + "\t" + person.name + "\t" + person.email; }
};

/// Where a platform's own table has its grades, and what its import wants.
struct GradeSheet {
    /// Set if the table is for one assignment.
    std::optional<std::size_t> grade;
    /// The most points are in a column, or in a row, or nowhere.
    std::optional<std::size_t> maximum;
    std::optional<CsvRow> row_of_maxima;
    /// The teacher's own comments, which go back exactly as they came.
    std::optional<std::size_t> comments;
    /// In a table of many assignments, the columns that say who a student is.
    std::vector<std::size_t> student_columns;
    /// A column that must come last in such a table.
    std::optional<std::size_t> closing_column;
    bool skips_grades_above_maximum = false;
};

/// A list of the class: a platform's gradebook, or any table with ids, emails or names.
struct Roster {
    /// Its rows are those of `rows`, in the same order.
    CsvTable table;
    /// Never null.
    const Platform* source = &plain_folders();
    RosterColumns columns;
    GradeSheet sheet;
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
