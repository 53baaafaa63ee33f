#include "classroom/publish/reports.hpp"

#include <fcntl.h>

#include "base/environment.hpp"
#include "base/fd.hpp"
#include "classroom/publish/autograders.hpp"
#include "classroom/publish/github.hpp"
#include "classroom/publish/junit.hpp"
#include "report/html.hpp"
#include "report/json.hpp"

namespace judge {
namespace {

void require_one_student(const ClassResults& results, const std::string& flag) {
    if (results.students.size() != 1)
        throw InputError(flag + " is for the work of one student; see 'judge grade --student'");
}

}  // namespace

bool is_in_ci() {
    return environment_variable("GITHUB_ACTIONS") == "true" || environment_variable("GITLAB_CI") == "true";
}

void Reports::write(const ClassResults& results) const {
    write_(paths_.junit, [&](const TextSink& sink) { write_junit(StudentView::of(results), sink); });
    write_gradescope(results);
    if (!paths_.classroom50.empty()) write_classroom50(results);
    // A whole class, as in a matrix job, is nothing to publish in a summary.
    const bool is_whole_class =
        results.is_of_a_class() && (results.students.size() > 1 || results.shard.count > 1);
    if (environment_variable("GITHUB_ACTIONS") == "true" && !is_whole_class) write_for_github(results);
    if (reader_ == Reader::Operator) {
        write_for_reader(results);
    } else {
        write_for_reader(StudentView::of(results).results());
    }
}

void Reports::write_gradescope(const ClassResults& results) const {
    write_(paths_.gradescope, [&](const TextSink& sink) {
        require_one_student(results, "--gradescope");
        sink(gradescope_json(StudentView::of(results)));
    });
}

void Reports::write_classroom50(const ClassResults& results) const {
    require_one_student(results, "--classroom50");
    // The format has no way to say "not graded". The exit code says it, and no earlier score may stand in.
    if (is_ungradable(results.students[0])) {
        if (paths_.classroom50 != "-" && fs::is_regular_file(fs::symlink_status(paths_.classroom50)))
            fs::remove(paths_.classroom50);
        return;
    }
    write_(paths_.classroom50, [&](const TextSink& sink) {
        sink(classroom50_json(StudentView::of(results), environment_variable, std::time(nullptr)));
    });
}

void Reports::write_for_github(ClassResults results) const {
    const std::string workspace = environment_variable("GITHUB_WORKSPACE") + "/";
    for (auto& student : results.students) {
        for (auto& entry : student.entries) {
            if (workspace != "/" && entry.result.submission.starts_with(workspace))
                entry.result.submission.erase(0, workspace.size());
        }
    }
    const StudentView view = StudentView::of(results);
    log_(github_annotations(view));
    const std::string summary = environment_variable("GITHUB_STEP_SUMMARY");
    if (summary.empty()) return;
    const Fd file = Fd::open(summary, O_WRONLY | O_APPEND | O_CREAT);
    file.write(github_summary(view, std::max(Bytes::mib(1) - file.size(), Bytes{})));
}

void Reports::write_for_reader(const ClassResults& shown) const {
    write_(paths_.html, [&](const TextSink& sink) { write_report_html(shown, sink); });
    write_(paths_.json, [&](const TextSink& sink) {
        if (shown.is_of_a_class()) {
            write_class_json(shown, sink);
            return;
        }
        std::vector<SubmissionResult> plain;
        plain.reserve(shown.students.size());
        for (const auto& student : shown.students) plain.push_back(student.entries[0].result);
        write_results_json(plain, sink);
    });
}

}  // namespace judge
