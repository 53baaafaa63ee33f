#pragma once

#include "problems/formats/problem_files.hpp"
#include "problems/problem.hpp"

namespace judge {

/// Reads the cases of a Moodle VPL activity. The answer of a test that has several outputs holds them all,
/// with `vpl_output_separator` between them.
void read_vpl(Problem& problem, const ProblemFiles& files, const fs::path& file);

}  // namespace judge
