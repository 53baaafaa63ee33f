#pragma once

#include <optional>
#include <string>

#include "programs/sandbox/run.hpp"

namespace judge {

/// The hard limits that judge inherited, and cannot raise for a program. Empty for none.
struct HostLimits {
    std::optional<Bytes> stack;
    std::optional<Bytes> address_space;
    std::optional<Bytes> data;
    std::optional<Bytes> file_size;
    std::optional<Duration> cpu;
    std::optional<std::int64_t> open_files;
    std::optional<std::int64_t> processes;

    static HostLimits inherited();

    /// Names a limit that leaves a program less than the problem promises. It could then fail in any way,
    /// even by a wrong answer. Empty if there is none.
    [[nodiscard]] std::string obstacle_to(const RunRequest& request) const;
    /// Names a limit that may have ended this run. Empty if none can have.
    [[nodiscard]] std::string suspect_in(const RunRequest& request, const RunReport& report) const;
};

/// Raises this process's soft limits to the hard ones, so that only those are ever in a program's way.
void raise_soft_limits();

/// A signal in plain words, such as "invalid memory access (SIGSEGV)".
std::string describe_signal(int signal);

/// How a run ended, to follow the program's name: "exited with code 3", "ran out of memory".
std::string describe_ending(const RunReport& report);

/// The ending, then the start of what the program wrote to standard error.
std::string describe_failure(const RunReport& report);

}  // namespace judge
