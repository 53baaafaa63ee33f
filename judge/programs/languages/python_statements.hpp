#pragma once

#include "programs/languages/structure.hpp"

namespace judge {

/// Fills in the statements and variables of Python.
void read_python_statements(Structure& structure);

/// The white space before the first token of the line that holds this one.
std::string_view indentation_of(const Structure& structure, std::size_t token);

}  // namespace judge
