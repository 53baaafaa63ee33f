#pragma once

#include <string>

#include "model/class_json.hpp"
#include "model/class_results.hpp"

namespace judge {

/// The overview and the table of a class, with the data that its script needs.
std::string class_html(const ClassResults& results);

/// Both show all that they are given, in one file that works offline.

void write_report_html(const ClassResults& results, const TextSink& sink);
/// The page of a class of one, which needs no script.
std::string one_student_html(const ClassResults& results);

/// A page without scripts, in the usual style and that of one more file.
std::string plain_page(const std::string& title, const std::string& style_file, const std::string& body,
                       const std::string& script = "");

/// Whether a file that starts with these bytes is such a page.
bool is_our_page(std::string_view start);

}  // namespace judge
