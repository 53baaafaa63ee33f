#pragma once

#include "base/fd.hpp"
#include "programs/sandbox/launcher/syscall_filter.hpp"
#include "programs/sandbox/run.hpp"

namespace judge {

/// A confined program that has just been executed. It leads a session and a process group of its own.
struct Child {
    pid_t id = 0;
    Clock::time_point started;
    Fd output;
    Fd errors;
    /// What the start of its interpreter took, if it was forked from one.
    Duration start_cpu{};
    Bytes start_memory;
};

/// A pipe for a program to write to, which never blocks its reader.
Pipe make_stream();

/// `filter` may be null. Throws if any layer cannot be applied or the program cannot be executed.
Child spawn_confined(const RunRequest& request, const Fd& input, const Fd& direct_output,
                     SyscallFilter* filter);

bool user_has_access(const AccessQuery& query);

}  // namespace judge
