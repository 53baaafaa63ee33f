#pragma once

#include <string>
#include <vector>

#include "base/files.hpp"
#include "classroom/lms/platform.hpp"
#include "classroom/publish/student_view.hpp"

namespace judge {

/// A file name for each student that is safe on any system, where no two differ only in letter case.
std::vector<std::string> feedback_page_names(const ClassResults& results);

/// Writes the zip file that a platform takes as feedback: a page for each folder of the download, which for a
/// team holds nothing that concerns only one member.
void write_feedback_zip(const ClassResults& results, const Platform& platform, const AtomicFile& file);

}  // namespace judge
