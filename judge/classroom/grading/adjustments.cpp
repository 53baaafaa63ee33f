#include "classroom/grading/adjustments.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "base/csv.hpp"
#include "base/log.hpp"
#include "base/text.hpp"
#include "classroom/lms/candidates.hpp"
#include "classroom/lms/roster.hpp"
#include "model/row_versions.hpp"
#include "model/scoring.hpp"

namespace judge {
namespace {

const std::vector<std::string_view> adjustment_columns{"student", "problem", "score", "deduction", "file",
                                                       "late",    "note",    "bonus", "deadline",  "line",
                                                       "id",      "history", "uses"};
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
        for (const std::string before : {",", ";", "\n"})
            cell = replace_all(cell, before + "'" + sign, before + sign);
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
        if (!row.at(column).empty())
            cells[heading] = without_guards(replace_all(row.at(column), "\r\n", "\n"));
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
    adjustment.has_given_id = !cell("id").empty();
    const bool is_only_for_students =
        !(cell("file") + cell("line") + cell("late") + cell("deadline") + cell("uses")).empty();
    if (adjustment.student.empty() && (!adjustment.has_given_id || is_only_for_students))
        throw InputError(where, "this row has no student");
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

}  // namespace

std::vector<Adjustment> read_adjustments_file(const fs::path& file,
                                              const std::vector<GradedProblem>& problems,
                                              const LegacyEncoding& encoding) {
    const auto table = CsvTable::parse(file, read_spreadsheet(file, encoding),
                                       [](const CsvRow& row) { return row.find({"student"}).has_value(); });
    if (!table) throw InputError({file, 1}, std::string("found no header row; expected ") + columns_in_words);
    check_columns(*table);
    std::vector<Adjustment> adjustments;
    RowNamer namer;
    for (const auto& row : table->rows) {
        if (row.cells == table->header.cells) continue;
        Adjustment& adjustment = adjustments.emplace_back(read_adjustment(*table, row, problems));
        AdjustmentRow named = adjustment.as_row();
        namer.name(named);
        adjustment.cells = std::move(named.cells);
        // A teacher's own column "id" may hold the student, whom the row must then not lose in silence.
        if (adjustment.student.empty() && !adjustment.cells.contains("history") &&
            parse_integer(adjustment.cell("id")))
            throw InputError(adjustment.where, "this row has no student");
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
        for (std::string& cell : cells) {
            Arguments lines = split_lines(cell);
            std::ranges::transform(lines, lines.begin(), inert_cell);
            cell = join(lines, "\n");
        }
        text += verbatim_csv_line(cells, ',');
    }
    return text;
}

}  // namespace judge
