#include "classroom/publish/autograders.hpp"

#include <fmt/chrono.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "model/result_json.hpp"
#include "report/terminal.hpp"

namespace judge {
namespace {

double earned(const ShownWork& work) {
    return points_so_far(work.outcome).value_or(0);
}

std::string why_ungraded(const ShownStudent& student) {
    if (is<JudgeFault>(student.outcome))
        return "The judge could not grade this submission. Tell your teacher.";
    std::string text = "This submission has no grade yet. If you cannot mend it yourself, tell your teacher.";
    for (const ShownWork& work : student.works) {
        if (is<Held>(work.outcome)) text += "\n" + work.problem + ": " + printable(work.message);
    }
    return text;
}

/// Rounding must not turn a failure into full marks.
std::int64_t whole_points(double score, double points, std::int64_t maximum) {
    if (score >= points) return maximum;
    const std::int64_t rounded = std::llround(score / points * static_cast<double>(maximum));
    return std::clamp<std::int64_t>(rounded, 0, std::max<std::int64_t>(maximum - 1, 0));
}

}  // namespace

std::string gradescope_json(const StudentView& view) {
    const ShownStudent student = view.students().at(0);
    Json json{{"output_format", "text"},
              {"test_output_format", "text"},
              {"test_name_format", "text"},
              {"visibility", "visible"},
              {"stdout_visibility", "hidden"}};
    const std::optional<double> total = points_so_far(student.outcome);
    if (!total) {
        json["output"] = why_ungraded(student);
        // The reason for holding a program that has run tells what it has earned.
        const auto tells_of_tests = [](const ShownWork& work) {
            return is<Held>(work.outcome) && !work.tests.empty();
        };
        if (!view.has_public_tests_only() && std::ranges::any_of(student.works, tells_of_tests))
            json["visibility"] = view.secret_visibility();
        return to_line(json) + "\n";
    }
    Json tests = Json::array();
    for (const ShownWork& work : student.works) {
        const bool failed_before_tests =
            work.tests.empty() && work.verdict != Verdict::AC && !work.is_points_only;
        tests.push_back(
            {{"name", work.problem},
             {"score", score_json(earned(work))},
             {"max_score", score_json(work.max_score.value_or(earned(work)))},
             {"status", work.verdict == Verdict::AC ? "passed" : "failed"},
             {"output", work.summary},
             {"visibility",
              view.has_public_tests_only() || failed_before_tests ? "visible" : view.secret_visibility()}});
        for (const ShownTest& test : work.tests) {
            tests.push_back(
                {{"name", work.problem + ": " + test.name},
                 {"status", test.verdict == Verdict::AC ? "passed" : "failed"},
                 {"output", test.has_evidence ? std::string(trim(test.failure)) : words_for(test.verdict)},
                 {"visibility", test.is_public ? "visible" : view.secret_visibility()}});
        }
    }
    json["score"] = score_json(total);
    json["output"] = std::string(is<TimeRanOut>(student.outcome)
                                     ? "Time ran out. Tests and checks that did not run earn nothing. "
                                     : "") +
                     (view.has_public_tests_only() ? public_only_notice : "");
    json["tests"] = tests;
    return to_line(json) + "\n";
}

std::optional<std::string> classroom50_json(const StudentView& view,
                                            const std::function<std::string(const char*)>& variable,
                                            std::time_t now) {
    const ShownStudent student = view.students().at(0);
    if (!points_so_far(student.outcome)) return std::nullopt;
    Json tests = Json::array();
    std::int64_t total = 0;
    std::int64_t most = 0;
    for (const ShownWork& work : student.works) {
        const double points = work.max_score.value_or(earned(work));
        const auto maximum = static_cast<std::int64_t>(std::ceil(points));
        const std::int64_t score = whole_points(earned(work), points, maximum);
        tests.push_back(
            {{"test-name", work.problem + (view.has_public_tests_only() ? " (public tests only)" : "")},
             {"passed", work.verdict == Verdict::AC},
             {"score", score},
             {"max-score", maximum},
             {"output", work.summary}});
        total += score;
        most += maximum;
    }
    Json json{{"schema", "classroom50/result/v1"}};
    for (const auto& [key, name] : {std::pair{"classroom", "CLASSROOM"},
                                    {"assignment", "ASSIGNMENT"},
                                    {"assignment_type", "ASSIGNMENT_TYPE"},
                                    {"owner", "OWNER"},
                                    {"submission", "SUBMISSION_TAG"},
                                    {"commit", "COMMIT_URL"},
                                    {"release", "RELEASE_URL"},
                                    {"review", "REVIEW_URL"}}) {
        if (!variable(name).empty()) json[key] = variable(name);
    }
    if (!json.contains("review")) json["review"] = variable("COMMIT_URL");
    json.update({{"datetime", fmt::format("{:%Y-%m-%dT%H:%M:%SZ}", fmt::gmtime(now))},
                 {"score", total},
                 {"max-score", most},
                 {"tests", tests}});
    return to_line(json) + "\n";
}

}  // namespace judge
