#include "report/student_view.hpp"

#include <algorithm>
#include <map>

#include "base/errors.hpp"

namespace judge {
namespace {

std::vector<TestResult> visible_tests(const SubmissionResult& result, Feedback level) {
    std::vector<TestResult> tests;
    std::map<std::string, int> counts;
    for (const auto& test : result.tests) {
        if (test.is_public && level == Feedback::Full && test.verdict != Verdict::JE) {
            tests.push_back(test);
            continue;
        }
        const std::string folder = fs::path(test.name).parent_path();
        const std::string numbered =
            (folder.empty() ? "" : folder + "/") + "#" + std::to_string(++counts[folder]);
        tests.push_back({.name = test.is_public ? test.name : numbered,
                         .verdict = test.verdict,
                         .is_public = test.is_public,
                         .is_withheld = true});
    }
    return tests;
}

Entry visible_entry(const Entry& entry, Feedback level) {
    const SubmissionResult& result = entry.result;
    Entry view{.result = {.submission = result.submission,
                          .student = result.student,
                          .problem = result.problem,
                          .language = result.language,
                          .verdict = result.verdict,
                          .score = result.score,
                          .max_score = result.max_score,
                          .limits = result.limits,
                          .sandbox = result.sandbox,
                          .sources = result.sources},
               .raw_score = entry.raw_score,
               .partial_score = entry.partial_score,
               .adjustment = entry.adjustment,
               .needs_attention = entry.needs_attention};
    SubmissionResult& shown = view.result;
    // A failure of the problem's own programs may quote them.
    const bool is_our_fault = result.verdict == Verdict::JE && !entry.needs_attention &&
                              !entry.partial_score && !result.toolchain_is_missing;
    if (is_our_fault) shown.message = "The judge could not grade this. Ask your teacher.";
    if (!is_our_fault && (level != Feedback::Points || !result.score || result.verdict == Verdict::SKIP))
        shown.message = result.message;
    if (level == Feedback::Points) {
        shown.is_points_only = true;
        // The score tells this much anyway.
        if (result.verdict != Verdict::JE && result.verdict != Verdict::SKIP)
            shown.verdict = entry.raw_score == result.max_score ? Verdict::AC : Verdict::WA;
        return view;
    }
    shown.groups = result.groups;
    shown.tests = visible_tests(result, level);
    const auto is_shown = [&](const std::string& name) {
        return level == Feedback::Full && std::ranges::any_of(result.tests, [&](const TestResult& test) {
                   return test.is_public && test.name == name;
               });
    };
    for (const auto& hint : result.hints) {
        shown.hints.push_back(is_shown(hint.test)
                                  ? hint
                                  : Hint{hint.general_text, "", hint.general_text, hint.file, hint.line});
    }
    if (level == Feedback::Full && result.verdict != Verdict::AC) view.counterexample = entry.counterexample;
    if (view.counterexample) view.counterexample->origin.clear();
    std::ranges::copy_if(result.pictures, std::back_inserter(shown.pictures), [&](const Picture& picture) {
        return picture.for_students &&
               (picture.test.empty() ? view.counterexample.has_value() : is_shown(picture.test));
    });
    return view;
}

}  // namespace

Student for_student(const Student& student, Feedback level) {
    if (level == Feedback::Teacher) return student;
    Student view{.person = student.person,
                 .origin = student.origin,
                 .submitted_at = student.submitted_at,
                 .late = student.late,
                 .notes = student.notes,
                 .raw_total = student.raw_total,
                 .total = student.total,
                 .adjustment = student.adjustment};
    for (const auto& entry : student.entries) view.entries.push_back(visible_entry(entry, level));
    return view;
}

ClassResults for_students(const ClassResults& results, Feedback level) {
    ClassResults view{.title = results.title,
                      .feedback = level,
                      .secret_visibility = results.secret_visibility,
                      .public_tests_only = results.public_tests_only,
                      .fingerprint = results.fingerprint};
    for (const auto& problem : results.problems)
        view.problems.push_back({problem.id, problem.title, problem.points});
    for (const auto& student : results.students) view.students.push_back(for_student(student, level));
    return view;
}

}  // namespace judge
