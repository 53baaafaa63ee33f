#pragma once

#include <string>
#include <vector>

#include "base/hash.hpp"

namespace judge {

/// A summary of what is installed, for cache keys. It reads sizes and times and no contents, so that it is
/// quick.

/// Changes when any file in or below one of these paths does.
Digest survey_of(const std::vector<std::string>& paths);

/// Changes when a package of the system, or of the conda environment at `prefix`, is added, removed or
/// upgraded, or when a header or a library is put straight into one of their folders.
Digest survey_of_packages(const fs::path& prefix);

/// The absolute paths that compiler flags name, as in -I/course/include or -L /course/lib.
std::vector<std::string> paths_in_flags(const std::vector<std::string>& flags);

}  // namespace judge
