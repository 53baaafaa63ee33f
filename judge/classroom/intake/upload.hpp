#pragma once

#include <string>
#include <vector>

#include "base/archive.hpp"
#include "base/files.hpp"
#include "model/outcome.hpp"

namespace judge {

/// A file of a download, wherever its bytes lie.
struct UploadedFile {
    enum class Kind : std::uint8_t {
        File,
        /// Also a device, or a name that leads out of its archive.
        Link,
        /// A hidden file, or a folder that a tool made, which stands for all that is in it.
        Clutter,
        /// These two are named "FOLDER/*".
        EmptyFolder,
        UnreadFolder,
    };

    /// Its path in the download, which is only ever text: any bytes, and never opened.
    std::string name;
    /// Empty unless it is a file.
    fs::path stored;
    Kind kind = Kind::File;
};

using UploadedFiles = std::vector<UploadedFile>;

struct ExpandedFiles {
    UploadedFiles files;
    /// One for each archive. The detail of one that is in doubt says why it could not be read.
    std::vector<FileFate> archives;
};

/// Lists folders and unpacks archives, under numbered names in a private folder.
class Unpacker {
public:
    explicit Unpacker(Scratch& scratch) : folder_(scratch.make_folder()) {}

    /// A folder, an archive or a single file, in name order. Throws InputError past 200,000 files or 4 GiB.
    UploadedFiles open_download(const fs::path& path);

    /// Replaces each archive with its files, up to three levels deep and 10,000 files or 256 MiB in all.
    ExpandedFiles expand(const UploadedFiles& files);

private:
    UploadedFiles unpack_one(const UploadedFile& archive, const std::string& prefix, ArchiveBudget& budget);
    void list_folder(const fs::path& root, const fs::path& relative, UploadedFiles& files);

    OwnedFolder folder_;
    std::size_t stored_ = 0;
    ArchiveBudget whole_{200'000, Bytes::gib(4)};
};

/// "src.tar.gz" without its endings is "src".
std::string without_archive_ending(const std::string& name);

/// The first part of a path.
std::string top_of(const std::string& path);
/// The path without its first part. Empty if it has no other.
std::string below_top(const std::string& path);

}  // namespace judge
