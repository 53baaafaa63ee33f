#pragma once

#include <string>

#include "programs/sandbox/run.hpp"

namespace judge {

/// A signal in plain words, such as "invalid memory access (SIGSEGV)".
std::string describe_signal(int signal);

/// How a run ended, to follow the program's name: "exited with code 3", "ran out of memory".
std::string describe_ending(const RunReport& report);

/// The ending, then the start of what the program wrote to standard error.
std::string describe_failure(const RunReport& report);

}  // namespace judge
