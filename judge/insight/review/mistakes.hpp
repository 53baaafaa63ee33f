#pragma once

#include "model/class_results.hpp"

namespace judge {

/// Fills in the review's groups of two or more programs that fail alike, and the tests that look wrong.
void find_common_mistakes(ClassResults& results);

}  // namespace judge
