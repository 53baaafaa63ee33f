#include "insight/stress/minimise.hpp"

#include <algorithm>

#include "base/log.hpp"
#include "base/text.hpp"
#include "insight/stress/tape_shrinker.hpp"
#include "insight/stress/text_shrinker.hpp"
#include "problems/inputs/validation.hpp"

namespace judge {
namespace {

using namespace std::chrono_literals;
using Shrinking = Counterexample::Shrinking;

struct BudgetSpent : std::exception {};
struct PatienceSpent : std::exception {};

std::ptrdiff_t count_empty_lines(const std::string& text) {
    return std::ranges::count(split_lines(text), "");
}

class Minimiser {
public:
    Minimiser(Trials& trials, const SizeSchedule& sizes, Failure failure, Duration time_limit)
        : trials_(trials),
          oracle_(trials.oracle()),
          options_(trials.options()),
          sizes_(sizes),
          time_limit_(time_limit),
          start_(std::move(failure.input)),
          best_(std::move(failure.found)),
          origin_(best_.origin),
          is_from_own_test_(best_.is_from_own_test),
          first_size_(best_.first_size) {}

    Counterexample run() {
        try {
            best_.shrinking = shrink_within_budget();
        } catch (const Interrupted&) {
            if (!options_.survives_interrupt) throw;
            best_.shrinking = Shrinking::Stopped;
        }
        best_.origin = origin_;
        best_.is_from_own_test = is_from_own_test_;
        best_.first_size = first_size_;
        return best_;
    }

private:
    Shrinking shrink_within_budget() {
        try {
            const bool is_from_format = oracle_.problem().stress_generators.empty();
            if (!is_from_format) look_for_smaller(start_.tape || oracle_.can_validate() ? 128 : 256, 32);
            shrink();
            // A format's inputs cost nothing, so thousands are made to find those that are smaller still.
            while (is_from_format && look_for_smaller(16'384, 256)) shrink();
        } catch (const BudgetSpent&) {
            return Shrinking::OutOfBudget;
        }
        if (lost_patience_) return Shrinking::OutOfBudget;
        return start_.tape || oracle_.can_validate() ? Shrinking::Complete : Shrinking::NeedsValidator;
    }

    [[nodiscard]] bool is_same_failure(const InputTrial& trial) const {
        return trial.outcome == InputTrial::Outcome::Failed && trial.found.verdict == best_.verdict;
    }

    /// What a format made has been shrunk already, so smaller values alone are no news.
    [[nodiscard]] bool is_worth_trying(const GeneratedInput& input) const {
        if (!input.fault.empty() || !is_smaller_input(input.text, best_.input)) return false;
        return !input.call.program.empty() || is_longer_input(best_.input, input.text);
    }

    /// None if the generator fails, which must not cost the failure that has been found.
    std::vector<GeneratedInput> fresh_inputs(const std::vector<InputScale>& scales,
                                             const std::function<bool()>& stop) {
        try {
            return trials_.generate(scales, stop);
        } catch (const JudgeError& error) {
            log::debug(error.what());
            return {};
        }
    }

    /// Edits cannot cross the gap to a failure of another shape, but fresh small inputs can.
    bool look_for_smaller(std::size_t most_made, std::size_t batch) {
        const auto began = Clock::now();
        const auto stop = [&] { return since(began) > 2s || is_out_of_time(); };
        const std::int64_t size = std::clamp<std::int64_t>(
            std::min(start_.scale.size, static_cast<std::int64_t>(count_values(best_.input))), 5, 100);
        bool has_found = false;
        for (std::size_t made = 0;
             made < most_made && fresh_tried_ < std::min<std::size_t>(options_.shrink_edits, 600) && !stop();
             made += batch) {
            options_.progress({"Looking for a smaller input; bytes now", best_.input.size(), 0});
            std::vector<InputScale> scales(batch);
            for (std::size_t index = 0; index < batch; ++index)
                scales[index] = sizes_.small(trials_.turn_after(index), size);
            auto inputs = fresh_inputs(scales, stop);
            if (inputs.empty()) break;
            std::erase_if(inputs, [&](const GeneratedInput& input) {
                return !is_worth_trying(input) || !fresh_.insert(digest_of(input.text)).second;
            });
            auto tried = trials_.run_until(
                inputs, time_limit_,
                [&](const GeneratedInput&, const InputTrial& trial) { return is_same_failure(trial); }, stop);
            fresh_tried_ += tried.size();
            if (tried.empty() || !is_same_failure(tried.back())) continue;
            start_ = std::move(inputs[tried.size() - 1]);
            best_ = std::move(tried.back().found);
            origin_ = start_.call.text();
            is_from_own_test_ = false;
            first_size_ = Bytes::of(start_.text.size());
            has_found = true;
            if (start_.call.program.empty()) break;
        }
        return has_found;
    }

    [[nodiscard]] bool is_out_of_time() const {
        // A large input that stays large is no easier to read for a little more shrinking.
        const bool stays_large = Bytes::of(best_.input.size()) > Bytes::kib(8) && since(started_) > 8s;
        return options_.shrink_time && (stays_large || since(started_) > *options_.shrink_time);
    }

    bool still_fails(Runner& runner, const std::string& input) {
        if (input == best_.input) return true;
        const Digest digest = digest_of(input);
        if (passed_.contains(digest)) return false;
        const InputTrial trial = trials_.run(runner, {.call = start_.call, .text = input}, time_limit_);
        if (!is_same_failure(trial)) {
            passed_.insert(digest);
            return false;
        }
        if (is_longer_input(best_.input, input)) last_gain_ = Clock::now();
        best_ = trial.found;
        return true;
    }

    void spend_edit() {
        if (++edits_ > options_.shrink_edits || is_out_of_time()) throw BudgetSpent();
        options_.progress({"Shrinking; bytes left", best_.input.size(), 0});
        // With slow programs, the last edits of a tiny input take longer than they are worth.
        const bool is_tiny = start_.call.program.empty() && count_values(best_.input) <= 40;
        if (is_tiny && since(started_) > 3s && since(last_gain_) > 1s) throw PatienceSpent();
    }

    std::optional<Tape> replay(Runner& runner, const Choices& edited, const Choices& best) {
        if (is_out_of_time()) throw BudgetSpent();
        const bool is_from_format = start_.call.program.empty();
        if (!is_from_format) spend_edit();
        auto made = oracle_.replay(runner, start_, edited);
        if (!made || !is_simpler(made->tape->choices, best) || is_longer_input(made->text, best_.input))
            return std::nullopt;
        if (is_from_format && !passed_.contains(digest_of(made->text))) spend_edit();
        return still_fails(runner, made->text) ? made->tape : std::nullopt;
    }

    void edit_text(Runner& runner) {
        const auto& format = oracle_.problem().format;
        shrink_text(std::string(best_.input), [&](const std::string& input) {
            if (is_out_of_time()) throw BudgetSpent();
            // A format passes over empty lines, but programs that read by the line do not.
            if (format &&
                (objection_to(input, *format) || count_empty_lines(input) != count_empty_lines(best_.input)))
                return false;
            if (!passed_.contains(digest_of(input))) spend_edit();
            return still_fails(runner, input);
        });
    }

    void with_patience(const std::function<void()>& stage) {
        last_gain_ = Clock::now();
        try {
            stage();
        } catch (const PatienceSpent&) {
            lost_patience_ = true;
        }
    }

    void shrink() {
        const auto edit = [&](Runner& runner) {
            const TapeTrial replays = [&](const Choices& edited, const Choices& best) {
                return replay(runner, edited, best);
            };
            if (start_.tape) with_patience([&] { shrink_tape(*start_.tape, replays); });
            // After a tape too, since it cannot go below the ranges that the generator was called with.
            if (oracle_.can_validate()) with_patience([&] { edit_text(runner); });
        };
        trials_.side_by_side(edit, options_.while_shrinking);
    }

    Trials& trials_;
    Oracle& oracle_;
    const SearchOptions& options_;
    const SizeSchedule& sizes_;
    Duration time_limit_;
    /// The generated input that `best_` was shrunk from.
    GeneratedInput start_;
    Counterexample best_;
    std::string origin_;
    bool is_from_own_test_;
    Bytes first_size_;
    Clock::time_point started_ = Clock::now();
    Clock::time_point last_gain_;
    bool lost_patience_ = false;
    std::size_t edits_ = 0;
    std::size_t fresh_tried_ = 0;
    std::set<Digest> passed_;
    std::set<Digest> fresh_;
};

/// Sets whether the failure comes again, under the problem's own limits.
void confirm(Trials& trials, const GeneratorCall& call, Counterexample& found) {
    if (found.shrinking == Shrinking::Stopped) return;
    try {
        trials.on_one_worker([&](Runner& runner) {
            const InputTrial again =
                trials.run(runner, {.call = call, .text = found.input}, trials.time_limit());
            found.confirmed =
                again.outcome == InputTrial::Outcome::Failed && again.found.verdict == found.verdict;
            if (found.confirmed && found.verdict == Verdict::TLE) found.message = again.found.message;
        });
    } catch (const Interrupted&) {
        if (!trials.options().survives_interrupt) throw;
        found.shrinking = Shrinking::Stopped;
    }
}

}  // namespace

Counterexample minimise(Trials& trials, const SizeSchedule& sizes, Failure failure,
                        std::optional<Duration> usual_cpu) {
    Counterexample first = failure.found;
    const GeneratorCall call = failure.input.call;
    const bool is_of_limit = first.verdict != Verdict::WA && first.verdict != Verdict::RTE;
    // A small input that breaks a limit points to an endless loop. That shows long before the limit.
    if (!is_of_limit || Bytes::of(first.input.size()) <= Bytes::kib(8)) {
        const Duration brief = usual_cpu ? std::max<Duration>(50ms, *usual_cpu * 5) : 400ms;
        const Duration limit =
            first.verdict == Verdict::TLE ? std::min(brief, trials.time_limit()) : trials.time_limit();
        Counterexample smallest = Minimiser(trials, sizes, std::move(failure), limit).run();
        confirm(trials, call, smallest);
        if (smallest.input != first.input) {
            smallest.first_input = first.input;
            smallest.first_answer = first.answer;
        }
        if (!is_of_limit || smallest.confirmed || smallest.shrinking == Shrinking::Stopped) return smallest;
    }
    first.shrinking = Shrinking::NotForLimits;
    confirm(trials, call, first);
    return first;
}

}  // namespace judge
