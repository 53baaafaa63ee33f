#pragma once

#include "base/csv.hpp"
#include "classroom/lms/hand_in.hpp"

namespace judge {

/// name[_LATE]_USER_FILE_original, [LATE_]anon_ID_FILE_original, or name[_LATE]_USER_text.html
std::optional<NamedFile> parse_canvas_name(const std::string& path);

/// Canvas's pattern is loose enough to fit names such as lab_3_4410_add.c. This is false where the parts make
/// no sense as Canvas's.
bool are_plausible_canvas_names(const std::vector<NamedFile>& names);

/// "heap.cpp" for "heap-2.cpp": Canvas numbers a name that the student has used before.
std::string without_canvas_suffix(const std::string& name);

bool is_canvas_gradebook(const CsvRow& header);
/// The columns that say who a student is, in the order that Canvas's import requires.
std::vector<std::size_t> canvas_student_columns(const CsvRow& header);

}  // namespace judge
