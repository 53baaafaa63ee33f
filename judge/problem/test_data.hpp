#pragma once

#include "problem/package.hpp"

namespace judge {

/// Reads the tests under `data/`, and those of the validators and the checker.
void read_package_tests(Problem& problem, const PackageFormat& format);

/// Reads every NAME.in below a folder that is not a package.
void read_plain_tests(Problem& problem);

/// The settings that a test in `folder`, relative to `data/`, inherits.
TestSettings inherited_settings(const Problem& problem, const PackageFormat& format, const fs::path& folder);

}  // namespace judge
