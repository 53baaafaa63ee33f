#pragma once

#include <optional>

#include "programs/sandbox/launcher/spawn.hpp"

namespace judge {

/// A Python interpreter that has started and waits, having seen no program and no test. It has the user id,
/// the limits and the shared filter of its runs. Each run adds Landlock and its own filter before it opens
/// its script. templates/python/sitecustomize.py is the other side.
class StartedInterpreter {
public:
    /// The request's folder must be empty, since an interpreter that misses the hook runs its script without
    /// Landlock. Throws JudgeError if it does not come to wait, or prints anything.
    explicit StartedInterpreter(RunRequest request);

    /// Empty if that fails. No program has run then, and this is of no further use.
    std::optional<Child> fork_run(const RunRequest& request, const Fd& input, const SyscallFilter& filter);

private:
    /// Kills and reaps its processes when it goes.
    struct ProcessGroup {
        pid_t id = 0;

        ProcessGroup() = default;
        ProcessGroup(ProcessGroup&&) = delete;
        ~ProcessGroup();
    };

    /// The id of the process that waits now, and a time. Empty if no reply comes.
    [[nodiscard]] std::optional<std::pair<pid_t, Duration>> await_reply() const;

    ProcessGroup group_;
    Fd wake_;
    Fd channel_;
    pid_t waiting_ = 0;
    Duration start_cpu_{};
    Bytes start_memory_;
};

}  // namespace judge
