#pragma once

#include "problems/problem.hpp"

namespace judge {

/// Reads a Codeforces Polygon package from the problem.xml in `problem.root`.
void read_polygon(Problem& problem);

}  // namespace judge
