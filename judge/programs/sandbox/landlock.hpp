#pragma once

#include "base/fd.hpp"
#include "programs/sandbox/run.hpp"

namespace judge::landlock {

/// The newest ABI whose rights we use.
constexpr int newest_abi = 6;

/// The ABI that this kernel offers, or 0.
int kernel_abi();

/// The rules for one run, written for `request.layers.landlock_abi`.
Fd make_ruleset(const RunRequest& request);

/// Lets the calling process read its own folder in /proc. Returns false and sets errno on failure.
bool allow_own_proc(const Fd& ruleset);

/// Confines the calling process for good. Returns false and sets errno on failure.
bool enforce(const Fd& ruleset);

}  // namespace judge::landlock
