#pragma once

#include <atomic>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "base/fd.hpp"

namespace judge {

/// Reads a file that the user named. Throws InputError if it is missing, not a regular file or over `limit`.
std::string read_input_file(const fs::path& path, Bytes limit);

/// The start of a regular file that an untrusted program may have made: empty for anything else, such as
/// a link or a FIFO.
std::string read_untrusted_file(const fs::path& path, Bytes limit);

/// Calls `write`, and puts the file's name into any system_error that it throws.
void writing_to(const fs::path& path, const std::function<void()>& write);

/// Makes parent folders as needed.
void write_file(const fs::path& path, std::string_view bytes);

/// A file that appears whole at commit(), or not at all. Failures throw system_error, with its name.
class AtomicFile {
public:
    explicit AtomicFile(fs::path destination);
    AtomicFile(AtomicFile&&) = delete;
    ~AtomicFile();

    [[nodiscard]] const Fd& fd() const { return file_; }
    [[nodiscard]] const fs::path& destination() const { return destination_; }
    void write(std::string_view bytes) const;
    void copy_from(const Fd& source) const;
    /// Ends the writing. Some file systems report a full disk only now.
    void close();
    void commit();

private:
    fs::path destination_;
    fs::path temporary_;
    Fd file_;
};

void write_atomically(const fs::path& path, std::string_view bytes);

/// The entries of a folder in name order, without hidden ones. Empty if there is no such folder.
std::vector<fs::path> visible_entries(const fs::path& folder);

/// Whether a file or folder is left by an editor, a build or an archiver, and is no part of a program.
bool is_clutter(const std::string& name);

/// Whether `path` is `folder` or lies below it. Both must be canonical.
bool is_within(const fs::path& path, const fs::path& folder);

/// Removes a tree of any depth and with any modes, following no links. Does what it can and never throws.
void remove_tree(const fs::path& path) noexcept;

/// Removes its folder when destroyed.
class OwnedFolder {
public:
    OwnedFolder() = default;
    /// Makes the folder, with exactly this mode.
    OwnedFolder(fs::path path, mode_t mode);
    OwnedFolder(OwnedFolder&& other) noexcept : path_(std::exchange(other.path_, {})) {}
    OwnedFolder& operator=(OwnedFolder&& other) noexcept {
        std::swap(path_, other.path_);
        return *this;
    }
    ~OwnedFolder() {
        if (!path_.empty()) remove_tree(path_);
    }

    [[nodiscard]] const fs::path& path() const { return path_; }

private:
    fs::path path_;
};

/// This process's folder under $TMPDIR. Making one also removes those that killed runs left behind.
class Scratch {
public:
    Scratch();

    [[nodiscard]] const fs::path& path() const { return folder_.path(); }
    /// A new folder that only this user can enter. Thread-safe.
    OwnedFolder make_folder();

private:
    Fd lock_;
    OwnedFolder folder_;
    std::atomic<int> folders_made_ = 0;
};

/// Whether the pattern matches `path` or a folder above it. `*` matches within one name, and `{a,b}`
/// matches either. Throws InputError for a pattern with more than 1,000 alternatives.
bool glob_covers(const std::string& pattern, const std::string& path);

}  // namespace judge
