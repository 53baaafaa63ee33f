#pragma once

#include "base/units.hpp"

namespace judge {

/// What one run may use.
struct Limits {
    /// User plus system CPU time.
    Duration time = std::chrono::seconds(2);
    /// Peak resident memory.
    Bytes memory = Bytes::mib(256);
    /// Standard output, standard error and written files together.
    Bytes output = Bytes::mib(8);
    bool may_write_files = false;
    /// Their time and memory add up.
    bool may_start_processes = false;
};

constexpr Limits usual_compiler_limits{std::chrono::seconds(60), Bytes::gib(2), Bytes::mib(512), true};

/// A run is killed at this multiple of its time limit. One that ends between the two is a close call.
constexpr double close_call_factor = 1.2;

/// The extra room that a problem gives to a slower language.
struct Allowance {
    double time_factor = 1;
    Bytes extra_memory;

    [[nodiscard]] Limits applied_to(Limits limits) const {
        limits.time = scaled(limits.time, time_factor);
        limits.memory += extra_memory;
        return limits;
    }
};

}  // namespace judge
