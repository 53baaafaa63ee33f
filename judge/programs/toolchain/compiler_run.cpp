#include "programs/toolchain/compiler_run.hpp"

#include <algorithm>

namespace judge {

RunOutcome run_compiler(Runner& runner, const Toolchain& toolchain, Arguments command, const Limits& limits,
                        const fs::path& folder, const fs::path& also_readable) {
    // Hidden, so that it is not taken for part of the program.
    constexpr const char* temporary_folder = ".tmp";
    make_open_folders(folder, temporary_folder);
    RunRequest request{.command = std::move(command),
                       .environment = fixed_environment(toolchain, folder / temporary_folder),
                       .folder = folder,
                       .writable = true,
                       .readable = toolchain.readable_when_compiling,
                       .reads_own_proc = toolchain.language.reads_proc,
                       .policy = Policy::ProcessTree,
                       // The wall deadline is long, so that a busy host causes no compile error.
                       .limits = {.cpu = limits.time,
                                  .wall = limits.time * 5 + std::chrono::seconds(10),
                                  .memory = limits.memory,
                                  .output = limits.output,
                                  .streams = Bytes::mib(16),
                                  .tasks = 1024}};
    if (!also_readable.empty()) request.readable.push_back(also_readable);
    std::ranges::copy(expand(toolchain.language.compiler_environment, toolchain.placeholders()),
                      std::back_inserter(request.environment));
    return runner.run(std::move(request), {}, Company::WithOthers);
}

}  // namespace judge
