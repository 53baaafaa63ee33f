#pragma once

#include "problems/formats/package.hpp"

namespace judge {

/// Reads `submissions/`: each example with what its folder and submissions.yaml expect of it.
void read_examples(Problem& problem, const PackageFormat& format);

/// What is expected of a correct solution.
Expectation expect_accepted();

}  // namespace judge
