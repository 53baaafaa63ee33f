#pragma once

#include "problems/inputs/format.hpp"

namespace judge {

/// For each range, such as "n:1..9", whether some value was at its lower and at its upper end.
using ReachedBounds = std::map<std::string, std::pair<bool, bool>>;

/// Empty if the input fits the format, else the line and the reason. Empty lines and further spaces are
/// passed over.
std::optional<std::string> objection_to(std::string_view input, const InputFormat& format,
                                        ReachedBounds* reached = nullptr);

}  // namespace judge
