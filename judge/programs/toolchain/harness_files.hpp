#pragma once

#include "programs/toolchain/source.hpp"

namespace judge {

/// The harness's own files that are in this language.
std::vector<SourceFile> teachers_files(const Harness& harness, const Language& language);

/// Whether the harness can run programs in this language.
bool has_harness_for(const Harness& harness, const Language& language);

/// Puts the harness in front of a student's files, whose main file comes first. `parts` is the folder with
/// our share of its code. Returns the libraries that it needs.
Arguments add_harness(std::vector<SourceFile>& files, const Harness& harness, const Language& language,
                      const fs::path& parts);

}  // namespace judge
