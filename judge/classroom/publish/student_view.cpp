#include "classroom/publish/student_view.hpp"

#include <algorithm>
#include <map>

#include "base/text.hpp"
#include "report/class_summary.hpp"
#include "report/html.hpp"
#include "report/json.hpp"

namespace judge {
namespace {

bool may_be_seen(const TestResult& test, Feedback level) {
    const bool is_open =
        test.disclosure ? test.disclosure->full_feedback.value_or(test.is_public) : test.is_public;
    return is_open && level == Feedback::Full && test.verdict != Verdict::JE;
}

bool has_stand_in(const TestResult& test) {
    return test.disclosure && (test.disclosure->input || test.disclosure->answer);
}

/// Whether the test's real input and answer may be seen, and so anything that is made from them.
bool is_wholly_open(const TestResult& test, Feedback level) {
    return may_be_seen(test, level) && !has_stand_in(test);
}

Evidence evidence_with_stand_ins(const Evidence& real, const Disclosure& disclosure) {
    Evidence shown{.input = disclosure.input.value_or(real.input),
                   .answer = disclosure.answer.value_or(real.answer),
                   .transcript = real.transcript};
    // A program could print its input. In a dialogue it gets only what the transcript shows anyway.
    if (!disclosure.input || !real.transcript.empty()) {
        shown.output = real.output;
        shown.errors = real.errors;
    }
    return shown;
}

/// The first line of an output that is not the answer's, cut short.
std::string first_differing_line(const std::string& output, const std::string& answer) {
    const auto printed = split_lines(output);
    const auto expected = split_lines(answer);
    const auto differing = std::ranges::mismatch(printed, expected, {}, split_words, split_words).in1;
    return differing == printed.end() ? "" : clip(*differing, 80) + "\n";
}

/// A program that holds secret code could print it on a public test.
void keep_first_difference(TestResult& test) {
    test.message = clip(test.message.substr(0, test.message.find('\n')), 300);
    if (!test.evidence) return;
    const Evidence& real = *test.evidence;
    test.evidence =
        std::make_shared<const Evidence>(Evidence{.input = real.input,
                                                  .answer = real.answer,
                                                  .output = first_differing_line(real.output, real.answer)});
}

TestResult open_test(const TestResult& test) {
    TestResult shown{.name = test.name,
                     .verdict = test.verdict,
                     .is_public = test.is_public,
                     .cached = test.cached,
                     .rerun = test.rerun,
                     .cpu = test.cpu,
                     .wall = test.wall,
                     .memory = test.memory,
                     .message = test.team_message.value_or(test.message),
                     .credit = test.credit,
                     .evidence = test.evidence,
                     .is_case = test.is_case};
    if (test.is_case && test.team_message) shown.evidence = nullptr;
    if (!has_stand_in(test)) return shown;
    const bool may_quote_test =
        test.verdict == Verdict::WA || test.verdict == Verdict::AC || test.verdict == Verdict::RTE;
    if (may_quote_test)
        shown.message =
            test.team_message.value_or(test.verdict == Verdict::AC ? "" : words_for(test.verdict));
    if (test.evidence)
        shown.evidence =
            std::make_shared<const Evidence>(evidence_with_stand_ins(*test.evidence, *test.disclosure));
    return shown;
}

std::vector<TestResult> visible_tests(const SubmissionResult& result, Feedback level) {
    std::vector<TestResult> tests;
    std::map<std::string, int> counts;
    for (const auto& test : result.tests) {
        if (may_be_seen(test, level)) {
            tests.push_back(open_test(test));
            // A public case runs in a build of its own.
            if (result.holds_secret_code && !test.is_case) keep_first_difference(tests.back());
            continue;
        }
        if (level == Feedback::Full && test.verdict != Verdict::JE && test.disclosure &&
            test.disclosure->shows_message.value_or(false)) {
            tests.push_back({.name = test.name,
                             .verdict = test.verdict,
                             .message = test.team_message.value_or(test.message),
                             .is_case = true});
            continue;
        }
        const std::string folder = test.name.substr(0, test.name.rfind('/') + 1);
        const std::string numbered = folder + "#" + std::to_string(++counts[folder]);
        tests.push_back({.name = test.is_public ? test.name : numbered,
                         .verdict = test.verdict,
                         .is_public = test.is_public,
                         .is_withheld = true});
    }
    return tests;
}

/// A program can print a report of a crash with any line number in it. That carries only a few bits of the
/// input if it has to be a line of code in a source of ordinary length.
bool is_believable_line(const Hint& hint, const SubmissionResult& result) {
    constexpr std::size_t most_lines = 2000;
    constexpr std::size_t most_sources = 50;
    const auto source = std::ranges::find(result.sources, hint.file, &SourceText::name);
    if (source == result.sources.end() || source->text.ends_with("…") || result.sources.size() > most_sources)
        return false;
    const auto lines = split_lines(source->text);
    if (lines.size() > most_lines || std::cmp_greater(hint.line, lines.size())) return false;
    const std::string_view line = trim(lines[static_cast<std::size_t>(hint.line - 1)]);
    return !line.empty() && !line.starts_with("//") && !line.starts_with("/*") && !line.starts_with("* ");
}

Hint without_values(const Hint& hint, const SubmissionResult& result) {
    Hint shown = Hint::plain(hint.kind, hint.general_text);
    if (hint.line > 0 && !hint.test.empty() && !is_believable_line(hint, result)) return shown;
    shown.file = hint.file;
    shown.line = hint.line;
    if (hint.test.empty()) shown.fix = hint.fix;
    return shown;
}

bool names_open_test(const std::string& name, const SubmissionResult& result, Feedback level) {
    const auto test = std::ranges::find(result.tests, name, &TestResult::name);
    return test != result.tests.end() && is_wholly_open(*test, level);
}

std::vector<Hint> visible_hints(const SubmissionResult& result, const ClassResults& rules) {
    std::vector<Hint> hints;
    for (const auto& hint : result.hints) {
        hints.push_back(names_open_test(hint.test, result, rules.feedback) &&
                                !(result.holds_secret_code && hint.fix.empty())
                            ? hint
                            : without_values(hint, result));
        if (!rules.shows_fixes) hints.back().fix.clear();
    }
    return hints;
}

/// Whether it is held for a reason that could name a classmate, or their file.
bool is_held_for_teachers_eyes(const Entry& entry) {
    const auto* held = std::get_if<Held>(&entry.grade.own);
    return held != nullptr && !held->doubts.at(0).is_for_student;
}

std::string visible_message(Entry entry, Feedback level) {
    SubmissionResult& result = entry.result;
    if (result.students_message && !is<TimeRanOut>(entry.grade.own))
        result.message = *result.students_message;
    if (entry.is_settled()) return "Your teacher has given the score for this.";
    if (is_held_for_teachers_eyes(entry)) return "Your teacher has to look at this before it gets a grade.";
    // A failure of the problem's own programs may quote them.
    if (is<JudgeFault>(entry.grade.own) && !result.toolchain_is_missing)
        return "The judge could not grade this. Ask your teacher.";
    if (level != Feedback::Points || entry.verdict() == Verdict::SKIP) return entry.message();
    // The message of a program that was judged and then held has its verdict and the compiler's words.
    if (!result.language.empty() && entry.was_held()) return "Your teacher has to look at this program.";
    return entry.verdict() == Verdict::JE ? entry.message() : "";
}

/// A hold has `reason` in place of its own, and no remedy.
Outcome with_reason(const Outcome& outcome, const std::string& reason) {
    const auto* held = std::get_if<Held>(&outcome);
    if (held == nullptr || held->doubts.empty()) return outcome;
    return Held{{{.reason = reason}}};
}

Entry visible_entry(const Entry& entry, const ClassResults& rules) {
    const Feedback level = rules.feedback;
    const SubmissionResult& result = entry.result;
    const std::string message = visible_message(entry, level);
    Entry view{.result = {.submission = result.submission,
                          .student = result.student,
                          .problem = result.problem,
                          .language = result.language,
                          .verdict = entry.verdict(),
                          .score = entry.raw_score(),
                          .max_score = result.max_score,
                          .message = is<Held>(entry.grade.own) ? "" : message,
                          .limits = result.limits,
                          .sandbox = result.sandbox,
                          .sources = result.sources},
               .earned_so_far = entry.earned_so_far,
               .is_manual = entry.is_manual,
               .grade = {with_reason(entry.grade.own, message), with_reason(entry.grade.outcome, message),
                         entry.grade.remarks, entry.grade.comments}};
    SubmissionResult& shown = view.result;
    if (level == Feedback::Points || entry.is_manual) {
        shown.is_points_only = true;
        // The score tells this much anyway.
        if (shown.verdict != Verdict::JE && shown.verdict != Verdict::SKIP)
            shown.verdict = entry.raw_score() == result.max_score ? Verdict::AC : Verdict::WA;
        return view;
    }
    shown.groups = result.groups;
    shown.checks = result.checks;
    shown.tests = visible_tests(result, level);
    shown.hints = visible_hints(result, rules);
    shown.is_all_or_nothing = result.is_all_or_nothing;
    if (level == Feedback::Full && result.verdict != Verdict::AC && entry.counterexample) {
        Counterexample& found = view.counterexample.emplace(*entry.counterexample);
        found.origin.clear();
        if (result.holds_secret_code) {
            found.output = first_differing_line(found.output, found.answer);
            found.errors.clear();
            found.difference.reset();
        }
        if (found.team_message) found.message = *std::exchange(found.team_message, std::nullopt);
    }
    for (const auto& picture : result.pictures) {
        const bool its_test_is_shown = picture.test.empty() ? view.counterexample.has_value()
                                                            : names_open_test(picture.test, result, level);
        if (picture.for_students && its_test_is_shown) shown.pictures.push_back(picture);
    }
    return view;
}

Student visible_student(const Student& student, const ClassResults& rules) {
    Student view{.person = student.person,
                 .origin = student.origin,
                 .submitted_at = student.submitted_at,
                 .lateness = student.lateness,
                 .days_late = student.days_late,
                 .team = student.team,
                 .grade = {.outcome = with_reason(student.grade.outcome,
                                                  "Your teacher has to look at this before it gets a grade."),
                           .raw_total = student.grade.raw_total,
                           .remarks = student.grade.remarks,
                           .has_set_score = student.grade.has_set_score}};
    // The notes name files, which may then be another student's.
    if (std::ranges::none_of(student.entries, is_held_for_teachers_eyes)) view.notes = student.notes;
    for (const auto& entry : student.entries) view.entries.push_back(visible_entry(entry, rules));
    return view;
}

ShownWork shown_work(const Entry& entry) {
    const SubmissionResult result = entry.as_reported();
    ShownWork work{.problem = result.problem,
                   .submission = result.submission,
                   .outcome = entry.grade.outcome,
                   .max_score = result.max_score,
                   .verdict = result.verdict,
                   .verdict_in_words = outcome_of(result),
                   .is_points_only = result.is_points_only,
                   .message = result.message,
                   .summary = render_entry(entry, {}, Detail::Summary),
                   .hints = result.hints};
    std::ranges::transform(result.sources, std::back_inserter(work.source_names), &SourceText::name);
    const TestResult* deciding = result.deciding_test();
    for (const TestResult& test : result.tests)
        work.tests.push_back({test.name, test.verdict, test.is_public, test.cpu, &test == deciding,
                              test.evidence != nullptr || (test.is_case && is_failure(test.verdict)),
                              render_failure(test, {})});
    return work;
}

}  // namespace

StudentView::StudentView(const ClassResults& results)
    : results_{.title = results.title,
               .feedback = results.feedback,
               .secret_visibility = results.secret_visibility,
               .public_tests_only = results.public_tests_only,
               .fingerprint = results.fingerprint} {
    for (const auto& problem : results.problems)
        results_.problems.push_back({problem.id, problem.title, problem.points});
}

StudentView StudentView::of(const ClassResults& results) {
    StudentView view(results);
    for (const auto& student : results.students)
        view.results_.students.push_back(visible_student(student, results));
    return view;
}

StudentView StudentView::of(const ClassResults& results, const Student& student) {
    StudentView view(results);
    view.results_.students.push_back(visible_student(student, results));
    return view;
}

StudentView StudentView::for_log(const ClassResults& results) {
    StudentView view = of(results);
    view.results_.notes = results.notes;
    view.results_.unplaced = results.unplaced;
    view.results_.roster = results.roster;
    for (std::size_t index = 0; index < results.students.size(); ++index) {
        const Student& student = results.students[index];
        Student& shown = view.results_.students[index];
        shown.notes = student.notes;
        shown.is_unlisted = student.is_unlisted;
        shown.grade.outcome = student.grade.outcome;
        for (std::size_t problem = 0; problem < student.entries.size(); ++problem) {
            const Entry& entry = student.entries[problem];
            if (is_held_for_teachers_eyes(entry) && entry.result.language.empty())
                shown.entries[problem].grade.own = entry.grade.own;
        }
    }
    return view;
}

std::vector<ShownStudent> StudentView::students() const {
    std::vector<ShownStudent> students;
    for (const Student& student : results_.students) {
        ShownStudent& shown = students.emplace_back(student.person.id, student.grade.outcome);
        std::ranges::transform(student.entries, std::back_inserter(shown.works), shown_work);
    }
    return students;
}

std::string StudentView::one_student_html() const {
    return judge::one_student_html(results_);
}

void StudentView::write_report_html(const TextSink& sink) const {
    judge::write_report_html(results_, sink);
}

void StudentView::write_results_json(const TextSink& sink) const {
    judge::write_results_json(results_, sink);
}

std::string StudentView::render_entries(const Style& style, Detail detail) const {
    return judge::render_entries(results_, style, detail);
}

std::string StudentView::render_student(const Style& style, Detail detail) const {
    return judge::render_student(results_, style, detail);
}

std::string StudentView::render_class(const Style& style, Detail detail) const {
    return judge::render_class(results_, style, detail);
}

}  // namespace judge
