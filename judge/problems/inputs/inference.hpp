#pragma once

#include "problems/inputs/format.hpp"

namespace judge {

enum class InferredLimits : std::uint8_t {
    /// No value lies outside what the inputs have.
    AsSeen,
    /// A few inputs say little about limits, so ranges then grow to round ones.
    Widened,
    /// The same, but to limits that are common in contests: counts of 100,000 and values of a billion.
    Far,
};

/// A format that every one of the inputs fits, if one can be found.
std::optional<InputFormat> infer_format(const std::vector<std::string>& inputs, InferredLimits limits);

}  // namespace judge
