#pragma once

#include "problems/inputs/layout.hpp"
#include "problems/inputs/observations.hpp"

namespace judge {

/// The layout with a key for each block whose lines look like queries of a few kinds, though all are as wide.
InputLayout with_kinds_of_queries(InputLayout layout, const Observations& seen);

/// Writes what was seen as a format.
std::string describe_format(const InputLayout& layout, const Observations& seen, InferredLimits limits);

}  // namespace judge
