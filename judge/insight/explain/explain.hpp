#pragma once

#include "engine/judging.hpp"
#include "insight/repair/repair.hpp"
#include "insight/stress/oracle.hpp"
#include "model/result.hpp"
#include "model/stress_result.hpp"

namespace judge {

/// A hint of the kind "repair" for each place. Its text names the kind of mistake, and only its fix the edit.
std::vector<Hint> hints_for_repair(const Repair& repair, const Source& source);

/// Adds hints and pictures to results that are final. `results[i]` belongs to `submissions[i]`. With
/// `repair_time`, it also searches each program for a small repair, for that much CPU time. No verdict or
/// score changes, and a failure costs only that submission's explanation.
void explain_results(Engine& engine, const std::vector<Submission>& submissions,
                     const std::vector<SubmissionResult*>& results, std::optional<Duration> repair_time);

/// Whether explain_results() could have anything to say.
bool needs_explanation(const SubmissionResult& result);

/// The same hints for what a stress test found, which may be a compile error.
std::vector<Hint> explain_counterexample(Engine& engine, const Oracle& oracle, const Source& source,
                                         const Counterexample& found);

}  // namespace judge
