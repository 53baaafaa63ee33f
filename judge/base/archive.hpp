#pragma once

#include <functional>
#include <set>
#include <string>
#include <vector>

#include "base/fd.hpp"
#include "base/files.hpp"

namespace judge {

/// A path inside an archive. It is relative and has no `..`, but may hold any other bytes.
struct ArchiveEntry {
    enum class Kind : std::uint8_t { File, Link, Unsafe };

    std::string name;
    /// Unsafe is a device, or a name that leads out of the archive. Folders are not reported.
    Kind kind = Kind::File;
    /// Where a link leads, from the link's own folder.
    std::string target;
};

/// What is left to spend on unpacking. Several archives may share it.
struct ArchiveBudget {
    std::int64_t entries = 0;
    Bytes size;
};

/// Thrown when an archive goes past its budget.
class ArchiveTooLarge : public InputError {
public:
    using InputError::InputError;
};

/// By its ending: zip, tar with any compression, 7z or rar.
bool is_archive_name(const std::string& name);

/// Calls `destination_of` for each entry, and writes a file's bytes to the new file that it names, or
/// skips them for an empty path. Throws InputError, naming `shown_as`, if the archive cannot be read.
/// `folders` gets those that have entries of their own.
void unpack(const fs::path& archive, const fs::path& shown_as, ArchiveBudget& budget,
            const std::function<fs::path(const ArchiveEntry&)>& destination_of,
            std::set<std::string>* folders = nullptr);

struct PackedFile {
    std::string name;
    std::function<std::string()> bytes;
    bool executable = false;
};

/// The same bytes always give the same result.
std::string gzipped(std::string_view bytes);

/// The caller commits the file.
void write_zip(const AtomicFile& file, const std::vector<PackedFile>& files);

}  // namespace judge
