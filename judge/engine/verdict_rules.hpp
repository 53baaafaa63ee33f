#pragma once

#include "model/limits.hpp"
#include "model/result.hpp"
#include "model/scoring.hpp"
#include "model/verdict.hpp"
#include "programs/sandbox/run.hpp"

/// How the facts of a run become a verdict. Nothing that a program prints has a say.
namespace judge {

struct RunVerdict {
    /// AC if the run kept its limits and ended well, so that its output is to be checked.
    Verdict verdict = Verdict::AC;
    std::string message;
};

RunVerdict classify(const RunReport& report, const Limits& limits);

/// Whether the run was killed for time while it was being kept from a core.
bool was_starved(const RunReport& report);

/// Whether the run took so much CPU time that no load on the host explains it.
bool is_far_too_slow(const RunReport& report, const Limits& limits);

/// Whether the host, and not the program, may have decided this run.
bool deserves_second_run(const RunReport& report, const Limits& limits);

/// Whether the second run counts: it does unless both ended by themselves and the first was faster.
bool second_run_counts(const RunReport& first, const RunReport& second);

/// Which tests need not run once a program has timed out. A timeout costs far more than any other run.
struct TimeoutRules {
    /// Folders that earn nothing after a timeout on one of their secret tests. None lies in another. An empty
    /// name stands for all tests.
    std::vector<std::string> lost_folders;
    /// After this many timeouts, no further test runs. 0 for never.
    std::size_t give_up_after = 0;

    enum class Forfeit : std::uint8_t { No, ForItsFolder, GaveUp };
    /// For each test, whether the timeouts before it forfeit it. Results that are still missing can only add
    /// to those.
    [[nodiscard]] std::vector<Forfeit> forfeits(const std::vector<TestResult>& tests) const;
};

/// The groups of a scoring problem in which one failure costs every point.
std::vector<std::string> groups_lost_at_a_failure(const ScoreGroup& group);

}  // namespace judge
