#pragma once

#include "insight/stress/search.hpp"

namespace judge {

/// A few samples show no limits, and overflows and slow methods need large inputs. So this is the problem
/// with limits that are common in contests. Empty if its format is stated, or rests on enough tests.
std::optional<Problem> with_wider_limits(Problem problem, const std::vector<PreparedTest>& tests);

/// Searches under those limits, and adds what it finds to the result of a search that found nothing. A
/// failure is a counterexample only if a validator accepts its input.
void search_wider(Engine& engine, const Problem& near, const Problem& wider, const Program& program,
                  SearchOptions options, StressResult& result);

}  // namespace judge
