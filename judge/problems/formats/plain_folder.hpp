#pragma once

#include "problems/formats/package.hpp"
#include "problems/formats/pairing.hpp"
#include "problems/formats/problem_files.hpp"
#include "problems/problem.hpp"

namespace judge {

/// Reads tests that are a command in NAME.run, with what it must print in NAME.out and its exit code in
/// NAME.rc, as the projects of "Operating Systems: Three Easy Pieces" keep them. Returns whether `names` has
/// any.
bool read_command_tests(Problem& problem, const ProblemFiles& files, const std::vector<fs::path>& names);

/// Makes tests of the pairs of files in a folder that is not a package, and remarks on what is left over.
void read_plain_tests(Problem& problem, const PackageFormat& format, const ProblemFiles& files,
                      const Pairing& pairing);

}  // namespace judge
