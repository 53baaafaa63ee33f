#pragma once

#include "programs/languages/syntax.hpp"

namespace judge {

/// Languages that differ from the general syntax only in where a program starts, and in which files it has.
std::vector<const Syntax*> other_syntaxes();

}  // namespace judge
