#include "engine/time_limit.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/interrupt.hpp"
#include "base/log.hpp"
#include "base/text.hpp"
#include "engine/judging.hpp"

namespace judge {

const TestResult* slowest_test(const SubmissionResult& result, const Expectation& expectation) {
    const TestResult* slowest = nullptr;
    for (const auto& test : result.tests) {
        if (!test.is_case && expectation.covers(test.name) && (slowest == nullptr || test.cpu > slowest->cpu))
            slowest = &test;
    }
    return slowest;
}

void infer_time_limit(Engine& engine, PreparedProblem& prepared) {
    Problem& problem = prepared.problem;
    std::vector<Submission> submissions;
    std::vector<const Example*> examples;
    for (const auto& example : problem.examples) {
        if (std::ranges::none_of(example.expectations, &Expectation::bounds_time_from_below)) continue;
        examples.push_back(&example);
        submissions.push_back(example_submission(engine, prepared, example));
    }
    const Duration fallback = std::exchange(problem.limits.time, std::chrono::seconds(30));
    const auto results =
        judge_submissions(engine, submissions, {.stage = "Timing the solutions of " + problem.id});
    check_interrupt();
    if (engine.is_out_of_time()) return;

    std::optional<Duration> slowest;
    for (std::size_t index = 0; index < results.size(); ++index) {
        const double allowance = in_seconds(results[index].limits.time) / in_seconds(problem.limits.time);
        for (const auto& expectation : examples[index]->expectations) {
            const TestResult* test = slowest_test(results[index], expectation);
            if (!expectation.bounds_time_from_below || test == nullptr) continue;
            if (test->verdict == Verdict::TLE) {
                throw JudgeError(fmt::format("cannot infer a time limit for {}: {} does not finish a test{}",
                                             problem.id, examples[index]->name,
                                             log::unless_secret(test->name)));
            }
            slowest = std::max(slowest.value_or(Duration{}), scaled(test->cpu, 1 / allowance));
        }
    }
    if (!slowest) {
        problem.limits.time = fallback;
        log::note(fmt::format("{} has no time limit, and no accepted submission to infer one from; using {}",
                              problem.id, describe(fallback)));
        return;
    }
    const Duration step = problem.timing.resolution;
    const Duration needed = std::max(scaled(*slowest, problem.timing.accepted_margin), Duration(1));
    problem.limits.time = step * ((needed + step - Duration(1)) / step);
    log::note(fmt::format("{}: time limit {}, inferred from the slowest accepted run ({}) times {}",
                          problem.id, describe(problem.limits.time), describe(*slowest),
                          problem.timing.accepted_margin));
}

}  // namespace judge
