#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace judge {

using Choices = std::vector<std::uint64_t>;

/// The random choices that a kit generator made. judgekit/random.hpp writes them.
struct Tape {
    /// A part that can go, such as an item of a list or a column of a grid.
    struct Cut {
        /// The position of the choice that counts such parts.
        std::size_t count_at = 0;
        /// The begin and end of each run of the part's choices.
        std::vector<std::pair<std::size_t, std::size_t>> spans;
    };

    Choices choices;
    std::vector<Cut> cuts;
};

/// Removes the tape from a generator's output and returns it. Empty if there is none, or it is malformed.
std::optional<Tape> take_tape(std::string& output);

/// What a generator reads to replay `choices`.
std::string replay_script(const Choices& choices);

/// Shorter, or as long and smaller.
bool is_simpler(const Choices& one, const Choices& other);

}  // namespace judge
