#pragma once

#include <optional>
#include <vector>

#include "base/csv.hpp"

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

}  // namespace judge
