#pragma once

#include "programs/languages/outline.hpp"

namespace judge {

/// Fills in the start and the references. An import gives every file that it could mean.
Outline outline_python(std::string_view text);

}  // namespace judge
