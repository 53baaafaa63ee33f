#pragma once

#include <random>

#include "insight/stress/trials.hpp"

namespace judge {

/// Climbs towards the input that costs the most CPU time: large random inputs first, then edits of the
/// slowest one's choices. It ends early at a failure. The oracle should have no reference, which would only
/// cost time.
StressResult search_slowest(Pool& pool, Oracle& oracle, const Program& program, const SearchOptions& options);

/// Sorts, reverses, levels or raises a run of the choices, which is how worst cases tend to look. The first
/// turns take nearly all of them.
Choices mutated_choices(Choices choices, std::size_t turn, std::mt19937_64& random);

}  // namespace judge
