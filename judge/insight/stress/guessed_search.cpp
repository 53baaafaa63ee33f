#include "insight/stress/guessed_search.hpp"

#include <algorithm>

#include "base/interrupt.hpp"
#include "base/text.hpp"
#include "problems/inputs/validation.hpp"

namespace judge {
namespace {

/// The position of the safest guess that an input fits.
std::size_t safest_stage_of(const std::string& input, const FormatGuesses& guesses) {
    const auto fits = [&](const InputFormat& format) { return !objection_to(input, format); };
    return static_cast<std::size_t>(std::ranges::find_if(guesses.stages, fits) - guesses.stages.begin());
}

bool is_far(std::size_t stage, const FormatGuesses& guesses) {
    return guesses.goes_far && stage + 1 == guesses.stages.size();
}

std::string guess_behind(const std::string& input, const FormatGuesses& guesses) {
    const std::size_t stage = safest_stage_of(input, guesses);
    if (stage == 0)
        return std::string("It keeps every rule that was found in the tests") +
               (guesses.understood.empty() ? "" : " and the statement") +
               ". See that the problem has no other.";
    const std::size_t safer = is_far(stage, guesses) ? guesses.usual : stage - 1;
    return std::string(is_far(stage, guesses) ? "It goes far beyond the samples" : "No test is like it") +
           ", at " + objection_to(input, guesses.stages[safer]).value_or("") +
           ". See that the problem allows that.";
}

void add_reach(const StressResult& stage, StressResult& whole) {
    whole.runs += stage.runs;
    whole.search_time += stage.search_time;
    whole.distinct_inputs += stage.distinct_inputs;
    whole.smallest_input = std::min(whole.smallest_input, stage.smallest_input);
    whole.largest_input = std::max(whole.largest_input, stage.largest_input);
    whole.most_values = std::max(whole.most_values, stage.most_values);
    if (stage.slowest.cpu > whole.slowest.cpu) whole.slowest = stage.slowest;
    if (whole.dropped == 0) whole.why_dropped = stage.why_dropped;
    whole.dropped += stage.dropped;
    whole.reference_was_slow |= stage.reference_was_slow;
    whole.ran_out_of_inputs = stage.ran_out_of_inputs;
    whole.answer_source = stage.answer_source;
}

SearchOptions options_for_stage(SearchOptions options, const FormatGuesses& guesses, std::size_t stage,
                                const StressResult& so_far) {
    using namespace std::chrono_literals;
    const std::size_t stages = guesses.stages.size();
    options.needs_usable_input = false;
    if (options.runs != SIZE_MAX) options.runs = (options.runs + stages - 1 - stage) / stages;
    if (options.time)
        options.time = scaled(std::max(*options.time - so_far.search_time, Duration()),
                              1.0 / static_cast<double>(stages - stage));
    if (!so_far.counterexample) return options;
    options.runs = std::min<std::size_t>(options.runs, 200);
    if (options.time) options.time = std::min<Duration>(*options.time, 1s);
    options.shrink_time = 2s;
    options.on_failure = [](const Counterexample&) {};
    options.is_excluded = [&guesses, stage](const std::string& input) {
        return safest_stage_of(input, guesses) < stage;
    };
    return options;
}

}  // namespace

Problem with_guessed_format(Problem problem, const FormatGuesses& guesses, std::size_t stage) {
    problem.format = std::make_shared<const InputFormat>(guesses.stages.at(stage));
    problem.format_is_inferred = true;
    return problem;
}

StressResult search_guesses(Engine& engine, const Problem& problem, const FormatGuesses& guesses,
                            const Program& program, const SearchOptions& options) {
    constexpr std::size_t most_further = 2;
    StressResult result;
    for (std::size_t stage = 0; stage < guesses.stages.size() && result.candidates.size() < most_further;
         ++stage) {
        const SearchOptions own = options_for_stage(options, guesses, stage, result);
        if (own.runs == 0) break;
        Oracle oracle(engine, with_guessed_format(problem, guesses, stage));
        StressResult found;
        try {
            found = search(engine.pool(), oracle, program, own);
        } catch (const Interrupted&) {
            if (!result.counterexample) throw;
            break;
        }
        if (!result.counterexample) add_reach(found, result);
        result.went_far |= is_far(stage, guesses);
        if (!found.counterexample) continue;
        if (found.counterexample->limits_are_inferred)
            found.counterexample->guess = guess_behind(found.counterexample->input, guesses);
        if (is_far(safest_stage_of(found.counterexample->input, guesses), guesses) && oracle.guesses_limits())
            result.beyond_samples = found.counterexample;
        if (result.counterexample) {
            result.candidates.push_back(*found.counterexample);
            continue;
        }
        result.counterexample = found.counterexample;
        result.format = guesses.stages[stage].text;
        result.runs_to_repeat = found.runs_to_repeat * guesses.stages.size();
        if (!oracle.guesses_limits() || was_interrupted()) break;
    }
    if (result.runs == 0 && result.dropped > 0)
        throw JudgeError("none of " + plural(result.dropped, "generated input") +
                         " could be used, so the format is probably wrong. With the first, " +
                         result.why_dropped);
    return result;
}

}  // namespace judge
