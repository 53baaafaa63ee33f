#include "insight/stress/saving.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>

#include "base/files.hpp"
#include "engine/prepare.hpp"

namespace judge {
namespace {

/// Such as "secret/large". A folder of its own would be a new group, and change the points.
std::string group_for(Runner& runner, const Problem& problem, const Validators& validators,
                      const std::vector<PreparedTest>& tests, const std::string& input) {
    const auto is_valid_under = [&](const TestSettings& settings) {
        return std::ranges::none_of(validators.usable, [&](const Validator& validator) {
            return validator.objection(runner, {.input = Content::of(input), .settings = settings})
                .has_value();
        });
    };
    std::set<fs::path> asked;
    // Where the validators know no subtasks, a small one must not get an input beyond its limits.
    std::vector<const PreparedTest*> by_size;
    by_size.reserve(tests.size());
    for (const PreparedTest& test : tests) by_size.push_back(&test);
    std::ranges::stable_sort(by_size, {}, [](const PreparedTest* test) { return test->data.input.size(); });
    for (const PreparedTest* prepared : by_size | std::views::reverse) {
        const TestCase& test = prepared->source;
        const fs::path group = fs::path(test.name).parent_path();
        if (!test.is_public && asked.insert(group).second && is_valid_under(test.settings)) return group;
    }
    throw InputError({problem.root}, "no scored group accepts this input, so it was not saved");
}

fs::path save_in(const std::string& group, const Problem& problem, const Counterexample& counterexample) {
    const fs::path folder =
        problem.root / (fs::exists(problem.root / "problem.yaml") ? "data/" + group : "stress");
    try {
        fs::create_directories(folder);
        for (int number = 1;; ++number) {
            const std::string name = fmt::format("{}{:02}", problem.scoring ? "stress-" : "", number);
            fs::path input = folder / (name + ".in");
            const fs::path answer = folder / (name + ".ans");
            if (fs::exists(input) && read_untrusted_file(input, Bytes::of(counterexample.input.size() + 1)) ==
                                         counterexample.input)
                return input;
            const bool is_declared =
                std::ranges::count(problem.tests, (fs::path(group) / name).string(), &TestCase::name) > 0;
            if (is_declared || fs::exists(input) || fs::exists(answer)) continue;
            // The answer comes first, because an input without one makes the problem unusable.
            write_atomically(answer, counterexample.answer);
            write_atomically(input, counterexample.input);
            return input;
        }
    } catch (const std::system_error& error) {
        throw InputError({folder}, "cannot save a test: " + error.code().message());
    }
}

}  // namespace

void require_room_for_tests(const Problem& problem) {
    const bool has_scores_elsewhere = problem.scoring && !fs::exists(problem.root / "problem.yaml");
    if (!problem.archive.empty() || fs::exists(problem.root / "problem.xml") ||
        !problem.list_of_tests.empty() || has_scores_elsewhere)
        throw InputError(
            "--save cannot add a test to a zipped, Polygon, Classroom or VPL problem; take the input from "
            "--json");
}

fs::path save_as_test(const Problem& problem, const Counterexample& counterexample) {
    return save_in("secret/stress", problem, counterexample);
}

fs::path save_in_fitting_group(Engine& engine, const Problem& problem, const std::vector<PreparedTest>& tests,
                               const Counterexample& counterexample) {
    if (!problem.scoring) return save_as_test(problem, counterexample);
    const Validators validators = build_validators(engine, problem);
    std::string group;
    engine.pool().run(
        [&](Runner& runner) { group = group_for(runner, problem, validators, tests, counterexample.input); });
    return save_in(group, problem, counterexample);
}

}  // namespace judge
