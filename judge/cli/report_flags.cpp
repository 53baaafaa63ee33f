#include "cli/report_flags.hpp"

#include <fcntl.h>

#include <algorithm>

#include "base/environment.hpp"
#include "report/autograders.hpp"
#include "report/github.hpp"
#include "report/html.hpp"
#include "report/junit.hpp"
#include "report/student_view.hpp"

namespace judge {
namespace {

void report_to_github(Console& console, ClassResults shown) {
    const std::string workspace = environment_variable("GITHUB_WORKSPACE") + "/";
    for (auto& student : shown.students) {
        for (auto& entry : student.entries) {
            if (workspace != "/" && entry.result.submission.starts_with(workspace))
                entry.result.submission.erase(0, workspace.size());
        }
    }
    console.print_anyway(github_annotations(shown));
    const std::string summary = environment_variable("GITHUB_STEP_SUMMARY");
    if (summary.empty()) return;
    const Fd file = Fd::open(summary, O_WRONLY | O_APPEND | O_CREAT);
    file.write(github_summary(shown, std::max(Bytes::mib(1) - file.size(), Bytes{})));
}

void require_one_student(const ClassResults& results, const std::string& flag) {
    if (results.students.size() != 1)
        throw InputError(flag + " is for the work of one student; see 'judge grade --student'");
}

}  // namespace

std::vector<Option> ReportFlags::after(std::vector<Option> own) {
    own.push_back({"--html", &html, "Write the results as a page", "FILE"});
    own.push_back({"--junit", &junit, "Write them as JUnit XML, for students", "FILE"});
    own.push_back({"--gradescope", &gradescope, "Write them as Gradescope's results.json", "FILE"});
    own.push_back({"--classroom50", &classroom50, "Write them as Classroom 50's result.json", "FILE"});
    own.push_back({.names = "--feedback",
                   .target = &feedback,
                   .help = "How much students see; 'teacher' shows secret tests too",
                   .choices = feedback_names});
    return own;
}

void ReportFlags::reserve(Console& console) const {
    for (const auto& destination : {junit, html, gradescope, classroom50}) console.reserve(destination);
    if (for_this_user(Feedback::Full) != Feedback::Teacher) console.expect_students();
}

Feedback ReportFlags::for_students(Feedback usual) const {
    return feedback.empty()
               ? usual
               : static_cast<Feedback>(std::ranges::find(feedback_names, feedback) - feedback_names.begin());
}

Feedback ReportFlags::for_this_user(Feedback usual) const {
    const bool in_ci =
        environment_variable("GITHUB_ACTIONS") == "true" || environment_variable("GITLAB_CI") == "true";
    return in_ci || !feedback.empty() ? for_students(usual) : Feedback::Teacher;
}

void ReportFlags::write_gradescope(Console& console, const ClassResults& results) const {
    console.write(gradescope, [&](const TextSink& sink) {
        require_one_student(results, "--gradescope");
        sink(gradescope_json(judge::for_students(results, for_students(results.feedback))));
    });
}

void ReportFlags::write_for_platforms(Console& console, const ClassResults& results) const {
    const auto shown = [&] { return judge::for_students(results, for_students(results.feedback)); };
    console.write(junit, [&](const TextSink& sink) { write_junit(shown(), sink); });
    write_gradescope(console, results);
    if (!classroom50.empty()) require_one_student(results, "--classroom50");
    // The format has no way to say "not graded", so the exit code says it.
    if (!classroom50.empty() && !is_ungradable(results.students[0])) {
        console.write(classroom50, [&](const TextSink& sink) {
            sink(classroom50_json(shown(), environment_variable, std::time(nullptr)));
        });
    }
    // A whole class, as in a matrix job, is nothing to publish in a summary.
    const bool is_whole_class =
        !results.fingerprint.empty() && (results.students.size() > 1 || results.shard.count > 1);
    if (environment_variable("GITHUB_ACTIONS") == "true" && !is_whole_class)
        report_to_github(console, shown());
}

void ReportFlags::write_for_user(Console& console, const ClassResults& results,
                                 const std::string& json) const {
    console.write(html, [&](const TextSink& sink) { write_report_html(results, sink); });
    console.write(json, [&](const TextSink& sink) {
        if (!results.fingerprint.empty()) {
            write_class_json(results, sink);
            return;
        }
        std::vector<SubmissionResult> plain;
        plain.reserve(results.students.size());
        for (const auto& student : results.students) plain.push_back(student.entries[0].result);
        write_results_json(plain, sink);
    });
}

}  // namespace judge
