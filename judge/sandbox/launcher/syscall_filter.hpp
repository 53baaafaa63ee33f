#pragma once

#include <linux/filter.h>

#include <vector>

#include "sandbox/run.hpp"

namespace judge {

/// A seccomp allow-list, compiled once and installed in each child. A refused call fails with an error
/// and never kills. Unknown calls fail with ENOSYS, which makes the C library try an older one.
class SyscallFilter {
public:
    SyscallFilter(Policy policy, bool writable);

    /// Call in the child: the rules on signals are bound to the caller's process id.
    /// Returns false and sets errno on failure.
    bool install();

private:
    std::vector<sock_filter> program_;
};

}  // namespace judge
