#pragma once

#include "programs/toolchain/stage.hpp"

namespace judge {

struct BatchReply {
    int exit_code = 0;
    std::string output;
};

/// Makes many calls of a kit generator or validator in one run; judgekit/batch.hpp is the other side. Empty
/// if the program is not of the kit or anything goes wrong, and the caller then makes each call by itself.
std::vector<BatchReply> run_batch(Runner& runner, const Program& program, Invocation invocation,
                                  const std::vector<std::string>& requests);

}  // namespace judge
