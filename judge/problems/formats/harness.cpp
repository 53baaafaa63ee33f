#include "problems/formats/harness.hpp"

#include <algorithm>

#include "base/files.hpp"
#include "base/text.hpp"
#include "problems/formats/unit_cases.hpp"

namespace judge {
namespace {

/// A framework takes a second or more to start.
constexpr Duration unit_test_time = std::chrono::seconds(10);

std::string text_of_file(const fs::path& file) {
    return replace_all(without_bom(from_utf16(read_input_file(file, Bytes::mib(4)))), "\r\n", "\n");
}

void set_kind(Problem& problem, Harness::Kind kind, const Yaml& files) {
    if (problem.harness.kind != Harness::Kind::None || !problem.interactor.empty())
        files.fail("a problem can have only one of calls, a driver, unit tests and an interactor");
    problem.harness = {.kind = kind, .module = problem.id};
    for (const auto& file : files.items()) {
        if (!fs::is_regular_file(problem.root / file.text()))
            file.fail("there is no file " + (problem.root / file.text()).string());
        problem.harness.files.push_back(problem.root / file.text());
    }
}

void read_calls(const Yaml& yaml, Problem& problem) {
    set_kind(problem, Harness::Kind::Calls, yaml["prelude"]);
    for (auto& test : problem.tests) {
        if (test.generator || (test.settings.kind != TestKind::Call && !yaml["calls"].flag_or(false)))
            throw InputError(test.declared_at, "where one test is a call, every test must be one");
        test.settings.kind = TestKind::Call;
        problem.harness.calls.emplace_back(
            trim(test.input_file.empty() ? test.input_text : text_of_file(test.input_file)));
    }
}

void read_unit_tests(const Yaml& yaml, Problem& problem) {
    const Yaml name = yaml["unit_tests"];
    set_kind(problem, Harness::Kind::UnitTests, name);
    if (!problem.tests.empty()) name.fail("a problem with unit tests can have no other tests");
    const fs::path file = problem.harness.files.at(0);
    const bool is_public = std::ranges::all_of(problem.harness.files, [&](const fs::path& one) {
        return one.lexically_normal().parent_path() == (problem.root / "sample").lexically_normal();
    });
    for (const auto& found : unit_cases_in(file, text_of_file(file)))
        problem.tests.push_back({.name = (is_public ? "sample/" : "secret/") + found,
                                 .is_public = is_public,
                                 .declared_at = {file},
                                 .input_text = found + "\n",
                                 .answer_text = "",
                                 .settings = {.kind = TestKind::UnitTest}});
    if (problem.tests.empty())
        name.fail("found no test case; judge reads unittest, pytest, JUnit 4 and 5, and GoogleTest");
    problem.limits.may_write_files = true;
    if (fs::exists(problem.root / "problem.yaml") && problem.timing.limit_is_given) return;
    problem.limits.time = unit_test_time;
    problem.timing.limit_is_given = true;
}

}  // namespace

void read_harness(const Yaml& yaml, Problem& problem) {
    const auto is_call = [](const TestCase& test) { return test.settings.kind == TestKind::Call; };
    if (yaml["calls"].flag_or(false) || std::ranges::any_of(problem.tests, is_call)) {
        read_calls(yaml, problem);
    } else if (yaml["prelude"]) {
        yaml["prelude"].fail("this is only for calls");
    }
    if (yaml["driver"]) set_kind(problem, Harness::Kind::Driver, yaml["driver"]);
    if (yaml["unit_tests"]) read_unit_tests(yaml, problem);
}

}  // namespace judge
