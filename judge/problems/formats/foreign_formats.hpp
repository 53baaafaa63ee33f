#pragma once

#include "base/errors.hpp"
#include "problems/formats/problem_files.hpp"

namespace judge {

/// Throws InputError, with the next step, if the folder is a problem of a judge whose format we do not read.
void refuse_foreign_folder(const fs::path& root, const ProblemFiles& files);

/// The same for one file.
void refuse_foreign_file(const fs::path& file);

/// Unpacks a problem into the empty folder `into`, and returns the folder that holds the problem. Links are
/// kept if they stay inside. Refuses more than 200,000 entries or 8 GiB.
fs::path unpack_problem(const fs::path& archive, const fs::path& into);

}  // namespace judge
