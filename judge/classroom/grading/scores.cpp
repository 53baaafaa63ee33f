#include "classroom/grading/scores.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "classroom/grading/adjustment_owners.hpp"
#include "model/scoring.hpp"

namespace judge {
namespace {

void add_remark(std::string& text, const std::string& remark) {
    if (!text.empty() && !remark.empty()) text += "; ";
    text += remark;
}

/// A score that the adjustments may change: a problem's, or with an empty `problem` the total.
struct Adjustable {
    std::string problem;
    std::optional<double>& score;
    std::string& remarks;
    /// Its score is what the adjustments set, so that is no change.
    bool is_manual = false;
};

/// A set score comes before the deductions, whatever the order of the rows.
void adjust(const Adjustable& target, const std::vector<Adjustment>& adjustments,
            std::vector<std::string>& warnings) {
    for (const auto& row : adjustments) {
        if (row.problem != target.problem || !row.score || target.is_manual) continue;
        // An appeal that was granted before a broken test was mended now works against the student.
        if (target.score && round_score(*target.score) > *row.score) {
            warnings.push_back(
                fmt::format("{} lowers {} from {} to {}", row.where.text(),
                            target.problem.empty() ? "the total" : "the score for " + target.problem,
                            format_score(*target.score), format_score(*row.score)));
        }
        target.score = row.score;
        add_remark(target.remarks, "set to " + format_score(*row.score));
    }
    const double base = target.score.value_or(0);
    for (const auto& row : adjustments) {
        if (row.problem != target.problem) continue;
        const double amount = row.deduction + (base * row.share_deducted);
        if (target.score && amount > 0) {
            target.score = std::max(0.0, *target.score - amount);
            add_remark(target.remarks, format_score(amount) + " deducted");
        }
        if (target.score && row.bonus > 0) {
            *target.score += row.bonus;
            add_remark(target.remarks, format_score(row.bonus) + " as a bonus");
        }
        if (row.line == 0) add_remark(target.remarks, row.note);
    }
}

void take_manual_mark(Entry& entry, const std::vector<Adjustment>& adjustments) {
    for (const auto& row : adjustments) {
        if (!entry.is_manual || row.problem != entry.result.problem || !row.score) continue;
        entry.result.score = row.score;
        entry.result.verdict = Verdict::AC;
        entry.result.message.clear();
        entry.needs_attention = false;
    }
}

/// A comment on a line that is not there still reaches the student, among the remarks.
void take_comments(Entry& entry, const std::vector<Adjustment>& adjustments,
                   std::vector<std::string>& warnings) {
    const auto& sources = entry.result.sources;
    for (const auto& row : adjustments) {
        if (row.line == 0 || row.problem != entry.result.problem || row.note.empty()) continue;
        auto source = std::ranges::find(sources, row.file, &SourceText::name);
        if (source == sources.end()) {
            source = std::ranges::find_if(sources, [&](const SourceText& one) {
                return row.file.empty() ? sources.size() == 1
                                        : folded("/" + one.name).ends_with(folded("/" + row.file));
            });
        }
        if (source != sources.end() && std::cmp_less_equal(row.line, split_lines(source->text).size())) {
            entry.comments.push_back({source->name, row.line, row.note});
            continue;
        }
        const std::string place =
            "line " + std::to_string(row.line) + (row.file.empty() ? "" : " of " + row.file);
        warnings.push_back(row.where.text() + ": cannot find " + place +
                           " in the graded program, so the comment stands above it");
        add_remark(entry.adjustment, place + ": " + row.note);
    }
}

constexpr const char* needs_grading =
    "saved results cannot take these adjustments' choice of file or lateness";

/// Undoes settle_scores().
void take_adjustments_off(Student& student) {
    for (auto& entry : student.entries) {
        entry.result.score = entry.raw_score;
        entry.adjustment.clear();
        entry.comments.clear();
        if (!entry.is_manual || entry.result.verdict != Verdict::AC) continue;
        entry.result.score = student.is_absent() ? student.entries[0].raw_score : std::nullopt;
        entry.result.verdict = student.is_absent() ? Verdict::SKIP : Verdict::JE;
        entry.result.message = student.is_absent() ? "not handed in" : missing_mark;
        entry.needs_attention = !student.is_absent();
    }
    std::ranges::move(std::exchange(student.settled_doubts, {}), std::back_inserter(student.doubts));
    std::erase_if(student.doubts, [](const Doubt& doubt) { return doubt.reason == needs_grading; });
    student.total.reset();
    student.adjustment.clear();
    student.warnings.clear();
}

std::optional<double> sum_of_scores(const std::vector<Entry>& entries) {
    double sum = 0;
    for (const auto& entry : entries) {
        if (!entry.result.score) return std::nullopt;
        sum += *entry.result.score;
    }
    return sum;
}

}  // namespace

void hold_if_in_doubt(Entry& entry, const std::vector<Doubt>& doubts) {
    SubmissionResult& result = entry.result;
    if (!result.score) return;
    const double most = result.max_score.value_or(0);
    const auto doubt =
        std::ranges::find_if(doubts, [&](const Doubt& one) { return one.holds_score(*result.score, most); });
    if (doubt == doubts.end()) return;
    const std::string earned =
        *result.score > 0 ? format_score(*result.score) + " of " + format_score(most) : "nothing";
    result.message = trim(fmt::format("{} earns {} ({}), but {}\n{}", result.submission, earned,
                                      code_of(result.verdict), doubt->reason, result.message));
    result.verdict = Verdict::JE;
    result.score.reset();
    entry.needs_attention = true;
    entry.remedy = doubt->remedy;
}

void settle_scores(Student& student, const std::vector<Adjustment>& adjustments) {
    const bool sets_a_problem = std::ranges::any_of(
        adjustments, [](const Adjustment& row) { return !row.problem.empty() && row.score; });
    const bool sets_total = std::ranges::any_of(
        adjustments, [](const Adjustment& row) { return row.problem.empty() && row.score; });
    for (auto& entry : student.entries) take_manual_mark(entry, adjustments);
    student.raw_total = sum_of_scores(student.entries);
    for (auto& entry : student.entries) {
        entry.raw_score = entry.result.score;
        // An absentee who gets a score for one problem has left the others out.
        if (student.is_absent() && sets_a_problem) entry.result.score = entry.result.score.value_or(0);
        adjust({entry.result.problem, entry.result.score, entry.adjustment, entry.is_manual}, adjustments,
               student.warnings);
        take_comments(entry, adjustments, student.warnings);
        entry.is_settled = entry.result.verdict == Verdict::JE && (entry.result.score || sets_total);
    }
    student.has_set_score = sets_total || sets_a_problem;
    if (student.is_absent() ? student.has_set_score : sets_total)
        student.settled_doubts = std::exchange(student.doubts, {});
    if (student.doubts.empty()) student.total = sum_of_scores(student.entries);
    const double share = student.late_share.value_or(0);
    if (student.total && share > 0) {
        *student.total *= 1 - share;
        const std::string days = student.is_penalised_by_day
                                     ? " (" + plural(static_cast<std::size_t>(student.days_late), "day") + ")"
                                     : "";
        if (!sets_total) student.adjustment = format_score(share * 100) + "% deducted for lateness" + days;
    }
    adjust({"", student.total, student.adjustment}, adjustments, student.warnings);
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
    for (std::size_t index = 0; index < results.students.size(); ++index) {
        Student& student = results.students[index];
        const auto& rows = owned.by_student[index];
        take_adjustments_off(student);
        if (choices_in(rows) != student.graded_with || (student.is_late() && !student.late_share))
            student.doubts.push_back({.reason = needs_grading, .remedy = "run 'judge grade' again"});
        settle_scores(student, rows);
    }
}

}  // namespace judge
