#pragma once

#include "engine/prepare.hpp"

namespace judge {

struct Submission {
    const PreparedProblem* problem = nullptr;
    std::string name;
    /// Called on a worker when its turn comes, so that a class is never in memory at once. If it throws,
    /// the submission is not graded.
    std::function<Source()> load;
};

Submission example_submission(const Engine& engine, const PreparedProblem& problem, const Example& example);

struct JudgingOptions {
    std::string stage = "Judging";
    bool fail_fast = false;
    double kill_factor = close_call_factor;
    /// Whether to look for the causes of failures, which may cost a build and a few runs.
    bool hints = false;
    /// How many failed tests of a submission keep their evidence.
    std::size_t evidence_limit = SIZE_MAX;
};

/// Builds and runs every submission on all workers. The results are in the order given, and do not depend
/// on the number of workers. After an interrupt it returns what it has, with the rest marked as not run.
std::vector<SubmissionResult> judge_submissions(Engine& engine, const std::vector<Submission>& submissions,
                                                const JudgingOptions& options);

}  // namespace judge
