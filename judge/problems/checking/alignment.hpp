#pragma once

#include <vector>

#include "problems/checking/printed_tokens.hpp"

namespace judge {

/// A token of an output that may be one of the answer's.
struct OutputToken {
    PrintedToken token;
    std::uint32_t line = 0;
    /// How unlikely it is that this token is part of the answer, and that it is not.
    std::uint8_t cost_as_answer = 0;
    std::uint8_t cost_as_label = 0;
    /// Whether it goes on a list, such as "1, 2", in which all are part of the answer or none is.
    bool continues_list = false;
    /// What align() finds.
    bool is_answer = false;
};

/// Picks the tokens that are the answer, in its order and at the least cost. Of equal choices it takes the
/// last. The output must hold the answer. A long output gets fewer choices, so the time is linear.
void align(std::vector<OutputToken>& output, const std::vector<PrintedToken>& answer,
           const ComparisonOptions& options);

}  // namespace judge
