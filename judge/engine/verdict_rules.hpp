#pragma once

#include "model/limits.hpp"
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

}  // namespace judge
