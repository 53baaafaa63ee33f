#include "model/class_results.hpp"

#include <algorithm>
#include <map>

#include "base/text.hpp"
#include "model/scoring.hpp"

namespace judge {

namespace {

bool is_untouched_starter(const std::vector<SourceText>& sources, const std::vector<SourceText>& starter) {
    const auto words_of = [](const SourceText& source) { return split_words(without_bom(source.text)); };
    return !starter.empty() && !sources.empty() &&
           std::ranges::all_of(sources, [&](const SourceText& source) {
               return std::ranges::count(starter, words_of(source), words_of) > 0;
           });
}

}  // namespace

Verdict Entry::verdict() const {
    if (was_held()) return Verdict::JE;
    if (is<NotHandedIn>(grade.own)) return Verdict::SKIP;
    if (is<TimeRanOut>(grade.own) && result.verdict == Verdict::AC) return Verdict::JE;
    return is_manual ? Verdict::AC : result.verdict;
}

std::string Entry::message() const {
    if (const auto* held = std::get_if<Held>(&grade.own))
        return std::string(trim(held->doubts.at(0).reason + "\n" + result.message));
    if (!result.message.empty()) return result.message;
    if (is<AwaitingMark>(grade.own)) return "the manual mark is missing";
    return is<NotHandedIn>(grade.own) ? "not handed in" : "";
}

std::string Entry::remedy() const {
    if (const auto* held = std::get_if<Held>(&grade.own)) return held->doubts.at(0).remedy;
    return is_manual && !is<NotHandedIn>(grade.own)
               ? "give a score for " + result.problem + " in the adjustments"
               : "";
}

SubmissionResult Entry::as_reported() const {
    SubmissionResult reported = result;
    reported.verdict = verdict();
    reported.message = message();
    reported.score = score();
    return reported;
}

bool Student::has_adjusted_total() const {
    if (!total()) return false;
    double sum = 0;
    for (const Entry& entry : entries) {
        if (!entry.score()) return true;
        sum += *entry.score();
    }
    return round_score(sum) != round_score(*total());
}

std::vector<Doubt> Student::open_doubts() const {
    const auto* held = std::get_if<Held>(&grade.outcome);
    return held != nullptr ? held->doubts : std::vector<Doubt>();
}

double ClassResults::max_total() const {
    double total = 0;
    for (const auto& problem : problems) total += problem.points;
    return total;
}

void flag_identical_sources(ClassResults& results) {
    // A source that a whole class shares, such as a starter file, must not cost its square.
    constexpr std::size_t most_named = 20;
    for (std::size_t problem = 0; problem < results.problems.size(); ++problem) {
        std::map<std::string, std::vector<const Student*>> authors;
        for (const auto& student : results.students)
            authors[student.entries[problem].fingerprint].push_back(&student);
        authors[""].clear();
        for (const auto& student : results.students) {
            const Entry& entry = student.entries[problem];
            if (is_untouched_starter(entry.result.sources, results.problems[problem].starter))
                authors[entry.fingerprint].clear();
        }
        for (auto& student : results.students) {
            Entry& entry = student.entries[problem];
            entry.identical_to.clear();
            for (const Student* other : authors[entry.fingerprint]) {
                const bool is_teammate =
                    other->origin == student.origin || (!student.team.empty() && other->team == student.team);
                if (!is_teammate) entry.identical_to.push_back(other->person.id);
                if (entry.identical_to.size() == most_named) break;
            }
        }
    }
}

ClassResults as_class(const std::vector<SubmissionResult>& results) {
    ClassResults wrapped;
    for (const auto& result : results) {
        wrapped.title = result.problem;
        wrapped.problems = {{result.problem, result.problem, result.max_score.value_or(0)}};
        const Outcome outcome = outcome_of_result(result);
        wrapped.students.push_back({.person = {result.submission},
                                    .origin = result.submission,
                                    .entries = {{.result = result, .grade = {outcome, outcome}}},
                                    .grade = {.outcome = outcome, .raw_total = result.score}});
    }
    return wrapped;
}

Outcome outcome_of_result(const SubmissionResult& result) {
    if (result.score) return Graded{*result.score};
    const bool was_tried = !result.message.empty() || !result.tests.empty();
    if (result.verdict == Verdict::JE && was_tried) return JudgeFault();
    return NotScored();
}

Outcome outcome_of_total(std::optional<double> points, bool counts_as_absent, std::vector<Doubt> open_doubts,
                         const std::vector<ProblemGrade>& problems) {
    if (!points && !open_doubts.empty()) return Held{std::move(open_doubts)};
    if (counts_as_absent) return NotHandedIn{points};
    if (points) return Graded{*points};
    if (std::ranges::any_of(problems, is<Held>, &ProblemGrade::outcome)) return Held();
    if (std::ranges::any_of(problems, is<JudgeFault>, &ProblemGrade::outcome)) return JudgeFault();
    if (std::ranges::any_of(problems, is<AwaitingMark>, &ProblemGrade::outcome)) return AwaitingMark();
    TimeRanOut cut_short;
    for (const ProblemGrade& problem : problems) {
        const auto earned = points_so_far(problem.outcome);
        if (!earned) return NotScored();
        cut_short.earned_so_far += *earned;
    }
    return cut_short;
}

bool is_ungradable(const Student& student) {
    return std::ranges::any_of(student.entries,
                               [](const Entry& entry) { return is<JudgeFault>(entry.grade.outcome); });
}

Status status_of(const Student& student) {
    const Outcome& outcome = student.grade.outcome;
    if (is<Graded>(outcome)) return Status::Graded;
    if (is<NotHandedIn>(outcome)) return Status::Absent;
    return is<Held>(outcome) || is<AwaitingMark>(outcome) ? Status::NeedsAttention : Status::NotGraded;
}

bool needs_attention(const ClassResults& results) {
    return !results.unplaced.empty() || std::ranges::any_of(results.students, [](const Student& student) {
        const Status status = status_of(student);
        return student.is_unlisted || status == Status::NeedsAttention || status == Status::NotGraded;
    });
}

}  // namespace judge
