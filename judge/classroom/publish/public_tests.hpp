#pragma once

#include <nlohmann/json_fwd.hpp>

#include "engine/prepare.hpp"

namespace judge {

/// What a handout's check.py needs of one problem: its public tests, or why the script cannot judge it.
nlohmann::json public_tests_json(const PreparedProblem& prepared);

}  // namespace judge
