#pragma once

#include "programs/languages/structure.hpp"

namespace judge {

/// Fills in the statements and variables of C, C++ or Java.
void read_c_statements(Structure& structure);

}  // namespace judge
