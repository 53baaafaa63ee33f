#include <algorithm>

#include "problems/kinds/kinds.hpp"
#include "problems/kinds/unit_cases.hpp"

namespace judge {
namespace {

/// A framework takes a second or more to start.
constexpr Duration unit_test_time = std::chrono::seconds(10);

std::vector<std::string> cases_of_harness(const Harness& harness, const Languages& languages) {
    return unit_cases_in(harness.files.at(0), text_of_file(harness.files.at(0)), languages);
}

/// Each case in a file of a framework's tests is a test, with a process of its own.
struct UnitTests : TestKind {
    UnitTests()
        : TestKind({.name = "unit tests",
                    .reads_input = false,
                    .answer = Answer::None,
                    .has_harness = true,
                    .problem_keys = {"unit_tests"}}) {}

    void read_problem(const Yaml& yaml, const Languages& languages, Problem& problem) const override {
        const Yaml files = yaml["unit_tests"];
        if (!files) return;
        adopt_harness(problem, *this, files);
        if (!problem.tests.empty()) files.fail("a problem with unit tests can have no other tests");
        if (problem.harness.files.empty()) files.fail("name the file of tests");
        const bool is_public = std::ranges::all_of(problem.harness.files, [&](const fs::path& one) {
            return one.lexically_normal().parent_path() == (problem.root / "sample").lexically_normal();
        });
        for (const auto& found : cases_of_harness(problem.harness, languages)) {
            problem.tests.push_back({.name = (is_public ? "sample/" : "secret/") + found,
                                     .is_public = is_public,
                                     .declared_at = {problem.harness.files[0]},
                                     .input_text = found + "\n",
                                     .answer_text = "",
                                     .settings = {.kind = this, .checks_output = false}});
        }
        if (problem.tests.empty())
            files.fail("found no test case; judge reads unittest, pytest, JUnit 4 and 5, and GoogleTest");
        problem.limits.may_write_files = true;
        if (fs::exists(problem.root / "problem.yaml") && problem.timing.limit_is_given) return;
        problem.limits.time = unit_test_time;
        problem.timing.limit_is_given = true;
    }

    /// GoogleTest is often used on C.
    [[nodiscard]] const Language& building_language(const Harness& harness, const Language& own,
                                                    const Languages& languages) const override {
        const Language* of_tests = languages.for_file(harness.files.at(0));
        const bool joins_them = of_tests != nullptr && !own.compiles(harness.files[0]) &&
                                !own.extensions.empty() &&
                                is_among(own.extensions[0], of_tests->also_compiles);
        return joins_them ? *of_tests : own;
    }

    void add_harness(HarnessWriter& writer) const override { writer.language.syntax->add_unit_tests(writer); }

    [[nodiscard]] TestOutcome run(Stage& stage, Invocation invocation, const TestData& test) const override {
        return run_reporting_harness(stage, std::move(invocation), test);
    }

    [[nodiscard]] ExportedHarness exported(const Problem& problem, const Languages& languages,
                                           bool is_for_students) const override {
        const bool are_public = problem.tests.at(0).is_public;
        if (is_for_students && !are_public)
            throw InputError({problem.root},
                             "has no public test to give to students. Its unit tests are secret unless they "
                             "are in a folder named sample");
        if (cases_of_harness(problem.harness, languages).size() != problem.tests.size())
            throw InputError({problem.root},
                             "cannot be exported in this format: some of its unit tests are skipped");
        require_own_name(problem);
        ExportedHarness copy = exported_under("unit_tests", problem, are_public ? "sample" : "harness");
        copy.holds_the_tests = true;
        return copy;
    }

    [[nodiscard]] std::set<std::string> packages(const Problem& problem) const override {
        const fs::path ending = problem.harness.files.at(0).extension();
        if (ending == ".py") return {"python3-pytest"};
        if (ending == ".java") return {"junit5"};
        return {"libgtest-dev", "libgmock-dev"};
    }
};

}  // namespace

const TestKind& unit_tests() {
    static const UnitTests kind;
    return kind;
}

}  // namespace judge
