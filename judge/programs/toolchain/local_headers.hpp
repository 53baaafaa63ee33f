#pragma once

#include "programs/languages/source.hpp"

namespace judge {

struct HeaderFolders {
    /// The folder of a single source file, or empty.
    fs::path beside;
    std::vector<fs::path> libraries;
    /// Files and folders that must stay hidden from the program.
    std::vector<fs::path> withheld;
};

/// Copies in the headers that a C or C++ program includes from these folders, and those that they include,
/// since the compiler can read nothing else. Only headers below a folder are taken, and no links. Throws
/// InputError.
void add_local_headers(Source& source, const HeaderFolders& folders);

}  // namespace judge
