#include "classroom/grading/scores.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/unicode.hpp"
#include "classroom/grading/adjustments.hpp"
#include "classroom/grading/combining.hpp"
#include "model/scoring.hpp"

namespace judge {
namespace {

void add_remark(std::string& text, const std::string& remark) {
    if (!text.empty() && !remark.empty()) text += "; ";
    text += remark;
}

/// The rows about one problem, or with an empty name about the total.
std::vector<Adjustment> rows_about(const std::string& problem, const std::vector<Adjustment>& adjustments) {
    std::vector<Adjustment> rows;
    std::ranges::copy_if(adjustments, std::back_inserter(rows),
                         [&](const Adjustment& row) { return row.problem == problem; });
    return rows;
}

/// Null if none does. Two rows that do are refused when they are read.
const Adjustment* row_that_sets_score(const std::vector<Adjustment>& rows) {
    const auto found =
        std::ranges::find_if(rows, [](const Adjustment& row) { return row.score.has_value(); });
    return found == rows.end() ? nullptr : &*found;
}

bool changes_points(const Adjustment& row) {
    return row.score || row.deduction > 0 || row.share_deducted > 0 || row.bonus > 0;
}

/// A score on its way through the adjustments.
struct Tally {
    std::optional<double> points;
    std::string remarks;
    std::vector<std::string> warnings;

    void set_by(const Adjustment& row) {
        // An appeal that was granted before a broken test was mended now works against the student.
        if (points && round_score(*points) > *row.score) {
            warnings.push_back(fmt::format("{} lowers {} from {} to {}", row.where.text(),
                                           row.problem.empty() ? "the total" : "the score for " + row.problem,
                                           format_score(*points), format_score(*row.score)));
        }
        points = row.score;
        add_remark(remarks, "set to " + format_score(*row.score));
    }

    void take_deductions_and_notes(const std::vector<Adjustment>& rows) {
        const double base = points.value_or(0);
        std::map<std::string, const Adjustment*> by_note;
        for (const auto& row : rows) {
            // Two people may have put one decision in different ways.
            if (changes_points(row) && row.line == 0 && !row.note.empty() &&
                !by_note.emplace(folded(row.note), &row).second)
                warnings.push_back(fmt::format("{} and {} have the same note, and both count",
                                               by_note.at(folded(row.note))->where.text(), row.where.text()));
            const double amount = std::min(points.value_or(0), row.deduction + (base * row.share_deducted));
            if (points && amount > 0) {
                *points -= amount;
                add_remark(remarks, format_score(amount) + " deducted");
            }
            if (points && row.bonus > 0) {
                *points += row.bonus;
                add_remark(remarks, format_score(row.bonus) + " as a bonus");
            }
            if (row.line == 0) add_remark(remarks, row.note);
        }
    }
};

/// Null unless the program has the line that the row is about.
const SourceText* source_of_comment(const Adjustment& row, const std::vector<SourceText>& sources) {
    auto source = std::ranges::find(sources, row.file, &SourceText::name);
    if (source == sources.end()) {
        source = std::ranges::find_if(sources, [&](const SourceText& one) {
            return row.file.empty() ? sources.size() == 1
                                    : folded("/" + one.name).ends_with(folded("/" + row.file));
        });
    }
    const bool has_line =
        source != sources.end() && std::cmp_less_equal(row.line, split_lines(source->text).size());
    return has_line ? &*source : nullptr;
}

/// A comment on a line that is not there still reaches the student, among the remarks.
std::vector<LineComment> comments_among(const std::vector<Adjustment>& rows, const Entry& entry,
                                        Tally& tally) {
    std::vector<LineComment> comments;
    for (const auto& row : rows) {
        if (row.line == 0 || row.note.empty()) continue;
        if (const SourceText* source = source_of_comment(row, entry.result.sources)) {
            comments.push_back({source->name, row.line, row.note});
            continue;
        }
        const std::string place =
            "line " + std::to_string(row.line) + (row.file.empty() ? "" : " of " + row.file);
        tally.warnings.push_back(row.where.text() + ": cannot find " + place +
                                 " in the graded program, so the comment stands above it");
        add_remark(tally.remarks, place + ": " + row.note);
    }
    return comments;
}

/// A program that does well has shown a guess to be right, so its points decide whether a doubt holds it.
Outcome outcome_of_program(const Entry& entry) {
    const SubmissionResult& result = entry.result;
    const std::optional<double> earned = result.score ? result.score : entry.earned_so_far;
    if (!earned) return outcome_of_result(result);
    const double most = result.max_score.value_or(0);
    for (Doubt doubt : entry.doubts) {
        if (!doubt.holds_score(*earned, most)) continue;
        const std::string amount =
            *earned > 0 ? format_score(*earned) + " of " + format_score(most) : "nothing";
        doubt.reason = fmt::format("{} earns {} ({}), but {}", result.submission, amount,
                                   code_of(result.verdict), doubt.reason);
        return Held{{doubt}};
    }
    if (result.score) return Graded{*result.score};
    return TimeRanOut{*earned};
}

Outcome own_outcome(const Student& student, const Entry& entry, const Adjustment* set_score) {
    if (entry.is_manual && set_score != nullptr) return Graded{*set_score->score};
    if (student.is_absent()) {
        const bool is_zero = student.rules.absence_is_zero && student.doubts.empty();
        return is_zero ? NotHandedIn{0} : NotHandedIn();
    }
    if (entry.is_manual) return AwaitingMark();
    if (entry.obstacle) return Held{{*entry.obstacle}};
    if (entry.result.verdict == Verdict::SKIP) return NotHandedIn{0};
    return outcome_of_program(entry);
}

/// Which scores the teacher has set for a student.
struct SetScores {
    bool total = false;
    bool some_problem = false;
};

ProblemGrade grade_of_problem(const Student& student, const Entry& entry, const std::vector<Adjustment>& rows,
                              SetScores has_set, std::vector<std::string>& warnings) {
    const Adjustment* set_score = row_that_sets_score(rows);
    const Outcome own = own_outcome(student, entry, set_score);
    Tally tally{points_of(own)};
    // An absentee who gets a score for one problem has left the others out.
    if (student.is_absent() && has_set.some_problem) tally.points = tally.points.value_or(0);
    if (set_score != nullptr && !entry.is_manual) tally.set_by(*set_score);
    tally.take_deductions_and_notes(rows);
    std::vector<LineComment> comments = comments_among(rows, entry, tally);
    append(warnings, tally.warnings);

    ProblemGrade grade{own, own, tally.remarks, std::move(comments)};
    if (is<Graded>(own)) {
        grade.outcome = Graded{*tally.points};
    } else if (is<NotHandedIn>(own)) {
        grade.outcome = NotHandedIn{tally.points};
    } else if (tally.points || has_set.total) {
        grade.outcome = Settled{tally.points};
    }
    return grade;
}

std::optional<double> sum_of_points(const std::vector<ProblemGrade>& problems,
                                    Outcome ProblemGrade::* which) {
    double sum = 0;
    for (const ProblemGrade& problem : problems) {
        const auto points = points_of(problem.*which);
        if (!points) return std::nullopt;
        sum += *points;
    }
    return sum;
}

bool teacher_overruled_doubts(const Student& student, SetScores has_set) {
    // The one doubt about an absentee is whether they are absent, and any score answers that.
    return has_set.total || (student.is_absent() && has_set.some_problem);
}

std::vector<Doubt> doubts_of_total(const Student& student, const std::vector<Adjustment>& adjustments) {
    std::vector<Doubt> doubts = student.doubts;
    const bool lacks_penalty = student.is_late() && !student.rules.late_share;
    if (choices_in(adjustments) != student.rules.graded_with || lacks_penalty)
        doubts.push_back({.reason = needs_grading, .remedy = "run 'judge grade' again"});
    return doubts;
}

std::string remark_on_lateness(const Student& student) {
    const std::string days = " (" + plural(static_cast<std::size_t>(student.days_late), "day") + ")";
    return format_score(*student.rules.late_share * 100) + "% deducted for lateness" +
           (student.rules.is_penalised_by_day ? days : "");
}

}  // namespace

Grade grade_of(const Student& student, const std::vector<Adjustment>& adjustments) {
    SetScores has_set;
    for (const Adjustment& row : adjustments) {
        has_set.total |= row.score && row.problem.empty();
        has_set.some_problem |= row.score && !row.problem.empty();
    }
    Grade grade;
    Tally total;
    for (const Entry& entry : student.entries)
        grade.problems.push_back(grade_of_problem(
            student, entry, rows_about(entry.result.problem, adjustments), has_set, total.warnings));

    std::vector<Doubt> doubts;
    if (!teacher_overruled_doubts(student, has_set)) doubts = doubts_of_total(student, adjustments);
    if (doubts.empty()) total.points = sum_of_points(grade.problems, &ProblemGrade::outcome);
    if (total.points && student.rules.late_share > 0) {
        *total.points *= 1 - *student.rules.late_share;
        if (!has_set.total) total.remarks = remark_on_lateness(student);
    }
    const std::vector<Adjustment> rows = rows_about("", adjustments);
    if (const Adjustment* set_score = row_that_sets_score(rows)) {
        total.set_by(*set_score);
        for (const Adjustment& row : adjustments) {
            if (!row.problem.empty() && !row.score && changes_points(row))
                total.warnings.push_back(row.where.text() + " does not change the total, which " +
                                         set_score->where.text() + " sets");
        }
    }
    total.take_deductions_and_notes(rows);

    const bool has_set_score = has_set.total || has_set.some_problem;
    grade.total = {.outcome = outcome_of_total(total.points, student.is_absent() && !has_set_score,
                                               std::move(doubts), grade.problems),
                   .raw_total = sum_of_points(grade.problems, &ProblemGrade::own),
                   .remarks = total.remarks,
                   .warnings = total.warnings,
                   .has_set_score = has_set_score};
    return grade;
}

void set_grade(Student& student, const std::vector<Adjustment>& adjustments) {
    Grade grade = grade_of(student, adjustments);
    student.grade = std::move(grade.total);
    for (std::size_t index = 0; index < student.entries.size(); ++index)
        student.entries[index].grade = std::move(grade.problems[index]);
}

std::string choices_in(const std::vector<Adjustment>& adjustments) {
    std::map<std::string, std::string> choices;
    for (const auto& row : adjustments) {
        if (row.picks_file()) choices["file for " + row.problem] = row.file;
        for (const char* column : {"late", "deadline"}) {
            if (row.cells.contains(column)) choices[column] = lowercase(row.cells.at(column));
        }
    }
    std::string text;
    for (const auto& [what, choice] : choices) add_remark(text, what + ": " + choice);
    return text;
}

void settle_again(ClassResults& results, const std::vector<Adjustment>& adjustments) {
    OwnedAdjustments owned = find_owners(adjustments, results.students);
    results.adjustments = std::move(owned.rows);
    for (std::size_t index = 0; index < results.students.size(); ++index)
        set_grade(results.students[index], owned.by_student[index]);
}

}  // namespace judge
