#include <algorithm>

#include "base/text.hpp"
#include "classroom/lms/name_parts.hpp"
#include "classroom/lms/platforms/platforms.hpp"

namespace judge {
namespace {

/// "771" for "Participant 771" in any language. Empty if there is no such number.
std::string participant_number(const std::string& identifier) {
    const auto last_letter = identifier.find_last_not_of("0123456789");
    return last_letter == std::string::npos ? "" : identifier.substr(last_letter + 1);
}

bool holds_participants(const CsvTable& table, std::size_t column) {
    const auto word_of = [&](const CsvRow& row) {
        const std::string cell = row.at(column);
        return cell.substr(0, cell.size() - participant_number(cell).size());
    };
    // Moodle's word has a capital, a space or letters beyond ASCII; a login such as student12 has none.
    const auto is_logins_letter = [](char byte) { return byte >= 'a' && byte <= 'z'; };
    const std::string word = table.rows.empty() ? "" : word_of(table.rows[0]);
    if (word.size() < 5 || std::ranges::all_of(word, is_logins_letter) || std::ranges::any_of(word, is_digit))
        return false;
    return std::ranges::all_of(
        table.rows, [&](const CsvRow& row) { return word_of(row) == word && row.at(column) != word; });
}

/// The last column with one positive number for everyone, and a grade or nothing before it.
std::optional<std::size_t> maximum_by_content(const CsvTable& table) {
    for (std::size_t column = table.header.cells.size() - 1; column > 2; --column) {
        const auto maximum = parse_decimal(table.rows[0].at(column));
        const auto fits = [&](const CsvRow& row) {
            return parse_decimal(row.at(column)) == maximum &&
                   (row.at(column - 1).empty() || parse_decimal(row.at(column - 1)));
        };
        if (maximum > 0 && std::ranges::all_of(table.rows, fits)) return column;
    }
    return std::nullopt;
}

/// Full Name_ID_assignsubmission_PLUGIN, then [_]/path or _file. A team has its group's name and number.
std::optional<NamedFile> parse_moodle_name(const std::string& path) {
    constexpr std::string_view marker = "_assignsubmission_";
    const auto at = path.find(marker);
    if (at == std::string::npos || path.find('/') < at) return std::nullopt;
    const auto plugin_end = path.find_first_of("_/", at + marker.size());
    if (plugin_end == std::string::npos) return std::nullopt;
    const std::string who = path.substr(0, at);
    const std::size_t separator_length = path.substr(plugin_end, 2) == "_/" ? 2 : 1;
    NamedFile named{.person = {who, who}, .origin = who, .path = path.substr(plugin_end + separator_length)};
    if (const auto last = who.rfind('_'); last != std::string::npos && is_number(who.substr(last + 1)))
        named.person = {who.substr(last + 1), who.substr(0, last)};
    return named;
}

/// The columns of an offline grading worksheet. Moodle translates its headings, so where they are not English
/// the cells tell. Empty for any other table.
std::optional<GradeSheet> worksheet_in(const CsvTable& table) {
    const CsvRow& header = table.header;
    if (const auto identifier = header.find({"identifier"});
        identifier && !header.find({"github username"})) {
        GradeSheet sheet{.grade = header.find({"grade"}),
                         .maximum = header.find({"maximum grade"}),
                         .comments = header.find({"feedback comments"})};
        if (sheet.maximum || holds_participants(table, *identifier)) return sheet;
    }
    if (header.cells.size() < 5 || !holds_participants(table, 0)) return std::nullopt;
    const auto maximum = maximum_by_content(table);
    if (!maximum) return std::nullopt;
    return GradeSheet{.grade = *maximum - 1, .maximum = maximum, .comments = header.cells.size() - 1};
}

struct Moodle : PathsPlatform {
    Moodle()
        : PathsPlatform({.name = "Moodle",
                         .has_own_numbers = true,
                         .may_hide_names = true,
                         .numbers_groups_apart = true},
                        parse_moodle_name) {}

    bool read_columns(Roster& roster) const override {
        const CsvTable& table = roster.table;
        const auto sheet = worksheet_in(table);
        if (!sheet) return false;
        roster.sheet = *sheet;
        roster.sheet.skips_grades_above_maximum = true;
        const auto identifier = table.header.find({"identifier"});
        roster.columns.id = identifier.value_or(0);
        // Under blind marking there are no names, and the status would be taken for one.
        if (!table.header.find({"full name"})) roster.columns.name.clear();
        const bool is_translated = !identifier;
        if (is_translated && sheet->grade > 2 && holds_names(table, 1) &&
            (roster.columns.email || is_distinctive(table, 1)))
            roster.columns.name = {1};
        return true;
    }

    void read_row(const Roster& roster, RosterRow& listed) const override {
        const CsvRow& header = roster.table.header;
        if (const std::string number = participant_number(listed.person.id); !number.empty())
            listed.person.id = number;
        listed.submitted_at = parse_timestamp(listed.row.at(header.find({"last modified (submission)"})));
        const std::string status = listed.row.at(header.find({"status"}));
        listed.is_draft = status.starts_with("Draft");
        listed.is_locked = lowercase(listed.row.at(header.find({"grade can be changed"}))) == "no";
        listed.own_deadline = listed.row.at(header.find({"due date"}));
        if (listed.own_deadline == "-") listed.own_deadline.clear();
        // "Extension granted until: DATE" is the status's last part.
        if (const auto at = status.find("Extension granted"); at != std::string::npos)
            listed.own_deadline = trim(replace_all(status.substr(at), "Extension granted until:", ""));
    }

    [[nodiscard]] bool may_hold_ids(const Roster& roster, std::size_t column) const override {
        return column < roster.sheet.grade.value_or(0) && Platform::may_hold_ids(roster, column);
    }

    /// "Assignment: Lab 3 (Real)"
    [[nodiscard]] std::string assignment_in(const std::string& heading) const override {
        constexpr std::string_view prefix = "Assignment: ";
        constexpr std::string_view ending = " (Real)";
        if (!heading.starts_with(prefix) || !heading.ends_with(ending)) return {};
        return heading.substr(prefix.size(), heading.size() - prefix.size() - ending.size());
    }

    [[nodiscard]] std::string feedback_path(const std::string& origin) const override {
        return origin + "_assignsubmission_file_/feedback.html";
    }
};

}  // namespace

const Platform& moodle() {
    static const Moodle platform;
    return platform;
}

}  // namespace judge
