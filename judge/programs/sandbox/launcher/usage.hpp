#pragma once

#include "base/fd.hpp"

/// Readings of a program that is still running. Those that cannot be taken are zero.
namespace judge {

struct Usage {
    Duration cpu{};
    /// Of the children that have been waited for.
    Duration children_cpu{};
    /// With its page tables.
    Bytes resident;
    int tasks = 0;
};

Usage process_usage(pid_t id);
/// Those that have ended, and have not been waited for, are among them.
std::vector<pid_t> processes_in_session(pid_t session);
std::vector<pid_t> threads_of(pid_t id);
/// The first 4 KiB of a file in /proc/ID. Empty if it cannot be read.
std::string read_proc(pid_t id, const std::string& name);
/// As in proc(5), such as R for running and S for asleep. A question mark if the thread has gone.
char state_of(pid_t id, pid_t thread);
Duration cpu_time(pid_t id);
/// Whether some thread of the process is running, or waits for a core.
bool is_runnable(pid_t id);
Bytes stack_size(pid_t id);

/// The total size of the files below a folder, with 4 KiB for each entry past the first thousand. Stops
/// early, with more than `enough`, once past that or 64 levels deep.
Bytes folder_size(const std::string& folder, Bytes enough);

}  // namespace judge
