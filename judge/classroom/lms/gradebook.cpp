#include "classroom/lms/gradebook.hpp"

#include <algorithm>
#include <numeric>

#include "base/text.hpp"
#include "classroom/lms/matching.hpp"
#include "model/scoring.hpp"

namespace judge {
namespace {

bool is_heading_for(const std::string& heading, const std::string& assignment) {
    const auto is_its_form = [&](const Platform* platform) {
        const std::string named = platform->assignment_in(heading);
        return !named.empty() && folded(named) == folded(assignment);
    };
    return folded(heading) == folded(assignment) || std::ranges::any_of(all_platforms(), is_its_form);
}

std::size_t choose_column(const Roster& roster, const std::string& title, const std::string& asked) {
    const CsvRow& header = roster.table.header;
    const std::string& wanted = asked.empty() ? title : asked;
    if (asked.empty() && roster.sheet.grade) return *roster.sheet.grade;
    std::vector<std::size_t> named;
    for (std::size_t column = 0; column < header.cells.size(); ++column) {
        if (is_heading_for(header.at(column), wanted)) named.push_back(column);
    }
    if (named.size() == 1) return named[0];
    const auto plain = header.find({"grade"});
    if (asked.empty() && named.empty() && roster.sheet.student_columns.empty() && plain) return *plain;
    throw InputError({roster.table.file, header.line},
                     "cannot tell which column is for '" + wanted +
                         "'; name one with --gradebook-column: " + join(header.cells, " | "));
}

/// Takes each student who was matched to one of these very rows out of `unplaced`.
void place_by_saved_rows(const Roster& roster, std::vector<const Student*>& unplaced,
                         std::vector<const Student*>& by_row) {
    std::multimap<std::string, std::size_t> rows;
    for (std::size_t row = 0; row < roster.rows.size(); ++row) rows.emplace(roster.rows[row].key(), row);
    for (const Student* student : std::exchange(unplaced, {})) {
        if (rows.count(student->roster_row) == 1) {
            by_row[rows.find(student->roster_row)->second] = student;
        } else {
            unplaced.push_back(student);
        }
    }
}

std::vector<Match> match_students(const Roster& roster, const std::vector<const Student*>& students,
                                  const Platform& platform) {
    std::vector<Person> people;
    people.reserve(students.size());
    for (const Student* student : students) people.push_back(student->person);
    return match_to_roster(roster, people, platform);
}

}  // namespace

Gradebook::Gradebook(Roster roster, const std::string& title, const std::string& column,
                     std::optional<double> maximum)
    : roster_(std::move(roster)), column_(choose_column(roster_, title, column)), maximum_(maximum) {
    for (const auto& listed : roster_.rows) {
        if (maximum_ || parse_decimal(maximum_cell(listed.row)).value_or(0) > 0) continue;
        throw InputError({roster_.table.file, listed.row.line}, "does not say the most points for '" +
                                                                    roster_.table.header.at(column_) +
                                                                    "'; give that with --gradebook-max");
    }
}

std::string Gradebook::maximum_cell(const CsvRow& row) const {
    const GradeSheet& sheet = roster_.sheet;
    for (const Platform* platform : all_platforms()) {
        if (std::string most = platform->maximum_in(roster_.table.header.at(column_)); !most.empty())
            return most;
    }
    return sheet.row_of_maxima ? sheet.row_of_maxima->at(column_) : row.at(sheet.maximum);
}

std::string Gradebook::line_of(const CsvRow& row) const {
    std::vector<std::size_t> columns(roster_.table.header.cells.size());
    std::iota(columns.begin(), columns.end(), 0);
    if (!roster_.sheet.student_columns.empty()) {
        // Other assignments stay out, or an old export would undo newer grades.
        columns = roster_.sheet.student_columns;
        columns.push_back(column_);
        if (roster_.sheet.closing_column) columns.push_back(*roster_.sheet.closing_column);
    }
    std::vector<std::string> cells;
    for (const std::size_t column : columns) {
        const std::string cell = column < row.cells.size() ? row.cells[column] : "";
        // A platform would save a comment that differs by a single character, and only teachers write them.
        cells.push_back(column == roster_.sheet.comments ? cell : inert_cell(cell));
    }
    return verbatim_csv_line(cells, roster_.table.separator);
}

void Gradebook::add_grade(const RosterRow& listed, double share, FilledGradebook& filled) const {
    CsvRow row = listed.row;
    if (roster_.sheet.skips_grades_above_maximum && share > 1) {
        share = 1;
        filled.remarks.push_back(listed.person.name_and_id() + " was lowered to the maximum, since " +
                                 roster_.source->traits.name + " skips a higher grade");
    }
    std::string grade = format_score(share * maximum_.value_or(parse_decimal(maximum_cell(row)).value_or(0)));
    if (has_decimal_comma(maximum_cell(row))) grade = replace_all(grade, ".", ",");
    row.cells.resize(roster_.table.header.cells.size());
    row.cells[column_] = grade;
    filled.csv += line_of(row);
}

std::vector<const Student*> Gradebook::students_by_row(const ClassResults& results,
                                                       FilledGradebook& filled) const {
    std::vector<const Student*> by_row(roster_.rows.size());
    std::vector<const Student*> present;
    std::vector<const Student*> absent;
    for (const auto& student : results.students) {
        if (student.is_absent()) {
            absent.push_back(&student);
        } else {
            present.push_back(&student);
        }
    }
    place_by_saved_rows(roster_, present, by_row);
    bool zeros_are_safe = results.unplaced.empty();
    const auto matches = match_students(roster_, present, platform_of(results));
    for (std::size_t index = 0; index < present.size(); ++index) {
        const Match& match = matches[index];
        const std::string who = present[index]->person.name_and_id();
        const bool is_taken =
            std::ranges::any_of(match.rows, [&](std::size_t row) { return by_row[row] != nullptr; });
        if (match.doubt) {
            filled.remarks.push_back(who + " was left out: " + match.doubt->reason);
        } else if (match.rows.empty() || is_taken) {
            filled.remarks.push_back(who + " is in the download but not in the gradebook");
        } else {
            for (const std::size_t row : match.rows) by_row[row] = present[index];
            if (match.may_have_partners) zeros_are_safe = false;
            continue;
        }
        filled.places_everyone = zeros_are_safe = false;
    }
    if (!zeros_are_safe) std::erase_if(absent, [](const Student* student) { return student->total() == 0; });

    std::vector<const Student*> absent_by_row(roster_.rows.size());
    place_by_saved_rows(roster_, absent, absent_by_row);
    const auto absent_matches = match_students(roster_, absent, plain_folders());
    for (std::size_t index = 0; index < absent.size(); ++index) {
        const Rows& rows = absent_matches[index].rows;
        if (rows.size() == 1 && absent_by_row[*rows.begin()] == nullptr)
            absent_by_row[*rows.begin()] = absent[index];
    }
    for (std::size_t row = 0; row < by_row.size(); ++row) {
        if (by_row[row] == nullptr) by_row[row] = absent_by_row[row];
    }
    return by_row;
}

FilledGradebook Gradebook::fill(const ClassResults& results) const {
    FilledGradebook filled{"\xEF\xBB\xBF" + line_of(roster_.table.header)};
    if (roster_.sheet.row_of_maxima) filled.csv += line_of(*roster_.sheet.row_of_maxima);
    const auto students = students_by_row(results, filled);
    for (std::size_t row = 0; row < students.size(); ++row) {
        const RosterRow& listed = roster_.rows[row];
        const Student* student = students[row];
        const std::string who = listed.person.name_and_id();
        const std::string mark = lowercase(listed.row.at(column_));
        const bool is_absent = student == nullptr || student->is_absent();
        // Canvas writes N/A for a student who was not given this work.
        const bool is_excused = mark == "ex" || (is_absent && mark == "n/a");
        const bool gets_grade = student != nullptr && student->total() && !is_excused;
        if (is_absent) {
            filled.remarks.push_back(who + " is in the gradebook but not in the download");
            if (gets_grade)
                filled.remarks.back() += ", and has a total of " + format_score(*student->total());
        } else if (!gets_grade) {
            filled.remarks.push_back(who + (is_excused ? " is excused" : " is not graded") +
                                     ", and was left out");
        }
        if (gets_grade && listed.is_locked)
            filled.remarks.push_back(who + "'s grade is locked in " + roster_.source->traits.name +
                                     ", which will skip the new one");
        if (gets_grade)
            add_grade(listed, results.max_total() > 0 ? *student->total() / results.max_total() : 0, filled);
    }
    return filled;
}

}  // namespace judge
