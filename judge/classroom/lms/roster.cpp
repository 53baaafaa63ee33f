#include "classroom/lms/roster.hpp"

#include <algorithm>
#include <ranges>
#include <set>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "classroom/lms/name_parts.hpp"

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

bool looks_like_a_person(const CsvRow& row) {
    return std::ranges::any_of(row.cells, [](const std::string& cell) {
        return is_email_address(cell) || (!cell.empty() && is_digit(cell.back()));
    });
}

CsvTable load_table(const fs::path& file, const LegacyEncoding& encoding, std::vector<std::string>& notes) {
    const std::string text = read_spreadsheet(file, encoding);
    if (auto table = CsvTable::parse(file, text, has_roster_heading)) return *std::move(table);
    // With no heading that we know, the table starts at the first row that has several cells.
    auto table = CsvTable::parse(file, text, [](const CsvRow& row) { return row.filled_cells() > 1; });
    if (!table) table = CsvTable::parse(file, text, [](const CsvRow& /*row*/) { return true; });
    if (!table)
        throw InputError(
            {file, 1}, "is empty; expected a Canvas or Moodle export, or columns such as id, name and email");
    if (looks_like_a_person(table->header)) {
        table->rows.insert(table->rows.begin(), table->header);
        table->header = {table->header.line, std::vector<std::string>(table->header.cells.size())};
    } else if (!table->rows.empty() && !looks_like_a_person(table->rows[0])) {
        notes.push_back(Location{file.filename(), table->header.line}.text() +
                        ": took this line for the headings");
    }
    return *std::move(table);
}

/// A repeated header, a total, or a remark among rows that have several cells.
bool is_no_student(const CsvRow& row, const CsvTable& table, bool ids_are_words) {
    const std::string first = row.at(0);
    if (row.cells == table.header.cells || letter_runs(join(row.cells, " ")).empty()) return true;
    const auto words = letter_runs(folded(first));
    const bool says_total =
        !words.empty() && is_one_of(words[0], "total totals count average summe gesamt 合计");
    if (says_total && (words.size() == 1 || is_number(words[1]) || words[1] == "students")) return true;
    return row.filled_cells() == 1 && (first.starts_with("# ") || (ids_are_words && contains(first, " ")));
}

void drop_other_lines(Roster& roster) {
    CsvTable& table = roster.table;
    const auto with_word_first = std::ranges::count_if(
        table.rows, [](const CsvRow& row) { return row.filled_cells() > 1 && !contains(row.at(0), " "); });
    const bool ids_are_words = with_word_first * 2 >= std::ssize(table.rows);
    std::vector<CsvRow> kept;
    for (const auto& row : table.rows) {
        if (is_no_student(row, table, ids_are_words)) {
            roster.notes.push_back(Location{roster.file_name(), row.line}.text() +
                                   ": passed over this line, which is no student");
        } else {
            kept.push_back(row);
        }
    }
    table.rows = std::move(kept);
}

std::string full_name_in(const CsvRow& row, const Roster& roster) {
    const CsvRow& header = roster.table.header;
    // GitHub's own name is whatever the student put on their profile. The teacher chose the identifier.
    std::string identifier = row.at(header.find({"identifier"}));
    if (header.find({"github username"}) && contains(identifier, " ")) return identifier;
    std::vector<std::string> parts;
    parts.reserve(roster.columns.name.size());
    for (const std::size_t column : roster.columns.name) parts.push_back(row.at(column));
    return std::string(trim(join(parts, " ")));
}

RosterRow read_roster_row(const CsvRow& row, const Roster& roster) {
    const Location where{roster.table.file, row.line};
    RosterRow listed{row,
                     {id_in_cell(row.at(roster.columns.id), where), full_name_in(row, roster),
                      row.at(roster.columns.email)}};
    Person& person = listed.person;
    roster.source->read_row(roster, listed);
    for (const std::string& fallback : {person.email, person.name}) {
        if (person.id.empty()) person.id = fallback;
    }
    for (const std::size_t column : roster.columns.other_ids) {
        if (person.id.empty()) person.id = row.at(column);
        listed.other_ids.push_back(row.at(column));
    }
    if (person.id.empty()) throw InputError(where, "this row has no id, email or name");
    return listed;
}

void read_roster_rows(Roster& roster) {
    std::set<std::vector<std::string>> seen;
    for (const auto& row : std::exchange(roster.table.rows, {})) {
        RosterRow listed = read_roster_row(row, roster);
        // Two equal rows with nothing but a name may be namesakes.
        if (!seen.insert(row.cells).second && listed.person.id != listed.person.name) {
            roster.notes.push_back(Location{roster.file_name(), row.line}.text() +
                                   ": passed over this line, which repeats another");
            continue;
        }
        roster.table.rows.push_back(row);
        roster.rows.push_back(std::move(listed));
    }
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

std::string without_zero_fraction(const std::string& cell) {
    const auto point = cell.find_first_of(".,");
    const bool has_one = point != std::string::npos && parse_integer(cell.substr(0, point)) &&
                         is_one_of(cell.substr(point + 1), "0 00");
    return has_one ? cell.substr(0, point) : cell;
}

std::string id_in_cell(const std::string& cell, const Location& where) {
    if (contains(lowercase(cell), "e+") && parse_decimal(cell))
        throw InputError(where,
                         "a spreadsheet has rounded the id '" + cell + "'; format that column as text");
    return without_zero_fraction(cell);
}

Roster Roster::load(const fs::path& file, const LegacyEncoding& encoding) {
    Roster roster;
    roster.table = load_table(file, encoding, roster.notes);
    for (const Platform* platform : all_platforms()) platform->take_own_rows(roster);
    drop_other_lines(roster);
    roster.columns = find_roster_columns(roster.table);
    // Patterns of downloads go from strict to loose, and those of tables the other way round.
    for (const Platform* platform : std::views::reverse(all_platforms())) {
        if (!platform->read_columns(roster)) continue;
        roster.source = platform;
        break;
    }
    for (const Platform* platform : all_platforms()) platform->read_sheet(roster);
    read_roster_rows(roster);
    return roster;
}

void Roster::match_by(const std::string& heading) {
    match_column = table.header.find({heading});
    if (!match_column)
        throw InputError({table.file, table.header.line}, "--id-column: there is no column '" + heading +
                                                              "', only " + join(table.header.cells, " | "));
}

}  // namespace judge
