#pragma once

#include "engine/judging.hpp"
#include "insight/stress/search.hpp"
#include "model/class_results.hpp"

namespace judge {

enum class Audience : std::uint8_t { Student, Teacher };

/// Whether a program is wrong or crashes. One that is only slow has no small counterexample.
bool needs_counterexample(const SubmissionResult& result);

/// The problem as a search needs it, with a format inferred if it has no generator. Empty if
/// there is no way to make inputs.
std::optional<Problem> problem_to_search(const PreparedProblem& prepared);

/// Up to a dozen different programs among the accepted ones, if the search needs any. Students need them for
/// an inferred format, and everybody does where there is no reference.
Voters voters_for(Engine& engine, const Problem& problem, Audience audience,
                  const std::vector<const Submission*>& accepted);

/// Whether there is a reference, or there are voters enough, to say what is right.
bool has_answers(const Problem& problem, const Voters& voters, Audience audience);

/// Searches with a fixed seed and number of runs, for a bounded time, and keeps each outcome in the cache. An
/// input for a student is never one of the secret tests. Thread-safe.
class CounterexampleFinder {
public:
    CounterexampleFinder(Engine& engine, const PreparedProblem& prepared, Problem searched, Voters voters,
                         Audience audience);

    /// Sets the entry's counterexample, and adds its pictures, if one is found.
    void add_to(Runner& runner, const Source& source, Entry& entry);

private:
    Engine& engine_;
    const PreparedProblem& prepared_;
    Oracle oracle_;
    SearchOptions options_;
    Digest key_;
};

}  // namespace judge
