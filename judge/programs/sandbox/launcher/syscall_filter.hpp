#pragma once

#include <linux/filter.h>

#include <vector>

#include "programs/sandbox/run.hpp"

namespace judge {

/// The allow-list, which the launcher installs on itself once and every program inherits: the kernel would
/// otherwise spend a third of a short run on compiling it. A refused call fails with an error and never
/// kills. Unknown calls fail with ENOSYS, which makes the C library try an older one.
void install_shared_filter();

/// All of a request that its filter depends on.
struct FilterRules {
    Policy policy = Policy::OneProcess;
    StopAt stop_at = StopAt::Nothing;
    bool may_write = false;
    bool are_signals_confined = false;

    auto operator<=>(const FilterRules&) const = default;  // NOLINT(modernize-use-nullptr)
};

/// The short filter of one run. It takes away what only the launcher, or another policy, may do.
class SyscallFilter {
public:
    explicit SyscallFilter(const FilterRules& wanted);

    /// Call in the child: the rules on signals are bound to the caller's process id.
    /// Returns false and sets errno on failure.
    bool install();

    /// For a process that installs it by itself. It must put its id in place of each 0x7FAB1DED.
    [[nodiscard]] std::string as_bytes() const;

private:
    std::vector<sock_filter> program_;
    std::vector<std::size_t> own_id_places_;
};

}  // namespace judge
