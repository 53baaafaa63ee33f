#pragma once

#include "problems/formats/package.hpp"

namespace judge {

/// Reads the optional judge.yaml, which holds what the package format leaves out.
void read_judge_yaml(Problem& problem, const PackageFormat& format, const Languages& languages);

}  // namespace judge
