#pragma once

#include "model/class_json.hpp"

namespace judge {

/// The teacher's page: one file that works offline.
void write_report_html(const ClassResults& results, const TextSink& sink);

/// One student's page, through the student filter.
std::string feedback_html(const ClassResults& results, const Student& student, Feedback level);

/// Whether a file that starts with these bytes is such a page.
bool is_feedback_page(std::string_view start);

}  // namespace judge
