#pragma once

#include "engine/prepare.hpp"

namespace judge {

/// Notes the packages in the problem's requirements.txt that are missing where programs run.
void check_requirements(Engine& engine, PreparedProblem& prepared);

}  // namespace judge
