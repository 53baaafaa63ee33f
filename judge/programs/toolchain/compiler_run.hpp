#pragma once

#include <cstdint>

#include "base/errors.hpp"
#include "model/limits.hpp"
#include "programs/sandbox/run.hpp"
#include "programs/toolchain/program.hpp"

namespace judge {

/// Runs a build command in `folder`, where it sees the toolchain, that folder and `also_readable`.
RunOutcome run_compiler(Runner& runner, const Toolchain& toolchain, Arguments command, const Limits& limits,
                        const fs::path& folder, const fs::path& also_readable = {});

/// Tells whether the host, and not the source, made a compiler fail. A source can make a compiler say
/// anything, so its words are believed only where the kernel bears them out.
class HostFaults {
public:
    /// Make this before the compiler starts.
    HostFaults();

    /// Throws JudgeError if the host is at fault. `folder` is where the compiler worked.
    void check(const RunReport& report, const fs::path& folder) const;

    /// Whether the compiler claims that one of its parts was killed. That is worth a second try.
    static bool claims_a_kill(const RunReport& report);

private:
    std::int64_t kills_before_;
};

}  // namespace judge
