#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "base/content.hpp"
#include "base/errors.hpp"

namespace judge {

/// Where an exported folder lists its files, so that a later export can remove them.
constexpr const char* export_manifest = ".judge/exported";

std::string manifest_of(const std::set<fs::path>& names);

/// The files in `folder` that an earlier export wrote and that one of `names` would not replace. Throws
/// InputError for files that may be such, or may as well be the user's own.
std::vector<fs::path> leftovers_in(const fs::path& folder, const std::set<fs::path>& names);

/// Removes the file, and each folder above it that this leaves empty, up to `folder`.
void remove_leftover(const fs::path& folder, const fs::path& name);

/// Files that are to become a folder or a zip file.
class Bundle {
public:
    void add(const fs::path& name, Content content, bool executable = false);
    void add_text(const fs::path& name, std::string_view text, bool executable = false) {
        add(name, Content::of(text), executable);
    }
    /// A file, or the files below a folder, hidden ones included. Does nothing if there is neither.
    void add_copy(const fs::path& name, const fs::path& source);
    /// Like add_copy(), with each key of `values` replaced in the text.
    void add_template(const fs::path& name, const fs::path& source,
                      const std::map<std::string, std::string>& values);
    void add_all(const fs::path& folder, const Bundle& other);

    /// About what all files take in a compressed archive.
    [[nodiscard]] Bytes packed_size() const;
    [[nodiscard]] std::vector<fs::path> files_larger_than(Bytes limit) const;

    /// Writes a folder. Throws InputError, before it writes anything, if a file is in the way.
    void write_new(const fs::path& folder) const;

    enum class Replace : std::uint8_t { Nothing, EarlierExport };
    /// A zip file if the name ends in .zip, else a folder with a list of what was written. Replacing removes
    /// all of an earlier export, and overwrites any other file that is in the way.
    void write(const fs::path& destination, Replace replace) const;

private:
    void write_zip_file(const fs::path& path) const;
    void write_folder(const fs::path& folder) const;

    struct File {
        Content content;
        bool executable = false;
    };
    std::map<fs::path, File> files_;
};

/// A new random UUID.
std::string make_uuid();

}  // namespace judge
