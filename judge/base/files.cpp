#include "base/files.hpp"

#include <dirent.h>
#include <fcntl.h>
#include <fmt/format.h>
#include <fnmatch.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cstring>
#include <memory>
#include <random>
#include <sstream>
#include <vector>

#include "base/errors.hpp"
#include "base/process.hpp"
#include "base/text.hpp"

namespace judge {
namespace {

std::vector<std::string> names_in(int folder) {
    std::vector<std::string> names;
    const std::unique_ptr<DIR, int (*)(DIR*)> stream(fdopendir(fcntl(folder, F_DUPFD_CLOEXEC, 0)), closedir);
    if (!stream) return names;
    while (const dirent* entry = readdir(stream.get())) {
        const std::string_view name = entry->d_name;
        if (name != "." && name != "..") names.emplace_back(name);
    }
    return names;
}

/// Unlinks `name`, or opens it for emptying if it is a folder.
Fd unlink_or_enter(int parent, const char* name) {
    if (unlinkat(parent, name, 0) == 0 || errno != EISDIR) return {};
    fchmodat(parent, name, S_IRWXU, 0);
    return Fd(openat(parent, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC));
}

constexpr std::string_view prefix = "judge-scratch-";
// Written once the folder is locked, so that a sweep never takes a folder that is being set up.
constexpr const char* marker = ".locked";

void sweep_abandoned(const fs::path& parent) {
    std::error_code ignored;
    for (const auto& entry : fs::directory_iterator(parent, ignored)) {
        if (!entry.path().filename().native().starts_with(prefix)) continue;
        const Fd folder(open(entry.path().c_str(), O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC));
        struct stat status{};
        const bool ours = folder && fstat(folder.get(), &status) == 0 && status.st_uid == geteuid() &&
                          faccessat(folder.get(), marker, F_OK, 0) == 0;
        if (ours && flock(folder.get(), LOCK_EX | LOCK_NB) == 0) remove_tree(entry.path());
    }
}

}  // namespace

std::string read_input_file(const fs::path& path, Bytes limit) {
    const Fd file(open(path.c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC));
    struct stat status{};
    if (!file || fstat(file.get(), &status) != 0) throw InputError({path}, std::strerror(errno));
    if (!S_ISREG(status.st_mode)) throw InputError({path}, "not a regular file");
    if (status.st_size > limit.count) {
        throw InputError({path}, "larger than the limit of " + std::to_string(limit.in_kib()) + " KiB");
    }
    return file.read_up_to(limit);
}

std::string read_untrusted_file(const fs::path& path, Bytes limit) {
    const Fd file(open(path.c_str(), O_RDONLY | O_NONBLOCK | O_NOFOLLOW | O_CLOEXEC));
    struct stat status{};
    if (!file || fstat(file.get(), &status) != 0 || !S_ISREG(status.st_mode)) return {};
    return file.read_up_to(limit);
}

void writing_to(const fs::path& path, const std::function<void()>& write) {
    try {
        write();
    } catch (const std::system_error& error) {
        throw std::system_error(error.code(),
                                "cannot write " + path.string() + ulimit_advice(error.code().value()));
    }
}

void write_file(const fs::path& path, std::string_view bytes) {
    if (path.has_parent_path()) fs::create_directories(path.parent_path());
    const Fd file = Fd::open(path, O_WRONLY | O_CREAT | O_TRUNC);
    writing_to(path, [&] { file.write(bytes); });
}

AtomicFile::AtomicFile(fs::path destination) : destination_(std::move(destination)) {
    if (destination_.has_parent_path()) fs::create_directories(destination_.parent_path());
    std::random_device random;
    temporary_ =
        destination_.parent_path() / (".part-" + std::to_string(random()) + std::to_string(random()));
    file_ = Fd(open(temporary_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666));
    if (!file_) throw_errno("cannot write " + destination_.string());
}

AtomicFile::~AtomicFile() {
    if (!temporary_.empty()) unlink(temporary_.c_str());
}

void AtomicFile::write(std::string_view bytes) const {
    writing_to(destination_, [&] { file_.write(bytes); });
}

void AtomicFile::copy_from(const Fd& source) const {
    writing_to(destination_, [&] { file_.copy_from(source); });
}

void AtomicFile::close() {
    if (file_ && ::close(file_.release()) != 0) throw_errno("cannot write " + destination_.string());
}

void AtomicFile::commit() {
    close();
    if (rename(temporary_.c_str(), destination_.c_str()) != 0) {
        throw_errno("cannot write " + destination_.string());
    }
    temporary_.clear();
}

void write_atomically(const fs::path& path, std::string_view bytes) {
    AtomicFile file(path);
    file.write(bytes);
    file.commit();
}

std::vector<fs::path> visible_entries(const fs::path& folder) {
    std::vector<fs::path> entries;
    if (!fs::is_directory(folder)) return entries;
    for (const auto& entry : fs::directory_iterator(folder)) {
        if (!entry.path().filename().native().starts_with('.')) entries.push_back(entry.path());
    }
    std::ranges::sort(entries);
    return entries;
}

bool is_clutter(const std::string& name) {
    return name.starts_with('.') || name.starts_with("cmake-build-") ||
           contains("/__MACOSX/__pycache__/CMakeFiles/node_modules/venv/Thumbs.db/desktop.ini/",
                    "/" + name + "/");
}

bool is_within(const fs::path& path, const fs::path& folder) {
    return std::mismatch(folder.begin(), folder.end(), path.begin(), path.end()).first == folder.end();
}

// Holds one descriptor and climbs through "..", because a hostile tree can be deeper than both
// PATH_MAX and the limit on open files.
void remove_tree(const fs::path& path) noexcept {
    Fd current = unlink_or_enter(AT_FDCWD, path.c_str());
    if (!current) return;
    std::vector<std::vector<std::string>> remaining{names_in(current.get())};
    while (current && (remaining.size() > 1 || !remaining.back().empty())) {
        if (remaining.back().empty()) {
            remaining.pop_back();
            current = Fd(openat(current.get(), "..", O_RDONLY | O_DIRECTORY | O_CLOEXEC));
            unlinkat(current.get(), remaining.back().back().c_str(), AT_REMOVEDIR);
            remaining.back().pop_back();
        } else if (Fd child = unlink_or_enter(current.get(), remaining.back().back().c_str())) {
            current = std::move(child);
            remaining.push_back(names_in(current.get()));
        } else {
            remaining.back().pop_back();
        }
    }
    rmdir(path.c_str());
}

OwnedFolder::OwnedFolder(fs::path path, mode_t mode) : path_(std::move(path)) {
    if (mkdir(path_.c_str(), mode) != 0 || chmod(path_.c_str(), mode) != 0) {
        throw_errno("cannot make " + path_.string());
    }
}

Scratch::Scratch() {
    std::error_code error;
    const fs::path named = fs::temp_directory_path(error);
    if (error)
        throw JudgeError(
            fmt::format("cannot use TMPDIR '{}': {}", environment_variable("TMPDIR"), error.message()));
    const fs::path parent = fs::canonical(named);
    sweep_abandoned(parent);
    // Programs run under other user ids when we are root, and those must pass through.
    const mode_t mode = geteuid() == 0 ? 0711 : 0700;
    std::random_device random;
    // Names of one length keep a program's stack at the same address in every run.
    folder_ = OwnedFolder(parent / fmt::format("{}{:010}", prefix, random()), mode);
    lock_ = Fd::open(path(), O_RDONLY | O_DIRECTORY);
    if (flock(lock_.get(), LOCK_EX) == 0) write_file(path() / marker, "");
}

OwnedFolder Scratch::make_folder() {
    return {path() / fmt::format("{:06}", ++folders_made_), 0700};
}

bool glob_covers(const std::string& pattern, const std::string& path) {
    std::vector<std::string> pending{pattern};
    for (int tried = 0; !pending.empty(); ++tried) {
        if (tried > 1000) throw InputError("the pattern '" + pattern + "' has too many alternatives");
        const std::string current = std::move(pending.back());
        pending.pop_back();
        const auto close = current.find('}');
        const auto open = close == std::string::npos ? close : current.rfind('{', close);
        if (open == std::string::npos) {
            if (fnmatch(current.c_str(), path.c_str(), FNM_PATHNAME | FNM_LEADING_DIR) == 0) return true;
            continue;
        }
        std::istringstream choices(current.substr(open + 1, close - open - 1) + ",");
        for (std::string choice; std::getline(choices, choice, ',');) {
            pending.push_back(current.substr(0, open) + choice + current.substr(close + 1));
        }
    }
    return false;
}

}  // namespace judge
