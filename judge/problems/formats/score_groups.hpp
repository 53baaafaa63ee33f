#pragma once

#include "problems/formats/package.hpp"

namespace judge {

/// The rules of a scoring problem, from the configuration files under `data/`. Call it once the tests are
/// known.
ScoreGroup read_score_groups(const Problem& problem, const PackageFormat& format);

}  // namespace judge
