#pragma once

#include <functional>

#include "classroom/publish/student_view.hpp"
#include "model/class_json.hpp"
#include "model/class_results.hpp"

/// The result files of autograding platforms, for a class of one.
namespace judge {

/// Without a score where there is no grade, which Gradescope shows as an error and not as 0.
std::string gradescope_json(const StudentView& view);

/// Empty where there is no grade, which this format cannot say. `variable` looks up the runner's environment.
std::optional<std::string> classroom50_json(const StudentView& view,
                                            const std::function<std::string(const char*)>& variable,
                                            std::time_t now);

/// Workflow commands that mark compile errors and hints on their source lines.
std::string github_annotations(const StudentView& view);

/// Markdown of at most `room`. GitHub drops a summary that is too large, so ours leaves out the details
/// first.
std::string github_summary(const StudentView& view, Bytes room);

/// A suite for each submission.
void write_junit(const StudentView& view, const TextSink& sink);

}  // namespace judge
