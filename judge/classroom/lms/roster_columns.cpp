#include "classroom/lms/roster_columns.hpp"

#include <algorithm>
#include <set>

#include "base/text.hpp"
#include "base/unicode.hpp"

namespace judge {
namespace {

using Column = std::optional<std::size_t>;

const std::vector<std::string_view> id_headings{"canvas user id",
                                                "id",
                                                "identifier",
                                                "student id",
                                                "sid",
                                                "id number",
                                                "org defined id",
                                                "student number",
                                                "username",
                                                "login",
                                                "github username",
                                                "sis user id",
                                                "sis login id",
                                                "user id",
                                                "login id",
                                                "netid"};
const std::vector<std::string_view> email_headings{"email", "email address"};
/// A list of nothing but names can be told from its heading only by knowing the word.
const std::vector<std::string_view> name_headings{"full name", "name", "student name", "student", "nom",
                                                  "nombre",    "nome", "naam",         "namn",    "navn",
                                                  "姓名",      "氏名", "이름",         "фио"};
const std::vector<std::string_view> first_name_headings{"first name", "given name", "vorname", "prénom",
                                                        "voornaam",   "nombre",     "nome",    "имя"};
const std::vector<std::string_view> last_name_headings{"last name", "surname",    "family name", "nachname",
                                                       "nom",       "achternaam", "apellidos",   "apellido",
                                                       "cognome",   "sobrenome",  "фамилия"};

/// Whether some cell is filled, and at least four in five of those pass the test.
bool mostly(const CsvTable& table, std::size_t column, bool (*holds)(const std::string&)) {
    std::size_t filled = 0;
    std::size_t passed = 0;
    for (const auto& row : table.rows) {
        const std::string cell = row.at(column);
        if (cell.empty()) continue;
        ++filled;
        if (holds(cell)) ++passed;
    }
    return filled > 0 && passed * 5 >= filled * 4;
}

bool is_like_an_id(const std::string& cell) {
    const auto is_plain = [](char byte) { return byte > ' ' && byte != '@' && byte != ':' && byte != '/'; };
    return std::ranges::all_of(cell, is_plain) && std::ranges::any_of(cell, is_digit);
}

bool is_like_a_name(const std::string& cell) {
    return std::ranges::none_of(cell, is_digit) && !contains(cell, "@") && !letter_runs(cell).empty();
}

bool has_several_words(const std::string& cell) {
    return contains(cell, " ");
}

bool counts_the_rows(const CsvTable& table, std::size_t column) {
    std::int64_t expected = 0;
    return std::ranges::all_of(
        table.rows, [&](const CsvRow& row) { return parse_integer(row.at(column)) == ++expected; });
}

Column first_column(const CsvTable& table, const std::function<bool(std::size_t)>& holds) {
    for (std::size_t column = 0; column < table.header.cells.size(); ++column) {
        if (holds(column)) return column;
    }
    return std::nullopt;
}

std::vector<std::size_t> name_by_heading(const CsvRow& header) {
    const Column whole = header.find(name_headings);
    const Column first = header.find(first_name_headings);
    const Column last = header.find(last_name_headings);
    if (header.find({"full name"})) return {*whole};
    if (first && last) return {*first, *last};
    // Beside "Vorname", "Name" is the last name.
    if (first && whole && first != whole && !header.find({"first name"})) return {*first, *whole};
    for (const Column column : {whole, first, last}) {
        if (column) return {*column};
    }
    return {};
}

std::vector<std::size_t> name_by_content(const CsvTable& table, const RosterColumns& known) {
    const auto may_be_name = [&](std::size_t column) {
        return column != known.id && column != known.team && column != known.folder &&
               std::ranges::count(known.other_ids, column) == 0 &&
               !table.header.is(column, {"group", "section", "status"}) && holds_names(table, column);
    };
    const Column first = first_column(table, may_be_name);
    if (!first) return {};
    if (!mostly(table, *first, has_several_words) && may_be_name(*first + 1)) return {*first, *first + 1};
    if (is_distinctive(table, *first)) return {*first};
    return {};
}

}  // namespace

RosterColumns find_roster_columns(const CsvTable& table) {
    const CsvRow& header = table.header;
    RosterColumns columns{.id = header.find(id_headings),
                          .email = header.find(email_headings),
                          .name = name_by_heading(header),
                          .folder = header.find({"folder"}),
                          .team = header.find({"team", "team name", "group name"})};
    for (std::size_t column = 0; column < header.cells.size(); ++column) {
        if (column != columns.id && header.is(column, id_headings)) columns.other_ids.push_back(column);
    }
    if (!columns.email)
        columns.email =
            first_column(table, [&](std::size_t column) { return mostly(table, column, is_email_address); });
    if (!columns.id) columns.id = header.find({"student"});
    if (columns.name.empty()) columns.name = name_by_content(table, columns);
    // With a known heading for names or emails, a column of numbers may as well be one of marks.
    if (!columns.id && !header.find(email_headings) && !header.find({"name", "full name"})) {
        columns.id = first_column(table, [&](std::size_t column) {
            return mostly(table, column, is_like_an_id) && is_distinctive(table, column) &&
                   !counts_the_rows(table, column);
        });
    }
    if (!columns.id && !columns.email && columns.name.empty()) columns.id = 0;
    return columns;
}

bool has_roster_heading(const CsvRow& row) {
    return row.find(id_headings) || row.find(email_headings) || row.find(name_headings) ||
           row.find(last_name_headings);
}

bool is_email_address(const std::string& cell) {
    const auto at = cell.find('@');
    return at != std::string::npos && at > 0 && cell.find('.', at) != std::string::npos &&
           !contains(cell, " ");
}

bool is_distinctive(const CsvTable& table, std::size_t column) {
    std::set<std::string> values;
    for (const auto& row : table.rows) values.insert(row.at(column));
    values.erase("");
    return !values.empty() && values.size() * 5 >= table.rows.size() * 4;
}

bool holds_names(const CsvTable& table, std::size_t column) {
    return mostly(table, column, is_like_a_name);
}

}  // namespace judge
