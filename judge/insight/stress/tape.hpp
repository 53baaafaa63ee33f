#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "problems/inputs/chooser.hpp"
#include "programs/toolchain/program.hpp"

namespace judge {

/// Removes the tape from a generator's output and returns it. Empty if there is none, or it is malformed.
std::optional<Tape> take_tape(std::string& output);

/// What a generator reads to replay `choices`.
std::string replay_script(const Choices& choices);

/// Shorter, or as long and smaller.
bool is_simpler(const Choices& one, const Choices& other);

struct BatchReply {
    int exit_code = 0;
    std::string output;
};

/// Makes many calls of a kit generator or validator in one run; judgekit/batch.hpp is the other side. Empty
/// if the program is not of the kit or anything goes wrong, and the caller then makes each call by itself.
std::vector<BatchReply> run_batch(Runner& runner, const Program& program, Invocation invocation,
                                  const std::vector<std::string>& requests);

}  // namespace judge
