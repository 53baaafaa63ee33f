#pragma once

#include <string_view>

#include "model/comparison_options.hpp"

namespace judge {

/// Whether two values, as a programmer would write them, are equal. Spaces, the kind of quotes and the order
/// within braces do not count. A whole number equals only a whole number, unless there is a tolerance.
bool is_same_value(std::string_view expected, std::string_view actual, const ComparisonOptions& options);

}  // namespace judge
