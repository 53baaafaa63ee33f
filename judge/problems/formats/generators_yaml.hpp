#pragma once

#include "problems/formats/package.hpp"
#include "problems/formats/problem_files.hpp"

namespace judge {

/// Adds the samples and secret tests that BAPCtools' generators/generators.yaml lists and that `data/` lacks.
void read_generators_yaml(Problem& problem, const PackageFormat& format, const ProblemFiles& files);

}  // namespace judge
