#pragma once

#include "problems/problem.hpp"

namespace judge {

/// Reads a package, a plain folder of tests, an archive of either, or a file that lists tests. Throws
/// InputError for anything that could affect a verdict, including a feature that we lack.
Problem load_problem(const fs::path& path, const Languages& languages);

/// `name` is a path, or else the name of a problem in `shipped`.
fs::path locate_problem(const fs::path& name, const fs::path& shipped);

}  // namespace judge
