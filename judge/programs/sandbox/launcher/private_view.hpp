#pragma once

#include "programs/sandbox/run.hpp"

namespace judge {

/// Moves the launcher into user, mount and process namespaces of its own, where it keeps its user id and is
/// process 1. Only that new process returns; the old one waits for it and exits. Throws if the host forbids
/// any step.
void enter_namespaces();

/// For a child of such a launcher: makes a root folder that holds only what the request grants, under the
/// same names, and moves the caller into it. The caller must then give up its capabilities.
void enter_private_view(const RunRequest& request);

}  // namespace judge
