#include "insight/stress/search.hpp"

#include <algorithm>
#include <cmath>
#include <unordered_set>

#include "base/text.hpp"
#include "insight/stress/minimise.hpp"

namespace judge {
namespace {

class Search {
public:
    Search(Workers workers, Oracle& oracle, const Program& program, const SearchOptions& options)
        : trials_(std::move(workers), oracle, program, options), oracle_(oracle), options_(options) {}

    StressResult run() {
        result_.answer_source = oracle_.answer_source();
        std::size_t next_climb = options_.is_thorough && oracle_.can_make_large_inputs() ? 40 : SIZE_MAX;
        while (goes_on()) {
            if (trials_.next_run() < next_climb) {
                try_usual_inputs();
            } else {
                try_large_inputs();
                next_climb = trials_.next_run() * 8;
            }
        }
        result_.runs_to_repeat = trials_.next_run();
        result_.search_time = since(started_);
        result_.distinct_inputs = tried_.size();
        if (failure_) {
            options_.on_failure(failure_->found);
            result_.counterexample = minimise(trials_, sizes_, *failure_, least_cpu_);
        } else if (options_.known_failure) {
            result_.counterexample = shrink_known_failure(*options_.known_failure);
        } else {
            check_inputs_were_useful();
        }
        return result_;
    }

private:
    [[nodiscard]] bool is_out_of_time() const { return options_.time && since(started_) > *options_.time; }

    /// The first batch is always made, so that a short time never passes for a search.
    [[nodiscard]] bool goes_on() const {
        const bool is_hopeless = result_.runs == 0 && result_.dropped >= 500;
        return trials_.next_run() == 0 || (!failure_ && trials_.next_run() < options_.runs &&
                                           !is_out_of_time() && !result_.ran_out_of_inputs && !is_hopeless);
    }

    void try_usual_inputs() {
        // Batches grow while they stay small in memory, and small beside what has been tried.
        const std::size_t batch =
            last_size_ < Bytes::kib(64) ? std::clamp<std::size_t>(trials_.next_run() / 2, 16, 256) : 8;
        std::vector<InputScale> scales(trials_.next_run() == 0 ? 8 : batch);
        for (std::size_t index = 0; index < scales.size(); ++index)
            scales[index] = sizes_.usual(trials_.turn_after(index));
        try_inputs(scales);
    }

    /// Ends where the inputs stop growing, or cannot be judged.
    void try_large_inputs() {
        Bytes reached;
        for (const InputScale scale : sizes_.large()) {
            const std::size_t runs_before = result_.runs;
            if (!goes_on() || !try_inputs(std::vector(4, scale))) break;
            if (result_.runs == runs_before || last_size_ < reached + Bytes::of(reached.size() / 5)) break;
            reached = last_size_;
        }
        last_size_ = {};
    }

    /// Returns false if the reference was too slow for one.
    bool try_inputs(std::vector<InputScale> scales) {
        scales.resize(std::min(scales.size(), options_.runs - trials_.next_run()));
        const bool is_first = trials_.next_run() == 0;
        auto inputs = trials_.generate(scales, [&] { return !is_first && is_out_of_time(); });
        if (inputs.empty()) return true;
        last_size_ = Bytes::of(inputs.back().text.size());
        if (is_first) first_input_ = inputs[0];
        leave_out_repeats(inputs);
        const auto ends_batch = [](const GeneratedInput& input, const InputTrial& trial) {
            using enum InputTrial::Outcome;
            return trial.outcome == Failed || trial.outcome == ReferenceTooSlow ||
                   (trial.outcome == Unusable && !input.is_tentative());
        };
        auto trials =
            trials_.run_until(inputs, trials_.time_limit(), ends_batch, [&] { return is_out_of_time(); });
        const bool was_quick =
            trials.empty() || trials.back().outcome != InputTrial::Outcome::ReferenceTooSlow;
        for (std::size_t index = 0; index < trials.size(); ++index)
            record(inputs[index], std::move(trials[index]));
        options_.progress({"Inputs tried", result_.runs, options_.runs == SIZE_MAX ? 0 : options_.runs});
        return was_quick;
    }

    /// A format favours small inputs, and so makes the same ones often.
    void leave_out_repeats(std::vector<GeneratedInput>& inputs) {
        if (!oracle_.problem().stress_generators.empty()) return;
        const std::size_t repeats = std::erase_if(inputs, [&](const GeneratedInput& input) {
            return input.fault.empty() && !made_.insert(std::hash<std::string>()(input.text)).second;
        });
        repeats_in_a_row_ = inputs.empty() ? repeats_in_a_row_ + repeats : 0;
        result_.ran_out_of_inputs = repeats_in_a_row_ > 10'000;
    }

    void record(const GeneratedInput& input, InputTrial trial) {
        using enum InputTrial::Outcome;
        if (trial.outcome == NotRun) return;
        if (trial.outcome == Unusable || trial.outcome == ReferenceTooSlow) {
            record_dropped(input, trial);
            return;
        }
        count_run(result_, input.text, trial.cpu);
        tried_.insert(std::hash<std::string>()(input.text));
        const Bytes size = Bytes::of(input.text.size());
        result_.smallest_input = std::min(result_.smallest_input, size);
        if (trial.outcome == Passed) {
            least_cpu_ = std::min(least_cpu_.value_or(trial.cpu), trial.cpu);
            return;
        }
        trial.found.origin = input.call.text();
        trial.found.first_size = size;
        failure_ = {input, std::move(trial.found)};
    }

    void record_dropped(const GeneratedInput& input, const InputTrial& trial) {
        const bool was_slow = trial.outcome == InputTrial::Outcome::ReferenceTooSlow;
        if (!was_slow && !input.is_tentative()) {
            throw JudgeError("on the input from the generator " + input.origin() + ", " +
                             trial.found.message + "\nThe input:\n" + clip(input.text, 500));
        }
        if (result_.dropped++ == 0) result_.why_dropped = trial.found.message;
        result_.reference_was_slow |= was_slow;
        if (was_slow) sizes_.note_too_slow(input.scale);
    }

    Counterexample shrink_known_failure(const Failure& known) {
        if (oracle_.can_validate() && Bytes::of(known.input.text.size()) <= Bytes::mib(1)) {
            Counterexample shrunk = minimise(trials_, sizes_, known, least_cpu_);
            const bool is_much_smaller = shrunk.input.size() * 4 <= known.found.input.size() * 3;
            if (is_much_smaller &&
                (shrunk.confirmed || shrunk.shrinking == Counterexample::Shrinking::Stopped))
                return shrunk;
        }
        return known.found;
    }

    void check_inputs_were_useful() {
        if (result_.runs == 0 && result_.dropped > 0 && options_.needs_usable_input)
            throw JudgeError("none of " + plural(result_.dropped, "generated input") +
                             " could be used. With the first, " + result_.why_dropped);
        if (!options_.is_thorough || oracle_.problem().stress_generators.empty()) return;
        result_.repeats_inputs = result_.runs >= 8 && result_.distinct_inputs * 4 <= result_.runs;
        trials_.on_one_worker([&](Runner& runner) {
            result_.generator_is_unsteady = !oracle_.is_repeatable(runner, first_input_);
        });
    }

    Trials trials_;
    Oracle& oracle_;
    const SearchOptions& options_;
    Clock::time_point started_ = Clock::now();
    SizeSchedule sizes_;
    StressResult result_;
    std::optional<Failure> failure_;
    GeneratedInput first_input_;
    /// Of the largest input in the latest batch.
    Bytes last_size_;
    std::optional<Duration> least_cpu_;
    /// Hashes of inputs.
    std::unordered_set<std::size_t> made_;
    std::unordered_set<std::size_t> tried_;
    std::size_t repeats_in_a_row_ = 0;
};

}  // namespace

InputScale SizeSchedule::usual(std::size_t run) const {
    return small(run, ceiling_);
}

InputScale SizeSchedule::small(std::size_t run, std::int64_t most) const {
    const auto grown = static_cast<std::int64_t>(std::sqrt(run % 10'000));
    return {.size = 1 + (grown % std::min(most, ceiling_)), .has_small_values = has_small_values_};
}

std::vector<InputScale> SizeSchedule::large() const {
    std::vector<InputScale> scales;
    for (const std::int64_t size : {30, 100, 300, 1000, 3000, 10'000, 30'000, 100'000, 300'000, 1'000'000}) {
        if (size <= ceiling_)
            scales.push_back({.size = size, .fills_up = true, .has_small_values = has_small_values_});
    }
    return scales;
}

void SizeSchedule::note_too_slow(InputScale scale) {
    constexpr std::int64_t tiny = 8;
    if (scale.size <= tiny && !has_small_values_) {
        has_small_values_ = true;
        return;
    }
    ceiling_ = std::min(ceiling_, std::max<std::int64_t>(2, scale.size / 2));
}

StressResult search(Pool& pool, Oracle& oracle, const Program& program, const SearchOptions& options) {
    return Search([&](std::size_t count, const Work& work) { pool.for_each(count, work); }, oracle, program,
                  options)
        .run();
}

StressResult search(Runner& runner, Oracle& oracle, const Program& program, const SearchOptions& options) {
    const auto in_turn = [&](std::size_t count, const Work& work) {
        for (std::size_t index = 0; index < count; ++index) work(runner, index);
    };
    return Search(in_turn, oracle, program, options).run();
}

}  // namespace judge
