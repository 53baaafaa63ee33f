#pragma once

#include "insight/stress/search.hpp"
#include "insight/stress/trials.hpp"

namespace judge {

/// The smallest input on which the program fails in the same way, as far as edits and fresh small inputs find
/// one. `usual_cpu` is what the program takes on a small input that it passes, if that is known.
Counterexample minimise(Trials& trials, const SizeSchedule& sizes, Failure failure,
                        std::optional<Duration> usual_cpu);

}  // namespace judge
