#pragma once

#include "model/class_results.hpp"

namespace judge {

/// Casts doubt on each failure of an unproven test, or of the build, that nobody in a class of five or more
/// gets past, and that three or more fail in the same way. A shard is too small to tell. Returns whether
/// there is one; the grades must then be set again.
bool doubt_common_failures(ClassResults& results);

}  // namespace judge
