#include "insight/stress/slowest.hpp"

#include <algorithm>
#include <unordered_set>

#include "insight/stress/search.hpp"
#include "insight/stress/trials.hpp"

namespace judge {
namespace {

class Climb {
public:
    Climb(Pool& pool, Oracle& oracle, const Program& program, const SearchOptions& options)
        : trials_([&pool](std::size_t count, const Work& work) { pool.for_each(count, work); }, oracle,
                  program, options),
          options_(options),
          random_(options.seed) {}

    StressResult run() {
        const bool goes_large = trials_.oracle().can_make_large_inputs();
        for (const InputScale scale : SizeSchedule().large()) {
            if (!goes_on() || (!goes_large && scale.size > 100)) break;
            const std::size_t reached = result_.most_values;
            const Bytes bytes_reached = result_.largest_input;
            try_inputs(trials_.generate(std::vector(2, scale), [] { return false; }));
            const bool has_grown = result_.most_values > reached || result_.largest_input > bytes_reached * 2;
            if (!has_grown && result_.runs > 0) break;
            scale_ = scale;
        }
        for (std::size_t round = 0; goes_on(); ++round)
            try_inputs(slowest_.tape && round % 3 != 2
                           ? edits_of_slowest()
                           : trials_.generate(std::vector(4, scale_), [&] { return !goes_on(); }));
        if (result_.runs == 0) throw JudgeError("no generated input could be used: " + result_.why_dropped);
        // The largest of many timings is too large, so the last word has a run of its own.
        if (!result_.counterexample)
            trials_.on_one_worker([&](Runner& runner) {
                result_.slowest.cpu = trials_.run(runner, slowest_, trials_.time_limit()).cpu;
            });
        result_.answer_source = trials_.oracle().answer_source();
        result_.distinct_inputs = tried_.size();
        result_.runs_to_repeat = attempts_;
        result_.search_time = since(started_);
        return result_;
    }

private:
    [[nodiscard]] bool goes_on() const {
        const bool is_out_of_time = attempts_ > 0 && options_.time && since(started_) > *options_.time;
        return !result_.counterexample && attempts_ < options_.runs && !is_out_of_time;
    }

    std::vector<GeneratedInput> edits_of_slowest() {
        std::vector<GeneratedInput> edits;
        trials_.on_one_worker([&](Runner& runner) {
            for (int count = 0; count < 4; ++count) {
                if (auto made = trials_.oracle().replay(
                        runner, slowest_, mutated_choices(slowest_.tape->choices, turn_++, random_)))
                    edits.push_back(*std::move(made));
            }
        });
        return edits;
    }

    void try_inputs(const std::vector<GeneratedInput>& inputs) {
        using enum InputTrial::Outcome;
        attempts_ += std::max<std::size_t>(1, inputs.size());
        const auto trials = trials_.run_until(
            inputs, trials_.time_limit(),
            [](const GeneratedInput&, const InputTrial& trial) { return trial.outcome == Failed; },
            [] { return false; });
        for (std::size_t index = 0; index < trials.size(); ++index) {
            if (trials[index].outcome == Passed || trials[index].outcome == Failed) {
                record(inputs[index], trials[index]);
            } else if (result_.dropped++ == 0) {
                result_.why_dropped = trials[index].found.message;
            }
        }
        options_.progress({"Slowest so far, in ms",
                           static_cast<std::size_t>(result_.slowest.cpu / std::chrono::milliseconds(1)), 0});
    }

    void record(const GeneratedInput& input, const InputTrial& trial) {
        tried_.insert(std::hash<std::string>()(input.text));
        if (count_run(result_, input.text, trial.cpu)) slowest_ = input;
        if (trial.outcome != InputTrial::Outcome::Failed) return;
        Counterexample& found = result_.counterexample.emplace(trial.found);
        found.origin = input.call.text();
        found.first_size = Bytes::of(input.text.size());
        found.shrinking = Counterexample::Shrinking::NotForLimits;
        trials_.on_one_worker([&](Runner& runner) {
            found.confirmed =
                trials_.run(runner, input, trials_.time_limit()).outcome == InputTrial::Outcome::Failed;
        });
    }

    Trials trials_;
    const SearchOptions& options_;
    std::mt19937_64 random_;
    Clock::time_point started_ = Clock::now();
    /// The smallest scale that gave the largest input.
    InputScale scale_{.size = 30, .fills_up = true};
    GeneratedInput slowest_;
    StressResult result_;
    std::size_t attempts_ = 0;
    std::size_t turn_ = 0;
    std::unordered_set<std::size_t> tried_;
};

}  // namespace

Choices mutated_choices(Choices choices, std::size_t turn, std::mt19937_64& random) {
    if (choices.empty()) return choices;
    // The first few choices are counts, and the data that follows is best edited as a whole.
    const bool takes_the_rest = turn < 4 || random() % 2 == 0;
    const std::size_t start = random() % (takes_the_rest ? 5 : choices.size());
    const std::size_t first = std::min(turn < 4 ? 3 : start, choices.size() - 1);
    const std::size_t left = choices.size() - first;
    const auto begin = choices.begin() + static_cast<std::ptrdiff_t>(first);
    const auto end = begin + static_cast<std::ptrdiff_t>(
                                 takes_the_rest ? left : 1 + ((random() % left) >> (random() % 8)));
    const std::uint64_t last = *(end - 1);
    switch (turn % 6) {
        case 0: std::sort(begin, end); break;
        case 1: std::sort(begin, end, std::greater()); break;
        case 2: std::fill(begin, end, last); break;
        case 3: std::fill(begin, end, 0); break;
        case 4: std::fill(begin, end, UINT64_MAX); break;
        default: std::generate(begin, end, [&] { return random() % (std::max(last, last + 1)); });
    }
    return choices;
}

StressResult search_slowest(Pool& pool, Oracle& oracle, const Program& program,
                            const SearchOptions& options) {
    return Climb(pool, oracle, program, options).run();
}

}  // namespace judge
