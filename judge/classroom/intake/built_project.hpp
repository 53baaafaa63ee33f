#pragma once

#include "classroom/intake/sorting.hpp"

namespace judge {

/// Replaces what the sorting chose for a problem whose programs build themselves: the program is then every
/// file in and below the folder of the build file.
void select_built_project(const ExpandedFiles& files, const WantedProblems& problems, std::size_t problem,
                          Sorting& sorting);

/// The same for a problem whose suite takes the whole folder. Its top is where the paths that the suite knows
/// fit best.
void select_folder_for_suite(const ExpandedFiles& files, const WantedProblems& problems, std::size_t problem,
                             Sorting& sorting);

/// Casts doubt on a zero if a build file, which is not used, has flags that the program may need.
void doubt_unused_build_file(const ExpandedFiles& files, Selection& selection);

}  // namespace judge
