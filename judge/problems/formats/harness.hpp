#pragma once

#include "base/yaml.hpp"
#include "problems/formats/problem.hpp"

namespace judge {

/// Reads `calls`, `prelude`, `driver` and `unit_tests` from judge.yaml, once the other tests are there.
void read_harness(const Yaml& yaml, Problem& problem);

}  // namespace judge
