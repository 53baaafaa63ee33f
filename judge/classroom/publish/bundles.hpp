#pragma once

#include "authoring/bundle.hpp"
#include "classroom/grading/assignment.hpp"
#include "engine/engine.hpp"

namespace judge {

/// Each but Gradescope is readable by students, and holds public tests only.
enum class Platform : std::uint8_t { Students, Github, Gitlab, Gradescope, Classroom50 };
inline const NameTable<Platform> platform_names{{"students", Platform::Students},
                                                {"github", Platform::Github},
                                                {"gitlab", Platform::Gitlab},
                                                {"gradescope", Platform::Gradescope},
                                                {"classroom50", Platform::Classroom50}};

/// What a platform needs to judge an assignment. Unless `judge_url` names a tarball to download, that
/// includes a portable copy of this judge.
Bundle export_assignment(Engine& engine, const Assignment& assignment, Platform platform,
                         const std::string& judge_url);

}  // namespace judge
