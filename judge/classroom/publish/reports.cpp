#include "classroom/publish/reports.hpp"

#include <fcntl.h>

#include "base/fd.hpp"
#include "base/process.hpp"
#include "classroom/publish/ci_formats.hpp"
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
        write_(paths_.html, [&](const TextSink& sink) { write_report_html(results, sink); });
        write_(paths_.json, [&](const TextSink& sink) { write_results_json(results, sink); });
    } else {
        write_(paths_.html, [&](const TextSink& sink) { StudentView::of(results).write_report_html(sink); });
        write_(paths_.json, [&](const TextSink& sink) { StudentView::of(results).write_results_json(sink); });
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
    const auto json = classroom50_json(StudentView::of(results), environment_variable, std::time(nullptr));
    if (json) {
        write_(paths_.classroom50, [&](const TextSink& sink) { sink(*json); });
    } else if (paths_.classroom50 != "-" && fs::is_regular_file(fs::symlink_status(paths_.classroom50))) {
        // The exit code says that there is no grade, and no earlier score may stand in.
        fs::remove(paths_.classroom50);
    }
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

}  // namespace judge
