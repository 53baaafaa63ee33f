#pragma once

#include "model/class_results.hpp"
#include "model/progress.hpp"
#include "problems/problem.hpp"

namespace judge {

struct SlurmJob {
    /// What each task runs, in the current folder, followed by its --shard and --out.
    Arguments command;
    std::size_t shards = 1;
    Arguments sbatch_options;
    /// On storage that every node sees.
    fs::path folder;
    /// Empty for the cores that Slurm gives a task.
    std::optional<std::int64_t> jobs;
    bool reuses_shards = true;
};

/// Submits the shards that are missing, or were made from other work than `heading`, and waits. Returns the
/// folders of all shards. An array that an earlier call left running is waited for first. An interrupt
/// cancels the array. Throws JudgeError if a shard is still missing at the end.
std::vector<fs::path> run_on_slurm(const SlurmJob& job, const ClassResults& heading,
                                   const ProgressSink& progress);

}  // namespace judge
