#pragma once

#include "insight/stress/oracle.hpp"

namespace judge {

/// An input that a program fails on.
struct Failure {
    GeneratedInput input;
    Counterexample found;
};

struct SearchOptions {
    std::uint64_t seed = 1;
    std::size_t runs = SIZE_MAX;
    std::optional<Duration> time;
    /// Whether to try inputs as large as the problem allows too, and to check that the generator heeds its
    /// seed.
    bool is_thorough = false;
    /// Whether it is an error if every input is dropped.
    bool needs_usable_input = true;
    /// The program built with sanitizers, to be run where the program itself passes. May be null.
    std::shared_ptr<const Program> sanitized;
    /// Reported if the search finds none of its own.
    std::optional<Failure> known_failure;
    /// Shrinking stops after this many edits, or this long.
    std::size_t shrink_edits = 5000;
    std::optional<Duration> shrink_time;
    /// Whether an input must not be reported.
    std::function<bool(const std::string&)> is_excluded = [](const std::string&) { return false; };
    /// Whether an interrupt during shrinking returns the failure as far as it got, in place of throwing.
    bool survives_interrupt = false;
    ProgressSink progress = [](const Progress&) {};
    /// Gets the first failure before it is shrunk.
    std::function<void(const Counterexample&)> on_failure = [](const Counterexample&) {};
    /// Work for a second core, since shrinking needs only one. It may be called several times.
    std::function<void(Runner&)> while_shrinking = [](Runner&) {};
};

/// What came of one input.
struct InputTrial {
    enum class Outcome : std::uint8_t {
        NotRun,
        Passed,
        Failed,
        /// It is invalid, or has no answer. `found.message` says why.
        Unusable,
        ReferenceTooSlow,
    };

    Outcome outcome = Outcome::NotRun;
    Duration cpu{};
    Counterexample found;
};

/// Counts an input that was judged into `result`. Returns whether it is the slowest so far.
bool count_run(StressResult& result, const std::string& input, Duration cpu);

using Work = std::function<void(Runner&, std::size_t)>;
/// Runs work for each index below a count, starting them in order.
using Workers = std::function<void(std::size_t, const Work&)>;

/// Makes inputs and runs one program on them, a batch at a time. Batches do not depend on the number of
/// workers, so neither does the failure that comes first.
class Trials {
public:
    Trials(Workers workers, Oracle& oracle, const Program& program, const SearchOptions& options);

    [[nodiscard]] Oracle& oracle() const { return oracle_; }
    [[nodiscard]] const SearchOptions& options() const { return options_; }
    [[nodiscard]] Duration time_limit() const { return limits_.time; }
    [[nodiscard]] std::size_t next_run() const { return next_run_; }
    /// How many runs each generator will have had after `more` further ones.
    [[nodiscard]] std::size_t turn_after(std::size_t more) const;
    void on_one_worker(const std::function<void(Runner&)>& work) const;
    void side_by_side(const std::function<void(Runner&)>& work,
                      const std::function<void(Runner&)>& other) const;

    /// One input for each scale, smallest first. None if `stop()` among them.
    std::vector<GeneratedInput> generate(const std::vector<InputScale>& scales,
                                         const std::function<bool()>& stop);
    [[nodiscard]] InputTrial run(Runner& runner, const GeneratedInput& input, Duration time_limit) const;
    /// The trials up to and with the first that `ends` the batch. The first input is run even if `stop()`.
    std::vector<InputTrial> run_until(
        const std::vector<GeneratedInput>& inputs, Duration time_limit,
        const std::function<bool(const GeneratedInput&, const InputTrial&)>& ends,
        const std::function<bool()>& stop) const;

private:
    InputTrial compare(Runner& runner, const GeneratedInput& input, Duration time_limit) const;

    InputTrial judge(Runner& runner, const Program& program, const GeneratedInput& input,
                     const Solution& solution, const Limits& limits) const;

    Workers workers_;
    Oracle& oracle_;
    const Program& program_;
    const SearchOptions& options_;
    Limits limits_;
    std::size_t next_run_ = 0;
};

}  // namespace judge
