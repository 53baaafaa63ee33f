#pragma once

#include <string>
#include <vector>

#include "base/errors.hpp"
#include "programs/languages/language.hpp"

namespace judge {

/// The cases of a file of unittest, pytest, JUnit or GoogleTest tests, as "CLASS.METHOD" or "FUNCTION",
/// without those that it marks as skipped. A case with parameters is one case. Empty for a file in another
/// language.
std::vector<std::string> unit_cases_in(const fs::path& name, const std::string& text,
                                       const Languages& languages);

}  // namespace judge
