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

double earned(const Entry& entry) {
    return entry.result.score.value_or(entry.partial_score.value_or(0));
}

/// Rounding must not turn a failure into full marks.
std::int64_t whole_points(double score, double points, std::int64_t maximum) {
    if (score >= points) return maximum;
    const std::int64_t rounded = std::llround(score / points * static_cast<double>(maximum));
    return std::clamp<std::int64_t>(rounded, 0, std::max<std::int64_t>(maximum - 1, 0));
}

}  // namespace

std::string gradescope_json(const StudentView& view) {
    const ClassResults& results = view.results();
    const Student& student = results.students.at(0);
    Json json{{"output_format", "text"},
              {"test_output_format", "text"},
              {"test_name_format", "text"},
              {"visibility", "visible"},
              {"stdout_visibility", "hidden"}};
    if (is_ungradable(student)) {
        json["output"] = "The judge could not grade this submission. Tell your teacher.";
        return to_line(json) + "\n";
    }
    double total = 0;
    Json tests = Json::array();
    for (const auto& entry : student.entries) {
        const SubmissionResult& result = entry.result;
        total += earned(entry);
        tests.push_back({{"name", result.problem},
                         {"score", score_json(earned(entry))},
                         {"max_score", score_json(result.max_score.value_or(earned(entry)))},
                         {"status", result.verdict == Verdict::AC ? "passed" : "failed"},
                         {"output", render_entry(entry, {}, Detail::Summary)},
                         {"visibility", results.public_tests_only ? "visible" : results.secret_visibility}});
        if (result.tests.empty() && result.verdict != Verdict::AC && !result.is_points_only)
            tests.back()["visibility"] = "visible";
        for (const auto& test : result.tests) {
            tests.push_back({{"name", result.problem + ": " + test.name},
                             {"status", test.verdict == Verdict::AC ? "passed" : "failed"},
                             {"output", test.evidence ? std::string(trim(render_failure(test, {})))
                                                      : words_for(test.verdict)},
                             {"visibility", test.is_public ? "visible" : results.secret_visibility}});
        }
    }
    const bool is_cut_short = std::ranges::any_of(
        student.entries, [](const Entry& entry) { return entry.partial_score.has_value(); });
    json["score"] = score_json(student.total.value_or(total));
    json["output"] = std::string(is_cut_short ? "Time ran out. Tests that did not run earn nothing. " : "") +
                     (results.public_tests_only ? public_only_notice : "");
    json["tests"] = tests;
    return to_line(json) + "\n";
}

std::string classroom50_json(const StudentView& view, const std::function<std::string(const char*)>& variable,
                             std::time_t now) {
    const ClassResults& results = view.results();
    Json tests = Json::array();
    std::int64_t total = 0;
    std::int64_t most = 0;
    for (const auto& entry : results.students.at(0).entries) {
        const double points = entry.result.max_score.value_or(earned(entry));
        const auto maximum = static_cast<std::int64_t>(std::ceil(points));
        const std::int64_t score = whole_points(earned(entry), points, maximum);
        tests.push_back(
            {{"test-name", entry.result.problem + (results.public_tests_only ? " (public tests only)" : "")},
             {"passed", entry.result.verdict == Verdict::AC},
             {"score", score},
             {"max-score", maximum},
             {"output", render_entry(entry, {}, Detail::Summary)}});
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
