#pragma once

#include "insight/stress/search_options.hpp"

namespace judge {

/// Runs a program on generated inputs, small ones first, and shrinks the first failure. Unless a time runs
/// out, the result depends only on the seed and the runs. Throws JudgeError, with the seed, if one of the
/// problem's own programs fails on an input that a generator vouches for, or if no input can be used.
StressResult search(Pool& pool, Oracle& oracle, const Program& program, const SearchOptions& options);

/// The same on one worker, for searching many programs at once.
StressResult search(Runner& runner, Oracle& oracle, const Program& program, const SearchOptions& options);

}  // namespace judge
