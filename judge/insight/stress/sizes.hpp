#pragma once

#include <cstddef>

#include "problems/inputs/chooser.hpp"

namespace judge {

/// How large the inputs of a search are. They grow slowly, and stay within what the reference can solve.
class SizeSchedule {
public:
    /// For a generator's nth run: from 1 to 100, and round again.
    [[nodiscard]] InputScale usual(std::size_t run) const;
    /// The same, but round again at `most`.
    [[nodiscard]] InputScale small(std::size_t run, std::int64_t most) const;
    /// Sizes up to a million, each about three times the last, with every count as large as it may be.
    [[nodiscard]] std::vector<InputScale> large() const;

    /// Later inputs are smaller than this one. If it is tiny, its values must be to blame.
    void note_too_slow(InputScale scale);

private:
    std::int64_t ceiling_ = 1'000'000;
    bool has_small_values_ = false;
};

}  // namespace judge
