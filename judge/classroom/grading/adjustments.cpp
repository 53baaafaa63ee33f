#include "classroom/grading/adjustments.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "base/csv.hpp"
#include "base/log.hpp"
#include "base/text.hpp"
#include "classroom/lms/candidates.hpp"
#include "classroom/lms/roster.hpp"
#include "model/scoring.hpp"

namespace judge {
namespace {

const std::vector<std::string_view> adjustment_columns{"student", "problem", "score", "deduction", "file",
                                                       "late",    "note",    "bonus", "deadline",  "line"};
constexpr const char* columns_in_words =
    "student, and any of problem, score, deduction, bonus, file, line, late, deadline and note";

double amount_in(const std::string& cell, const std::string& column, const Location& where) {
    const auto value = parse_decimal(cell);
    if (!value || *value < 0 || *value > 1e6)
        throw InputError(where, column + ": expected a number, 0 or more, found '" + cell + "'");
    return *value;
}

/// Empty for a row about the total.
std::string problem_in(const std::string& cell, const Adjustment& adjustment,
                       const std::vector<GradedProblem>& problems) {
    if (cell.empty() && adjustment.file.empty() && adjustment.line == 0) return {};
    if (cell.empty() && std::ranges::count(problems, false, &GradedProblem::is_manual) == 1)
        return problems[0].id;
    for (const auto& problem : problems) {
        if (folded(problem.id) == folded(cell)) return problem.id;
    }
    throw InputError(adjustment.where, cell.empty() ? "a row with a file or a line needs a problem"
                                                    : "the assignment has no problem '" + cell + "'");
}

void warn_if_above_maximum(const Adjustment& adjustment, const std::vector<GradedProblem>& problems) {
    double most = 0;
    for (const auto& problem : problems) {
        if (adjustment.problem.empty() || adjustment.problem == problem.id) most += problem.points;
    }
    if (adjustment.score > round_score(most))
        log::warning(adjustment.where.text() + ": the score " + format_score(*adjustment.score) +
                     " is above the maximum of " + format_score(most));
}

/// Undoes inert_cell().
std::string without_guards(std::string cell) {
    for (const std::string sign : {"=", "+", "-", "@"}) {
        if (cell.starts_with("'" + sign)) cell.erase(0, 1);
        cell = replace_all(replace_all(cell, ",'" + sign, "," + sign), ";'" + sign, ";" + sign);
    }
    return cell;
}

std::map<std::string, std::string> cells_of(const CsvRow& header, const CsvRow& row) {
    std::map<std::string, std::string> cells;
    for (std::size_t column = 0; column < header.cells.size(); ++column) {
        const auto known = std::ranges::find_if(
            adjustment_columns, [&](std::string_view name) { return header.is(column, {name}); });
        std::string heading =
            known == adjustment_columns.end() ? without_guards(header.at(column)) : std::string(*known);
        if (heading.empty() || cells.contains(heading)) heading += "column " + std::to_string(column + 1);
        if (!row.at(column).empty()) cells[heading] = without_guards(row.at(column));
    }
    return cells;
}

int line_in(const std::string& cell, const Location& where) {
    const auto line = parse_decimal(cell);
    if (!line || *line < 1 || *line > 1e7 || *line != std::floor(*line))
        throw InputError(where, "line: expected the number of a line, found '" + cell + "'");
    return static_cast<int>(*line);
}

void read_lateness(const std::string& cell, Adjustment& adjustment) {
    const auto days = parse_decimal(cell);
    if (days && *days >= 0 && *days < 10'000 && *days == std::floor(*days)) {
        adjustment.days_late = static_cast<int>(*days);
    } else if (!is_one_of(cell, "yes no true false")) {
        throw InputError(adjustment.where,
                         "late: expected yes, no or a number of days, found '" + cell + "'");
    }
    adjustment.lateness = is_one_of(cell, "yes true") || days > 0 ? Lateness::Late : Lateness::OnTime;
}

Adjustment read_adjustment(const CsvTable& table, const CsvRow& row,
                           const std::vector<GradedProblem>& problems) {
    const auto cells = cells_of(table.header, row);
    const auto cell = [&](const std::string& name) { return cells.contains(name) ? cells.at(name) : ""; };
    const Location where{table.file, row.line};
    for (std::size_t extra = table.header.cells.size(); extra < row.cells.size(); ++extra) {
        if (!row.at(extra).empty())
            throw InputError(where, "more cells than the header has; put quotes around text with a comma");
    }
    Adjustment adjustment{.where = where,
                          .student = id_in_cell(cell("student"), where),
                          .file = cell("file"),
                          .note = cell("note"),
                          .cells = cells};
    if (!cell("line").empty()) adjustment.line = line_in(cell("line"), where);
    adjustment.problem = problem_in(cell("problem"), adjustment, problems);
    if (!cell("score").empty()) adjustment.score = amount_in(cell("score"), "score", where);
    warn_if_above_maximum(adjustment, problems);
    if (const std::string deduction = cell("deduction"); deduction.ends_with('%')) {
        adjustment.share_deducted = amount_in(replace_all(deduction, "%", ""), "deduction", where) / 100;
    } else if (!deduction.empty()) {
        adjustment.deduction = amount_in(deduction, "deduction", where);
    }
    if (!cell("bonus").empty()) adjustment.bonus = amount_in(cell("bonus"), "bonus", where);
    if (!cell("late").empty()) read_lateness(lowercase(cell("late")), adjustment);
    if (!cell("deadline").empty()) {
        adjustment.deadline = parse_deadline(cell("deadline"));
        if (!adjustment.deadline)
            throw InputError(where, std::string("deadline: ") + how_to_write_a_deadline);
    }
    return adjustment;
}

/// Whether a heading is "scores", "scroe" or "deducton", with no rightly spelt column beside it.
bool is_misspelt(const std::string& heading, const CsvRow& header) {
    std::string letters = lowercase(heading);
    std::ranges::sort(letters);
    return std::ranges::any_of(std::array{"score", "deduction", "problem"}, [&](std::string known) {
        if (header.find({known}) || !lowercase(heading).starts_with(known[0])) return false;
        std::ranges::sort(known);
        std::string difference;
        std::ranges::set_symmetric_difference(letters, known, std::back_inserter(difference));
        return difference.size() <= 1;
    });
}

/// Another column is the teacher's own business, unless it looks as if it were meant to change a grade.
void check_columns(const CsvTable& table) {
    const CsvRow& header = table.header;
    const Location where{table.file, header.line};
    const bool changes_grades =
        header.find({"score", "deduction", "bonus", "file", "late", "deadline"}).has_value();
    std::set<std::string> seen;
    for (std::size_t column = 0; column < header.cells.size(); ++column) {
        const std::string name = header.at(column);
        if (name.empty()) continue;
        if (header.is(column, adjustment_columns)) {
            if (!seen.insert(lowercase(name)).second)
                throw InputError(where, "the column '" + name + "' is repeated");
            continue;
        }
        const bool has_numbers = std::ranges::any_of(table.rows, [&](const CsvRow& row) {
            return parse_decimal(replace_all(row.at(column), "%", "")).has_value();
        });
        if (is_misspelt(name, header) || (has_numbers && !changes_grades))
            throw InputError(where, "unknown column '" + name + "'; the columns are " + columns_in_words);
        log::note(where.text() + ": the column '" + name + "' changes nothing");
    }
}

std::vector<Adjustment> read_adjustments_file(const fs::path& file,
                                              const std::vector<GradedProblem>& problems,
                                              const LegacyEncoding& encoding) {
    const auto table = CsvTable::parse(file, read_spreadsheet(file, encoding),
                                       [](const CsvRow& row) { return row.find({"student"}).has_value(); });
    if (!table) throw InputError({file, 1}, std::string("found no header row; expected ") + columns_in_words);
    check_columns(*table);
    std::vector<Adjustment> adjustments;
    for (const auto& row : table->rows) {
        if (row.cells != table->header.cells) adjustments.push_back(read_adjustment(*table, row, problems));
    }
    return adjustments;
}

/// The same for a row that a spreadsheet has saved again, with "2,5" or "2.50" for "2.5".
std::map<std::string, std::string> meaning_of(const Adjustment& row) {
    auto cells = row.cells;
    std::erase_if(cells,
                  [](const auto& cell) { return std::ranges::count(adjustment_columns, cell.first) == 0; });
    for (const char* column : {"score", "deduction", "bonus"}) {
        if (const auto number = cells.contains(column) ? parse_decimal(cells[column]) : std::nullopt)
            cells[column] = std::to_string(*number);
    }
    cells["problem"] = row.problem;
    return cells;
}

class StudentFinder {
public:
    explicit StudentFinder(const std::vector<Student>& students) : students_(students) {
        for (std::size_t index = 0; index < students.size(); ++index) {
            const Student& student = students[index];
            by_id_[student.person.id] = index;
            for (const auto& name : {student.person.id, student.person.name, student.person.email,
                                     student.person.login, student.team})
                by_any_.add(name, index);
            by_any_.add_name(student.person.name, index);
            for (const auto& alias : student.aliases) by_any_.add(alias, index);
        }
    }

    [[nodiscard]] Rows find(const Adjustment& row) const {
        if (const auto exact = by_id_.find(row.student); exact != by_id_.end()) return {exact->second};
        Rows found = by_any_.find(row.student);
        if (found.empty()) found = by_any_.find_name(row.student);
        const std::string advice = " called '" + row.student + "'; --dry-run lists the ids";
        if (found.empty()) throw InputError(row.where, "no student is" + advice);
        const auto is_its_team = [&](std::size_t index) {
            const Student& student = students_[index];
            const bool names_hand_in = !student.is_absent() && !student.aliases.empty() &&
                                       folded(student.aliases[0]) == folded(row.student);
            return !student.team.empty() && (folded(student.team) == folded(row.student) || names_hand_in);
        };
        if (found.size() > 1 && !std::ranges::all_of(found, is_its_team))
            throw InputError(row.where, "several students are" + advice);
        return found;
    }

private:
    const std::vector<Student>& students_;
    std::map<std::string, std::size_t> by_id_;
    RowIndex by_any_;
};

/// What two rows for one student disagree on, or empty. Within one file, a later choice or time replaces an
/// earlier one.
std::string conflict_between(const Adjustment& earlier, const Adjustment& row) {
    const bool is_same_file = earlier.where.file == row.where.file;
    const bool is_same_problem = earlier.problem == row.problem;
    if (is_same_problem && earlier.score && row.score && (is_same_file || earlier.score != row.score))
        return "score";
    if (is_same_file) return {};
    if (is_same_problem && earlier.picks_file() && row.picks_file() && earlier.file != row.file)
        return "file";
    for (const char* column : {"late", "deadline"}) {
        if (earlier.cells.contains(column) && row.cells.contains(column) &&
            earlier.cells.at(column) != row.cells.at(column))
            return column;
    }
    return {};
}

void refuse_conflicts(const std::vector<Adjustment>& earlier_rows, const Adjustment& row,
                      const Student& student) {
    for (const Adjustment& earlier : earlier_rows) {
        const std::string column = conflict_between(earlier, row);
        if (column.empty()) continue;
        if (earlier.where.file == row.where.file)
            throw InputError(row.where,
                             "line " + std::to_string(earlier.where.line) + " already sets this score");
        throw InputError(row.where, "a conflict for " + student.person.name_and_id() +
                                        (row.problem.empty() ? "" : " on " + row.problem) + ": '" + column +
                                        "' is " + row.cells.at(column) + " here, and " +
                                        earlier.cells.at(column) + " in " + earlier.where.text() +
                                        ". Remove one of them");
    }
}

}  // namespace

std::vector<Adjustment> read_adjustments(const std::vector<std::string>& files,
                                         const std::vector<GradedProblem>& problems,
                                         const LegacyEncoding& encoding) {
    std::vector<Adjustment> adjustments;
    std::map<std::map<std::string, std::string>, int> taken;
    for (const auto& file : files) {
        std::map<std::map<std::string, std::string>, int> in_this_file;
        for (Adjustment& row : read_adjustments_file(file, problems, encoding)) {
            const auto meaning = meaning_of(row);
            if (++in_this_file[meaning] <= taken[meaning]) continue;
            ++taken[meaning];
            adjustments.push_back(std::move(row));
        }
    }
    return adjustments;
}

std::vector<Adjustment> adjustments_from(const std::vector<AdjustmentRow>& rows,
                                         const std::vector<GradedProblem>& problems,
                                         const fs::path& saved_in) {
    std::vector<Adjustment> adjustments;
    for (const AdjustmentRow& saved : rows) {
        CsvTable table{.file = saved_in};
        CsvRow row;
        for (const auto& [heading, cell] : saved.cells) {
            table.header.cells.push_back(heading);
            row.cells.push_back(cell);
        }
        adjustments.push_back(read_adjustment(table, row, problems));
    }
    return adjustments;
}

std::string adjustments_csv(const std::vector<AdjustmentRow>& rows) {
    std::vector<std::string> headings = split_words("student problem score deduction bonus file line note");
    for (const auto& row : rows) {
        for (const auto& [heading, cell] : row.cells) {
            if (std::ranges::count(headings, heading) == 0) headings.push_back(heading);
        }
    }
    std::string text = "\xEF\xBB\xBF" + csv_line(headings);
    for (const auto& row : rows) {
        std::vector<std::string> cells;
        cells.reserve(headings.size());
        for (const auto& heading : headings)
            cells.push_back(row.cells.contains(heading) ? row.cells.at(heading) : "");
        text += csv_line(cells);
    }
    return text;
}

OwnedAdjustments find_owners(const std::vector<Adjustment>& adjustments,
                             const std::vector<Student>& students) {
    OwnedAdjustments owned{std::vector<std::vector<Adjustment>>(students.size())};
    if (adjustments.empty()) return owned;
    const StudentFinder finder(students);
    for (Adjustment row : adjustments) {
        const Rows owners = finder.find(row);
        for (const std::size_t owner : owners)
            refuse_conflicts(owned.by_student[owner], row, students[owner]);
        const auto has_this_score = [&](std::size_t owner) {
            return std::ranges::any_of(owned.by_student[owner], [&](const Adjustment& earlier) {
                return earlier.problem == row.problem && earlier.score;
            });
        };
        // Two files agree on it, and one file may have it only once.
        if (std::ranges::all_of(owners, has_this_score)) {
            row.score.reset();
            row.cells.erase("score");
        }
        AdjustmentRow& written = owned.rows.emplace_back(AdjustmentRow{row.cells, {}, row.problem});
        for (const std::size_t owner : owners) {
            owned.by_student[owner].push_back(row);
            written.students.push_back(students[owner].person.id);
        }
    }
    return owned;
}

}  // namespace judge
