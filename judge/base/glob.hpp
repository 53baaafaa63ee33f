#pragma once

#include <string>

namespace judge {

/// Whether the pattern matches `path` or a folder above it. `*` matches within one name, and `{a,b}`
/// matches either. Throws InputError for a pattern with more than 1,000 alternatives.
bool glob_covers(const std::string& pattern, const std::string& path);

}  // namespace judge
