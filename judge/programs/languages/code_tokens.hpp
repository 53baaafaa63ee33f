#pragma once

#include "programs/languages/notation.hpp"
#include "programs/languages/tokens.hpp"

namespace judge {

/// Splits a source, dropping comments. Code inside a string, as in f"{a + b}", is split like any other.
/// All that follows a string or a comment whose end is not found counts as code.
std::vector<Token> code_tokens(std::string_view source, const Notation& notation);

}  // namespace judge
