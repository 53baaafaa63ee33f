#pragma once

#include "problems/formats/package.hpp"
#include "problems/formats/pairing.hpp"
#include "problems/formats/problem_files.hpp"

namespace judge {

/// Makes tests of the pairs of files in a folder that is not a package, and remarks on what is left over.
void read_plain_tests(Problem& problem, const PackageFormat& format, const ProblemFiles& files,
                      const Pairing& pairing);

}  // namespace judge
