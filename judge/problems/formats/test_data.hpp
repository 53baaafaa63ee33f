#pragma once

#include "problems/formats/package.hpp"
#include "problems/formats/problem_files.hpp"

namespace judge {

/// Reads the tests under `data/`, and those of the validators and the checker.
void read_package_tests(Problem& problem, const PackageFormat& format, const ProblemFiles& files);

}  // namespace judge
