#pragma once

#include "engine/engine.hpp"
#include "model/findings.hpp"

namespace judge {

/// Checks a problem against itself, and goes on after each finding.
Verification verify_problem(Engine& engine, Problem problem);

}  // namespace judge
