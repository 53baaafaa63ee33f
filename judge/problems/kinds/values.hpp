#pragma once

#include "model/comparison_options.hpp"

namespace judge {

/// Whether a function has returned the value that a test expects. Both are written as in Python, C or Java.
/// After
/// "\nprinted as ", either may have a second way to write it.
bool is_same_value(std::string_view expected, std::string_view actual, const ComparisonOptions& options);

/// The first way alone.
std::string_view plain_form_of(std::string_view value);

}  // namespace judge
