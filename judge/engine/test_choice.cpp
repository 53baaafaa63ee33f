#include "engine/test_choice.hpp"

#include <algorithm>

#include "base/files.hpp"
#include "base/text.hpp"

namespace judge {
namespace {

bool is_meant(const std::string& pattern, const TestCase& test) {
    std::error_code error;
    return means_test(pattern, test.name) || means_test(pattern, fs::path(test.name).filename()) ||
           (!test.input_file.empty() &&
            (test.input_file.filename() == pattern || fs::equivalent(pattern, test.input_file, error)));
}

void drop_points(Problem& problem) {
    problem.scoring.reset();
    problem.course.for_no_warnings = problem.course.for_no_leaks = 0;
}

}  // namespace

void keep_matching_tests(PreparedProblem& prepared, const std::vector<std::string>& patterns) {
    for (const auto& pattern : patterns) {
        if (std::ranges::any_of(prepared.tests,
                                [&](const PreparedTest& test) { return is_meant(pattern, test.source); }))
            continue;
        throw InputError({"--test"}, "no test matches '" + pattern + "'; the tests are " +
                                         clip(join(prepared.problem.test_names(), ", "), 200));
    }
    std::erase_if(prepared.tests, [&](const PreparedTest& test) {
        return std::ranges::none_of(
            patterns, [&](const std::string& pattern) { return is_meant(pattern, test.source); });
    });
    drop_points(prepared.problem);
}

PreparedProblem prepare_for_input(Engine& engine, Problem problem, const std::string& name,
                                  const Content& input) {
    if (!problem.kind->traits.reads_input)
        throw InputError({"--input"}, problem.id + " tests functions, which read no input");
    // Inferring a time limit takes the problem's own tests.
    if (problem.timing.limit_is_given) problem.tests.clear();
    std::erase_if(problem.tests, [](const TestCase& test) { return test.settings.suite != nullptr; });
    problem.suites.clear();
    PreparedProblem prepared = prepare(engine, std::move(problem));
    TestSettings settings = prepared.problem.authoring.secret_settings;
    settings.checks_output = false;
    prepared.tests = {{.source = {.name = name, .is_public = true, .settings = settings},
                       .data = {.input = input, .settings = settings}}};
    drop_points(prepared.problem);
    return prepared;
}

}  // namespace judge
