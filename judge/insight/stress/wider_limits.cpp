#include "insight/stress/wider_limits.hpp"

#include <algorithm>

#include "insight/stress/own_tests.hpp"
#include "problems/inputs/validation.hpp"

namespace judge {

std::optional<Problem> with_wider_limits(Problem problem, const std::vector<PreparedTest>& tests) {
    if (!problem.format_is_inferred) return std::nullopt;
    const auto near = std::exchange(problem.format, nullptr);
    if (!infer_missing_format(problem, tests, InferredLimits::Far) || problem.format->text == near->text)
        return std::nullopt;
    return problem;
}

void search_wider(Engine& engine, const Problem& near, const Problem& wider, const Program& program,
                  SearchOptions options, StressResult& result) {
    Oracle oracle(engine, wider);
    options.on_failure = [](const Counterexample&) {};
    options.shrink_time = std::chrono::seconds(3);
    options.needs_usable_input = false;
    options.is_excluded = [&](const std::string& input) { return !objection_to(input, *near.format); };
    StressResult far = search(engine.pool(), oracle, program, options);
    result.wider_format = wider.format->text;
    result.search_time += far.search_time;
    result.runs_to_repeat = far.runs_to_repeat;
    if (far.counterexample) {
        (oracle.guesses_limits() ? result.beyond_samples : result.counterexample) =
            std::move(far.counterexample);
        return;
    }
    result.runs += far.runs;
    result.distinct_inputs += far.distinct_inputs;
    result.largest_input = std::max(result.largest_input, far.largest_input);
    result.most_values = std::max(result.most_values, far.most_values);
    if (far.slowest.cpu > result.slowest.cpu) result.slowest = far.slowest;
    if (result.dropped == 0) result.why_dropped = far.why_dropped;
    result.dropped += far.dropped;
    result.reference_was_slow |= far.reference_was_slow;
}

}  // namespace judge
