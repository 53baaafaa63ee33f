#pragma once

#include "base/files.hpp"
#include "model/class_results.hpp"

namespace judge {

/// Writes each graded program to PROBLEM/STUDENT/, and the starter code to PROBLEM-starter/. A team's work is
/// written once.
void write_source_folders(const ClassResults& results, const fs::path& folder);

}  // namespace judge
