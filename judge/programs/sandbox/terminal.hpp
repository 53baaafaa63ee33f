#pragma once

#include <cstdint>
#include <string>

#include "base/fd.hpp"

namespace judge {

/// The only two bytes that mean anything to the terminal, besides a line feed.
constexpr char end_of_input_key = '\4';
constexpr char literal_next_key = '\26';

/// A pseudo-terminal for one run. It echoes nothing, sends no signal, and passes output on as it is.
struct Terminal {
    /// Our side, which never blocks.
    Fd master;
    /// The program's side, opened twice, so that input which does not block leaves output as it is.
    Fd input;
    Fd output;
    std::string path;

    /// `owner` is the user id of the run, or 0 for our own. Throws JudgeError if the host has no terminals.
    static Terminal create(std::uint32_t owner);
};

}  // namespace judge
