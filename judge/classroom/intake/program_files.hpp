#pragma once

#include <set>
#include <string>
#include <vector>

#include "base/hash.hpp"
#include "classroom/intake/assembly.hpp"
#include "problems/source_loader.hpp"

namespace judge {

/// One program of a student's. It names its files and holds none of their bytes, so a class stays small.
struct ProgramFiles {
    struct File {
        /// Its path in the program's folder.
        std::string name;
        /// Empty for a file without bytes that was not handed in.
        fs::path stored;
        bool is_compiled = true;
        bool is_unasked = false;
    };

    /// The main file comes first.
    std::vector<File> files;
    /// The main file's path as the student gave it.
    std::string shown_as;
    /// Empty if the files' endings tell.
    std::string language;
    /// Of the sources, without regard to white space.
    std::string fingerprint;
    /// Of every name and byte.
    Digest digest;

    /// Reads the files. Throws InputError if they cannot be made into a program.
    [[nodiscard]] Source load(const SourceLoader& loader, const Problem& problem) const;
};

/// Equal for two programs whose sources differ only in names and white space.
std::string source_fingerprint(const Project& project, const Assembly& assembly);

/// The members, with the data that lies among them as far as there is room. Adds that data to `carried`.
ProgramFiles gather_files(const Project& project, const Assembly& assembly, std::set<std::size_t>& carried);

}  // namespace judge
