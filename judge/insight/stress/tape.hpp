#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "problems/inputs/tape.hpp"

namespace judge {

/// Removes the tape from a generator's output and returns it. Empty if there is none, or it is malformed.
std::optional<Tape> take_tape(std::string& output);

/// What a generator reads to replay `choices`.
std::string replay_script(const Choices& choices);

/// Shorter, or as long and smaller.
bool is_simpler(const Choices& one, const Choices& other);

}  // namespace judge
