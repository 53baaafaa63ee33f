#pragma once

#include <sys/types.h>

#include <cstdint>
#include <vector>

namespace judge {

enum class Activity : std::uint8_t {
    Other,
    WaitsForInput,
    /// The host does not show which system call a thread is in.
    Hidden,
};

/// Whether these processes are blocked on the terminal `device`, with nothing else to do meanwhile.
/// `user_id` is theirs, or 0 if it is ours.
Activity activity_of(const std::vector<pid_t>& processes, dev_t device, std::uint32_t user_id);

}  // namespace judge
