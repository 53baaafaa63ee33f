#pragma once

#include "programs/languages/outline.hpp"

namespace judge {

/// For C and C++. Both sides of an #ifdef count.
Outline outline_c(std::string_view text);

/// The text with its `main` function renamed, and every line and column where it was.
std::string with_main_renamed(std::string text);

}  // namespace judge
