#pragma once

#include "base/names.hpp"
#include "model/result.hpp"

namespace judge {

/// Who says what is right on a generated input.
enum class AnswerSource : std::uint8_t {
    Reference,
    /// Accepted programs that agree.
    Agreement,
    /// Nobody, so only a crash or a broken limit is a failure.
    Nobody,
    Interactor,
};
inline const NameTable<AnswerSource> answer_source_names{{"reference", AnswerSource::Reference},
                                                         {"agreement", AnswerSource::Agreement},
                                                         {"nobody", AnswerSource::Nobody},
                                                         {"interactor", AnswerSource::Interactor}};

/// A valid input on which a program fails.
struct Counterexample {
    enum class Shrinking : std::uint8_t {
        /// No edit that was tried leaves a smaller failure.
        Complete,
        OutOfBudget,
        /// By an interrupt, so the input was not run a last time.
        Stopped,
        /// Only whole inputs from the generator were tried.
        NeedsValidator,
        /// The failure is of a limit, where shrinking would only find its noisy edge.
        NotForLimits,
        /// It is a test of the problem's own, and no smaller failure was found.
        OwnTest,
    };

    Verdict verdict = Verdict::WA;
    std::string input;
    std::string answer;
    std::string output;
    std::string errors;
    std::string message;
    std::optional<Difference> difference;
    /// The generator call that shrinking started from, and the size of its input.
    std::string origin;
    Bytes first_size;
    Shrinking shrinking = Shrinking::Complete;
    /// False if the program passed when it was run on this input again.
    bool confirmed = false;
    /// As in TestResult.
    std::optional<std::string> team_message;
    /// Whether only a guess from the tests says that the input is valid.
    bool limits_are_inferred = false;
    AnswerSource answer_source = AnswerSource::Reference;
    /// Whether only the build with sanitizers fails.
    bool needs_sanitizers = false;
    /// Whether `origin` names a test of the problem's own, and no generator call.
    bool is_from_own_test = false;

    /// The failure that shrinking started from, if that was another.
    std::string first_input;
    std::string first_answer;
    /// Which guess about the input to check, in a sentence. Only `judge stress` says.
    std::string guess;

    /// What a reader must know before trusting it, in whole sentences, or empty.
    [[nodiscard]] std::string caveat() const;
};

struct TimedInput {
    std::string text;
    Duration cpu{};
};

struct StressResult {
    std::size_t runs = 0;
    /// With the same seed, this many runs lead to the same counterexample.
    std::size_t runs_to_repeat = 0;
    Duration search_time{};
    Bytes smallest_input = Bytes::gib(1);
    std::optional<Counterexample> counterexample;
    /// Where the format is a guess: further inputs on which it fails, each under a bolder guess.
    std::vector<Counterexample> candidates;
    std::vector<Hint> hints;
    /// The format that made the counterexample, where several were tried.
    std::string format;
    /// Whether it fails a test of the problem's own, so that no guess is needed to call it wrong.
    bool fails_own_test = false;

    /// How far the search got, which is what an "OK" is worth.
    std::size_t own_tests_passed = 0;
    std::size_t distinct_inputs = 0;
    Bytes largest_input;
    /// The most numbers and words in one input.
    std::size_t most_values = 0;
    TimedInput slowest;
    AnswerSource answer_source = AnswerSource::Reference;
    /// Inputs that could not be judged, and what was wrong with the first.
    std::size_t dropped = 0;
    std::string why_dropped;
    /// Whether inputs were kept small for the reference's sake.
    bool reference_was_slow = false;
    /// Whether the search ended because the format gave nothing new.
    bool ran_out_of_inputs = false;
    bool repeats_inputs = false;
    /// Whether the generator gave two inputs for one seed.
    bool generator_is_unsteady = false;
    /// Whether limits far beyond the samples were tried too, and what fails only there.
    bool went_far = false;
    std::optional<Counterexample> beyond_samples;
};

/// A program that passes the tests, though it has a planted mistake or is under suspicion.
struct Survivor {
    std::string file;
    /// Of a planted mistake, and else 0.
    int line = 0;
    std::string change;
    std::string source_line;
    std::optional<Counterexample> counterexample;
    /// Whether the problem says that it must fail.
    bool is_known_wrong = false;
};

struct MutationResult {
    std::string problem;
    std::size_t killed = 0;
    std::size_t not_compiled = 0;
    std::size_t same_binary = 0;
    /// False if the problem has no generator to search with.
    bool searched = false;
    std::vector<Survivor> survived;
};

}  // namespace judge
