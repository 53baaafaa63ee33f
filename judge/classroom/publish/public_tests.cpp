#include "classroom/publish/public_tests.hpp"

#include <nlohmann/json.hpp>

#include "authoring/public_parts.hpp"
#include "base/text.hpp"
#include "model/comparison_options.hpp"

namespace judge {
namespace {

std::string obstacle_in(const Problem& problem) {
    if (!problem.interactor.empty() || problem.checking.passes > 1) return "the problem is interactive";
    if (problem.kind->traits.has_harness || fs::is_directory(problem.root / "include"))
        return "the problem runs your code together with your teacher's";
    if (problem.course.build != BuildTool::None) return "the problem is a project that builds itself";
    if (!problem.checkers.empty() && problem.checking.protocol != CheckerProtocol::Kattis)
        return "the problem's checker follows testlib's protocol";
    return {};
}

std::string obstacle_in(const TestData& test, bool has_checker) {
    const TestSettings& settings = test.settings;
    if (!settings.has_printed_answer() || !settings.has_no_effects() || !test.files.empty())
        return "the tests use files or exit codes";
    if (has_checker) return {};
    const ComparisonOptions& options = settings.comparison;
    return options.style != ComparisonOptions::Style::Tokens || options.allows_prompts
               ? "the problem compares outputs by rules that this script does not have"
               : "";
}

nlohmann::json comparison_json(const ComparisonOptions& options) {
    const auto or_null = [](std::optional<double> value) {
        return value ? nlohmann::json(*value) : nlohmann::json();
    };
    return {{"case_sensitive", options.case_sensitive},
            {"space_change_sensitive", options.space_change_sensitive},
            {"final_newline_optional", options.final_newline_optional},
            {"absolute_tolerance", or_null(options.tolerance.absolute)},
            {"relative_tolerance", or_null(options.tolerance.relative)}};
}

}  // namespace

nlohmann::json public_tests_json(const PreparedProblem& prepared) {
    const Problem& problem = prepared.problem;
    const bool has_checker = !problem.checkers.empty();
    std::string obstacle = obstacle_in(problem);
    nlohmann::json tests = nlohmann::json::array();
    for (const auto& test : prepared.tests) {
        const auto data = test.source.is_public ? test_for_students(test) : std::nullopt;
        if (data && obstacle.empty()) obstacle = obstacle_in(*data, has_checker);
        if (!data || !obstacle.empty()) continue;

        tests.push_back(
            {{"name", test.source.name},
             {"input", to_base64(data->input.text())},
             {"answer", to_base64(data->answer.text())},
             {"arguments", data->settings.submission_arguments},
             {"checker_arguments", data->settings.checker_arguments},
             {"comparison", has_checker ? nlohmann::json() : comparison_json(data->settings.comparison)}});
    }
    if (tests.empty() && obstacle.empty()) obstacle = "the problem has no public test";
    return {{"obstacle", obstacle},
            {"has_checker", has_checker},
            {"seconds", std::max(1.0, in_seconds(problem.limits.time))},
            {"tests", tests}};
}

}  // namespace judge
