#include "insight/stress/trials.hpp"

#include <algorithm>

#include "engine/sanitizers.hpp"
#include "engine/test_run.hpp"
#include "insight/stress/text_shrinker.hpp"

namespace judge {

bool count_run(StressResult& result, const std::string& input, Duration cpu) {
    ++result.runs;
    result.largest_input = std::max(result.largest_input, Bytes::of(input.size()));
    result.most_values = std::max(result.most_values, count_values(input));
    if (cpu < result.slowest.cpu) return false;
    result.slowest = {input, cpu};
    return true;
}

Trials::Trials(Workers workers, Oracle& oracle, const Program& program, const SearchOptions& options)
    : workers_(std::move(workers)),
      oracle_(oracle),
      program_(program),
      options_(options),
      limits_(oracle.problem().limits_for(program.toolchain->language)) {}

std::size_t Trials::turn_after(std::size_t more) const {
    return (next_run_ + more) / std::max<std::size_t>(1, oracle_.problem().stress_generators.size());
}

void Trials::on_one_worker(const std::function<void(Runner&)>& work) const {
    workers_(1, [&](Runner& runner, std::size_t) { work(runner); });
}

void Trials::side_by_side(const std::function<void(Runner&)>& work,
                          const std::function<void(Runner&)>& other) const {
    workers_(2, [&](Runner& runner, std::size_t index) { (index == 0 ? work : other)(runner); });
}

std::vector<GeneratedInput> Trials::generate(const std::vector<InputScale>& scales,
                                             const std::function<bool()>& stop) {
    const std::size_t count = scales.size();
    const std::size_t part = scales.at(0).fills_up ? 1 : std::clamp<std::size_t>(count / 8, 4, 32);
    std::vector<std::vector<GeneratedInput>> parts((count + part - 1) / part);
    workers_(parts.size(), [&](Runner& runner, std::size_t index) {
        const auto begin = scales.begin() + static_cast<std::ptrdiff_t>(index * part);
        const auto end = scales.begin() + static_cast<std::ptrdiff_t>(std::min(count, (index + 1) * part));
        parts[index] =
            oracle_.generate(runner, options_.seed, next_run_ + (index * part), {begin, end}, stop);
    });
    next_run_ += count;
    std::vector<GeneratedInput> inputs;
    for (auto& some : parts) std::ranges::move(some, std::back_inserter(inputs));
    if (inputs.size() < count) return {};
    std::ranges::stable_sort(inputs, is_smaller_input, &GeneratedInput::text);
    return inputs;
}

InputTrial Trials::judge(Runner& runner, const Program& program, const GeneratedInput& input,
                         const Solution& solution, const Limits& limits) const {
    using enum InputTrial::Outcome;
    if (!solution.fault.empty())
        return {.outcome = solution.was_slow ? ReferenceTooSlow : Unusable,
                .found = {.message = solution.fault}};
    const Rules rules{.checker = oracle_.checker(), .limits = limits, .trusts_answer = true};
    const TestRun run = run_test(runner, program, oracle_.test_of(input.text, solution.answer), rules);
    const TestResult& result = run.result;
    if (result.verdict == Verdict::AC) return {.outcome = Passed, .cpu = result.cpu};
    return {.outcome = result.verdict == Verdict::JE ? Unusable : Failed,
            .cpu = result.cpu,
            .found = {.verdict = result.verdict,
                      .input = input.text,
                      .answer = solution.answer,
                      .output = rules.checker.interactor ? result.evidence->transcript
                                                         : run.outcome.output.start(Bytes::mib(1)),
                      .errors = result.evidence->errors,
                      .message = result.message,
                      .difference = result.evidence->difference,
                      .team_message = result.team_message,
                      .limits_are_inferred = oracle_.guesses_limits(),
                      .answer_source = oracle_.answer_source()}};
}

InputTrial Trials::run(Runner& runner, const GeneratedInput& input, Duration time_limit) const {
    if (options_.is_excluded(input.text)) return {};
    InputTrial trial = compare(runner, input, time_limit);
    if (trial.outcome == InputTrial::Outcome::Passed || input.validity != GeneratedInput::Validity::Likely)
        return trial;
    const std::string objection = oracle_.objection_to(runner, input);
    return objection.empty()
               ? trial
               : InputTrial{.outcome = InputTrial::Outcome::Unusable, .found = {.message = objection}};
}

InputTrial Trials::compare(Runner& runner, const GeneratedInput& input, Duration time_limit) const {
    Limits limits = limits_;
    limits.time = time_limit;
    const Solution likely = oracle_.solve(runner, input);
    InputTrial trial = judge(runner, program_, input, likely, limits);
    if (trial.outcome == InputTrial::Outcome::Failed) {
        const Solution certain = oracle_.solve_for_certain(runner, input);
        if (!certain.fault.empty() || certain.answer != likely.answer)
            trial = judge(runner, program_, input, certain, limits);
    }
    if (trial.outcome != InputTrial::Outcome::Passed || !options_.sanitized) return trial;
    // That build is slower, so only a crash counts.
    InputTrial checked =
        judge(runner, *options_.sanitized, input, likely, with_room_for_sanitizers(limits, Watch::Faults));
    if (checked.outcome != InputTrial::Outcome::Failed || checked.found.verdict != Verdict::RTE) return trial;
    checked.found.needs_sanitizers = true;
    checked.found.message = "a sanitizer stopped it; the usual build runs on, but only by luck";
    return checked;
}

std::vector<InputTrial> Trials::run_until(
    const std::vector<GeneratedInput>& inputs, Duration time_limit,
    const std::function<bool(const GeneratedInput&, const InputTrial&)>& ends,
    const std::function<bool()>& stop) const {
    std::vector<InputTrial> trials(inputs.size());
    std::mutex mutex;
    std::atomic<std::size_t> last = SIZE_MAX;
    workers_(inputs.size(), [&](Runner& runner, std::size_t index) {
        if (index > last || (index > 0 && stop())) return;
        trials[index] = run(runner, inputs[index], time_limit);
        const std::scoped_lock lock(mutex);
        if (index < last && ends(inputs[index], trials[index])) last = index;
    });
    if (last != SIZE_MAX) trials.resize(last + 1);
    return trials;
}

}  // namespace judge
