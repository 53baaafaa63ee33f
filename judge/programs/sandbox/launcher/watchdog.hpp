#pragma once

#include <functional>

#include "base/fd.hpp"
#include "programs/sandbox/launcher/spawn.hpp"
#include "programs/sandbox/launcher/typist.hpp"
#include "programs/sandbox/run.hpp"

namespace judge {

/// What the launcher waits on besides the program's streams.
struct LauncherEvents {
    /// A signalfd for SIGCHLD.
    const Fd& child_exits;
    /// The socket to judge. If it closes or has a message, the program is killed at once.
    const Fd& client;
};

/// Starts a program on the input and the output. It is called once.
using Starter = std::function<Child(const Fd& input, const Fd& output)>;

/// Runs one program to its end under the request's limits, copying its standard output to `output`.
/// When this returns or throws, every process of the run is dead and reaped.
/// `typist` is null unless the run is at a keyboard.
RunReport run_watched(const RunRequest& request, Fd input, Fd output, Typist* typist, const Starter& start,
                      const LauncherEvents& events);

}  // namespace judge
