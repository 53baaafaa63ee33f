#include "programs/toolchain/compiler_run.hpp"

#include <fcntl.h>

#include <algorithm>
#include <csignal>

#include "base/files.hpp"
#include "base/text.hpp"

namespace judge {
namespace {

/// How many processes the kernel has killed for lack of memory since it started.
std::int64_t out_of_memory_kills() {
    const std::string label = "oom_kill ";
    for (const auto& line : split_lines(read_untrusted_file("/proc/vmstat", Bytes::kib(64)))) {
        if (line.starts_with(label)) return parse_integer(line.substr(label.size())).value_or(0);
    }
    return 0;
}

/// Reserving the room finds a quota too. A compiler removes its files when it fails, so some is free again.
bool has_room(const fs::path& folder) {
    const Fd file(open(folder.c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, 0600));
    const Bytes room = Bytes::mib(64);
    if (file && fallocate(file.get(), 0, 0, room.count) == 0) return true;
    return errno != ENOSPC && errno != EDQUOT && fs::space(folder).available >= room.size();
}

}  // namespace

RunOutcome run_compiler(Runner& runner, const Toolchain& toolchain, Arguments command, const Limits& limits,
                        const fs::path& folder, const fs::path& also_readable) {
    // Hidden, so that it is not taken for part of the program.
    constexpr const char* temporary_folder = ".tmp";
    make_open_folders(folder, temporary_folder);
    RunRequest request{.command = std::move(command),
                       .environment = fixed_environment(toolchain, folder / temporary_folder),
                       .folder = folder,
                       .writable = folder,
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

HostFaults::HostFaults() : kills_before_(out_of_memory_kills()) {}

void HostFaults::check(const RunReport& report, const fs::path& folder) const {
    if (report.succeeded()) return;
    if (!report.host_limit.empty()) throw JudgeError("the compiler failed, and " + report.host_limit);
    const std::string said = lowercase(report.errors_start + report.errors_end);
    const bool claims_no_room =
        contains(said, "no space left on device") || contains(said, "disk quota exceeded");
    if (fs::space(folder).available < Bytes::kib(256).size() || (claims_no_room && !has_room(folder)))
        throw JudgeError("the compiler found no space left in " +
                         folder.parent_path().parent_path().string());
    const bool was_killed = report.signal == SIGKILL && report.killed_for == KilledFor::Nothing;
    if (was_killed || (claims_a_kill(report) && out_of_memory_kills() > kills_before_))
        throw JudgeError("the compiler was killed; the host may be out of memory");
}

bool HostFaults::claims_a_kill(const RunReport& report) {
    return contains(report.errors_end, "signal terminated program") ||
           contains(report.errors_end, "terminated with signal");
}

}  // namespace judge
