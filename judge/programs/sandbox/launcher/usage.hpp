#pragma once

#include "base/fd.hpp"

/// Readings of a program that is still running. Those that cannot be taken are zero.
namespace judge {

struct Usage {
    Duration cpu{};
    /// With its page tables.
    Bytes resident;
    int tasks = 0;
};

Usage process_usage(pid_t id);
/// The sum over a process group, with the children that its members have waited for.
Usage group_usage(pid_t group);
/// The longest that any thread of the process has waited for a core. `idle` is the wall time that it has
/// not used, which stands in for a runnable process on kernels that keep no scheduler statistics.
Duration core_wait(pid_t id, Duration idle);
Bytes stack_size(pid_t id);

/// The total size of the files below a folder, with 4 KiB for each entry past the first thousand. Stops
/// early, with more than `enough`, once past that or 64 levels deep.
Bytes folder_size(const std::string& folder, Bytes enough);

}  // namespace judge
