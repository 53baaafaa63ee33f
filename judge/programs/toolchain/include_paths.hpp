#pragma once

#include "programs/toolchain/source.hpp"

namespace judge {

/// Lets a C or C++ project build without the settings of the IDE or Makefile that it was written for:
///  - An #include that the compiler would not find gets a one-line header that leads to the file.
///  - A source that another includes is not compiled again.
///  - Every `main` but that of `source.entry` gives way.
void prepare_c_project(Source& source);

}  // namespace judge
