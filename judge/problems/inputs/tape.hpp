#pragma once

#include <cstdint>
#include <vector>

namespace judge {

using Choices = std::vector<std::uint64_t>;

/// The random choices that an input was made from, by a format or by a kit generator. 0 is the simplest.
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

}  // namespace judge
