#pragma once

#include "engine/engine.hpp"

namespace judge {

/// What a second build of a program watches for.
enum class Watch : std::uint8_t { Faults, Leaks };

bool can_watch(const Language& language, Watch watch);

Source sanitized(const Source& source, Watch watch);

/// Sanitizers cost time and memory, which must not pass for a failure of the program.
Limits with_room_for_sanitizers(Limits limits, Watch watch);

/// Throws JudgeError unless a correct program runs with the sanitizers in the source's flags. They ask more
/// of a host than plain programs do, and a failure of theirs looks like a crash.
void require_working_sanitizers(Engine& engine, Runner& runner, const Source& source, Bytes memory);

/// Builds sanitized(), once require_working_sanitizers() has passed.
Build build_sanitized(Engine& engine, Runner& runner, const Source& source, const Problem& problem,
                      Watch watch);

}  // namespace judge
