#pragma once

#include "problems/formats/problem_files.hpp"

namespace judge {

/// Makes a test of each step in a file of GitHub Classroom or Classroom 50. The problem's folder is the
/// repository. Throws InputError, naming the test, for one that cannot run without the network.
void read_classroom(Problem& problem, const ProblemFiles& files, const fs::path& file,
                    const Languages& languages);

}  // namespace judge
