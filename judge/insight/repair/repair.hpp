#pragma once

#include <ctime>

#include "insight/repair/failing_program.hpp"
#include "insight/stress/oracle.hpp"
#include "programs/languages/edits.hpp"
#include "programs/sandbox/runner.hpp"

namespace judge {

/// The lines that a test reached, and whether it passed.
struct Coverage {
    std::set<int> lines;
    bool passed = false;
};

/// Puts cheap edits first, and those on lines that mostly failing tests reach. An edit is left out if its
/// statement is reached only by tests that pass.
void rank_candidates(std::vector<Candidate>& candidates, const std::vector<Coverage>& coverage);

/// Adds up the CPU time of the runs that go through it, and of the thread that made it.
class MeteredRunner : public Runner {
public:
    /// run() throws this once the budget is used up.
    struct Spent : std::exception {};

    MeteredRunner(Runner& runner, Duration budget) : runner_(runner), budget_(budget) {}

    [[nodiscard]] double share_spent() const {
        return in_seconds(in_runs_ + thread_time() - start_) / in_seconds(budget_);
    }

    RunOutcome run(RunRequest request, const Content& input, Company company) override {
        if (share_spent() >= 1) throw Spent();
        RunOutcome outcome = runner_.run(std::move(request), input, company);
        // A program that sleeps uses no CPU time, and would hold the search up for ever.
        const bool has_slept = outcome.report.killed_for == KilledFor::WallTime;
        in_runs_ += (has_slept ? outcome.report.wall : outcome.report.cpu) + launchers_share;
        return outcome;
    }

    /// A dialogue is charged by the clock, since its reports do not come through here.
    std::unique_ptr<Running> start(RunRequest request, const Fd& input, const Fd& output) override {
        in_runs_ += since(std::exchange(last_start_, Clock::now()));
        if (share_spent() >= 1) throw Spent();
        return runner_.start(std::move(request), input, output);
    }

    OwnedFolder make_folder() override { return runner_.make_folder(); }
    fs::path kept_folder(const Digest& key, const std::function<void(const fs::path&)>& fill) override {
        return runner_.kept_folder(key, fill);
    }
    RunGate::Pass admit(Bytes memory, Company company) override { return runner_.admit(memory, company); }
    Runner& partner() override { return runner_.partner(); }
    bool can_execute(const fs::path& tool) override { return runner_.can_execute(tool); }
    void require_hidden(const fs::path& secret) override { runner_.require_hidden(secret); }
    [[nodiscard]] const Confinement& confinement() const override { return runner_.confinement(); }

private:
    static constexpr Duration launchers_share = std::chrono::microseconds(300);

    static Duration thread_time() {
        timespec time{};
        clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
        return std::chrono::duration_cast<Duration>(std::chrono::seconds(time.tv_sec) +
                                                    std::chrono::nanoseconds(time.tv_nsec));
    }

    Runner& runner_;
    Duration budget_;
    Duration start_ = thread_time();
    Duration in_runs_{};
    Clock::time_point last_start_ = Clock::now();
};

/// One of the one or two places where a repair changes the main file.
struct RepairStep {
    Mistake mistake = Mistake::Value;
    /// In the source as it was handed in.
    int line = 0;
    /// Such as "change `i < n` to `i <= n`".
    std::string fix;
};

struct Repair {
    std::vector<RepairStep> steps;
    /// A test whose answer the fixes quote, or empty. It is a secret one if any that they quote is.
    std::string quoted_test;
};

/// Searches for a small edit that makes every test pass, and the oracle's inputs too if there is one.
/// Whatever it returns has been built and judged as a submission is.
std::optional<Repair> find_repair(Engine& engine, Runner& runner, const FailingProgram& failing,
                                  Oracle* oracle, Duration budget);

/// What an edit does to its lines, in words.
std::string describe_edit(const Edit& edit, const std::string& text);

}  // namespace judge
