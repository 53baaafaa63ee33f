#pragma once

#include "problems/problem.hpp"

namespace judge {

/// Reads GitHub Classroom's autograding.json. Throws InputError for a test that does more than build the
/// student's program, or run it on an input.
void read_classroom(Problem& problem, const fs::path& file);

}  // namespace judge
