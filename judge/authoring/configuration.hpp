#pragma once

#include "authoring/package.hpp"

/// The YAML files of an exported package.
namespace judge {

std::string problem_yaml(const Problem& problem, PackageKind kind);
std::string judge_yaml(const Problem& problem, PackageKind kind);
/// Empty if everything is as by default.
std::string test_yaml(const TestSettings& settings, bool is_legacy);
std::string group_yaml(const ScoreGroup& group);

}  // namespace judge
