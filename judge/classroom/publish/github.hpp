#pragma once

#include "classroom/publish/student_view.hpp"
#include "model/class_results.hpp"

/// For GitHub Actions.
namespace judge {

/// Workflow commands that mark compile errors and hints on their source lines.
std::string github_annotations(const StudentView& view);

/// Markdown of at most `room`. GitHub drops a summary that is too large, so ours leaves out the details
/// first.
std::string github_summary(const StudentView& view, Bytes room);

}  // namespace judge
