#pragma once

#include "model/class_results.hpp"

/// For GitHub Actions. Both show all that they are given, so filter first.
namespace judge {

/// Workflow commands that mark compile errors and hints on their source lines.
std::string github_annotations(const ClassResults& results);

/// Markdown of at most `room`. GitHub drops a summary that is too large, so ours leaves out the details
/// first.
std::string github_summary(const ClassResults& results, Bytes room);

}  // namespace judge
