#pragma once

#include "base/fd.hpp"
#include "sandbox/launcher/spawn.hpp"
#include "sandbox/run.hpp"

namespace judge {

/// What the launcher waits on besides the program's streams.
struct LauncherEvents {
    /// A signalfd for SIGCHLD.
    const Fd& child_exits;
    /// The socket to judge. If it closes or has a message, the program is killed at once.
    const Fd& client;
};

/// Runs one program to its end under the request's limits, copying its standard output to `output`.
/// When this returns or throws, every process of the run is dead and reaped.
RunReport run_watched(const RunRequest& request, Fd input, Fd output, SyscallFilter* filter,
                      const LauncherEvents& events);

}  // namespace judge
