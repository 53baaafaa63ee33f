#pragma once

#include "model/limits.hpp"
#include "programs/toolchain/program.hpp"

namespace judge {

/// Runs a build command in `folder`, where it sees the toolchain, that folder and `also_readable`.
RunOutcome run_compiler(Runner& runner, const Toolchain& toolchain, Arguments command, const Limits& limits,
                        const fs::path& folder, const fs::path& also_readable = {});

}  // namespace judge
