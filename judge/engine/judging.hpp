#pragma once

#include "engine/prepare.hpp"
#include "engine/verdict_rules.hpp"

namespace judge {

struct Submission {
    const PreparedProblem* problem = nullptr;
    std::string name;
    /// Called on a worker when its turn comes, so that a class is never in memory at once. If it throws,
    /// the submission is not graded.
    std::function<Source()> load;
    TimeoutRules timeouts;
};

Submission example_submission(const Engine& engine, const PreparedProblem& problem, const Example& example);

struct JudgingOptions {
    std::string stage = "Judging";
    bool fail_fast = false;
    double kill_factor = close_call_factor;
    /// How many failed tests of a submission keep their evidence.
    std::size_t evidence_limit = SIZE_MAX;
    /// False for the reference, which `checks` and `forbid` are not for, and whose failures need no excuse.
    bool is_for_students = true;
    /// Called after a test, one call at a time, with the submission's position and its result so far. Calls
    /// are left out as needed to keep them to a twentieth of the time.
    std::function<void(std::size_t, const SubmissionResult&)> on_test;
    /// Called on a worker with all that each run printed. No result then comes from the cache.
    std::function<void(std::size_t, const PreparedTest&, const RunOutcome&)> on_run;
};

/// The record of a program's results in the cache.
std::unique_ptr<Ledger> results_ledger(const Engine& engine, const Program& program);

/// Builds and runs every submission on all workers. The results are in the order given, and do not depend
/// on the number of workers. After an interrupt or the deadline it returns what it has, with the rest marked
/// as not run.
std::vector<SubmissionResult> judge_submissions(Engine& engine, const std::vector<Submission>& submissions,
                                                const JudgingOptions& options);

}  // namespace judge
