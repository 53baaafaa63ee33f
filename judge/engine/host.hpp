#pragma once

#include "base/units.hpp"

namespace judge {

/// The cores that this process may run on.
int usable_cores();
/// The memory that programs can use without making the host swap.
Bytes available_memory();

}  // namespace judge
