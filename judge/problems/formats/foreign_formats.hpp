#pragma once

#include "problems/formats/problem_files.hpp"

namespace judge {

/// Throws InputError, with the next step, if the folder is a problem of a judge whose format we do not read.
void refuse_foreign_folder(const fs::path& root, const ProblemFiles& files);

/// The same for one file.
void refuse_foreign_file(const fs::path& file);

}  // namespace judge
