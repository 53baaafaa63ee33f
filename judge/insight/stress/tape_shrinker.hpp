#pragma once

#include <cstdint>
#include <functional>

#include "insight/stress/tape.hpp"

namespace judge {

/// Looks for the least value below `value` that `accepts`. Failures are seldom monotonic, so the smallest
/// values and the nearest ones are tried besides bisection. Returns whether any was accepted.
bool lower_value(std::uint64_t value, const auto& accepts) {
    constexpr std::uint64_t nearby = 4;
    for (std::uint64_t small = 0; small < value && small < nearby; ++small) {
        if (accepts(small)) return true;
    }
    const std::uint64_t start = value;
    for (std::uint64_t rejected = nearby - 1; rejected + 1 < value;) {
        const std::uint64_t middle = rejected + ((value - rejected) / 2);
        (accepts(middle) ? value : rejected) = middle;
    }
    for (std::uint64_t step = 2; step <= nearby && step + nearby <= value; ++step) {
        if (accepts(value - step)) return true;
    }
    return value < start;
}

/// Offers runs of items to `removes(first, length)`, the longest first. `count()` is asked anew after each
/// removal. Returns whether any was removed.
bool remove_runs(const auto& count, const auto& removes) {
    bool removed = false;
    for (std::size_t length = count(); length > 0; length = length == 1 ? 0 : (length + 1) / 2) {
        for (std::size_t first = 0; first < count();) {
            const std::size_t left = count() - first;
            if (removes(first, left < length ? left : length)) {
                removed = true;
            } else {
                first += length;
            }
        }
    }
    return removed;
}

/// Replays edited choices. Returns the tape that the generator really used, if that is simpler than `best`
/// and its input still fails. It may throw to end the search.
using TapeTrial = std::function<std::optional<Tape>(const Choices& edited, const Choices& best)>;

/// Edits a failing tape until no edit helps.
Tape shrink_tape(Tape failing, const TapeTrial& trial);

}  // namespace judge
