#pragma once

#include <cstddef>

#include "insight/stress/trials.hpp"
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

/// Runs a program on generated inputs, small ones first, and shrinks the first failure. Unless a time runs
/// out, the result depends only on the seed and the runs. Throws JudgeError, with the seed, if one of the
/// problem's own programs fails on an input that a generator vouches for, or if no input can be used.
StressResult search(Pool& pool, Oracle& oracle, const Program& program, const SearchOptions& options);

/// The same on one worker, for searching many programs at once.
StressResult search(Runner& runner, Oracle& oracle, const Program& program, const SearchOptions& options);

}  // namespace judge
