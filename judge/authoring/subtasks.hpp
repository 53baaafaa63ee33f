#pragma once

#include "model/scoring.hpp"

namespace judge {

/// The same scoring as the other version of the package format says it. Empty unless it is plain: groups
/// below `secret` that each give all of their points or none, whatever happens elsewhere.
std::optional<ScoreGroup> in_other_version(const ScoreGroup& scoring, const std::vector<std::string>& tests);

}  // namespace judge
