#pragma once

#include <functional>

#include "insight/stress/tape.hpp"

namespace judge {

/// Replays edited choices. Returns the tape that the generator really used, if that is simpler than `best`
/// and its input still fails. It may throw to end the search.
using TapeTrial = std::function<std::optional<Tape>(const Choices& edited, const Choices& best)>;

/// Edits a failing tape until no edit helps.
Tape shrink_tape(Tape failing, const TapeTrial& trial);

}  // namespace judge
