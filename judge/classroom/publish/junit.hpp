#pragma once

#include "classroom/publish/student_view.hpp"
#include "model/class_json.hpp"

namespace judge {

/// A suite for each submission.
void write_junit(const StudentView& view, const TextSink& sink);

}  // namespace judge
