#include "classroom/lms/moodle.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "classroom/lms/name_parts.hpp"

namespace judge {
namespace {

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

}  // namespace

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

std::optional<MoodleColumns> find_moodle_columns(const CsvTable& table) {
    const CsvRow& header = table.header;
    if (const auto identifier = header.find({"identifier"});
        identifier && !header.find({"github username"})) {
        const MoodleColumns columns{.identifier = *identifier,
                                    .grade = header.find({"grade"}),
                                    .maximum = header.find({"maximum grade"}),
                                    .submitted_at = header.find({"last modified (submission)"}),
                                    .comments = header.find({"feedback comments"})};
        if (columns.maximum || holds_participants(table, *identifier)) return columns;
    }
    if (header.cells.size() < 5 || !holds_participants(table, 0)) return std::nullopt;
    const auto maximum = maximum_by_content(table);
    if (!maximum) return std::nullopt;
    return MoodleColumns{.grade = *maximum - 1, .maximum = maximum, .comments = header.cells.size() - 1};
}

std::string participant_number(const std::string& identifier) {
    const auto last_letter = identifier.find_last_not_of("0123456789");
    return last_letter == std::string::npos ? "" : identifier.substr(last_letter + 1);
}

std::string moodle_feedback_path(const std::string& origin) {
    return origin + "_assignsubmission_file_/feedback.html";
}

}  // namespace judge
