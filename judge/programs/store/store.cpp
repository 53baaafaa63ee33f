#include "programs/store/store.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <vector>

#include "base/files.hpp"
#include "base/process.hpp"
#include "base/text.hpp"

namespace judge {
namespace {

// A line is CHECKSUM, KEY and VALUE with nothing between; the checksum covers the other two.
constexpr std::size_t checksum_length = 16;
constexpr std::size_t key_length = 64;

std::string checksum_of(std::string_view record) {
    return digest_of(record).hex.substr(0, checksum_length);
}

/// Trimming goes by the time of last access, which many mounts do not keep by themselves.
void mark_used(const fs::path& path) {
    const std::array<timespec, 2> times{{{0, UTIME_NOW}, {0, UTIME_OMIT}}};
    utimensat(AT_FDCWD, path.c_str(), times.data(), 0);
}

/// Makes way for a new entry if something other than a file has taken its place.
void clear_obstacle(const fs::path& path) {
    std::error_code ignored;
    if (fs::exists(path, ignored) && !fs::is_regular_file(path, ignored)) remove_tree(path);
}

using namespace std::chrono_literals;
using WallClock = std::chrono::system_clock;

struct CachedFile {
    fs::path path;
    Bytes size;
    WallClock::time_point used;
};

std::vector<CachedFile> files_of(const fs::path& store_folder) {
    std::vector<CachedFile> files;
    // Other processes add and remove files meanwhile.
    std::error_code error;
    for (fs::recursive_directory_iterator at(store_folder, error), end; !error && at != end;
         at.increment(error)) {
        struct stat status{};
        if (at.depth() != 2 || lstat(at->path().c_str(), &status) != 0) continue;
        files.push_back({at->path(),
                         {status.st_blocks * 512},
                         WallClock::from_time_t(std::max(status.st_atime, status.st_mtime))});
    }
    return files;
}

CacheUsage usage_of(const std::vector<CachedFile>& files) {
    CacheUsage usage{files.size()};
    for (const auto& file : files) usage.size += file.size;
    return usage;
}

}  // namespace

Ledger::Ledger(fs::path file) : file_(std::move(file)) {
    mark_used(file_);
    for (const std::string& line : split_lines(read_untrusted_file(file_, Bytes::mib(256)))) {
        if (line.size() < checksum_length + key_length) continue;
        const auto record = std::string_view(line).substr(checksum_length);
        if (!line.starts_with(checksum_of(record))) continue;
        records_[{std::string(record.substr(0, key_length))}] = record.substr(key_length);
    }
}

std::optional<std::string> Ledger::find(const Digest& key) const {
    const std::scoped_lock lock(mutex_);
    const auto found = records_.find(key);
    if (found == records_.end()) return std::nullopt;
    return found->second;
}

std::size_t Ledger::size() const {
    const std::scoped_lock lock(mutex_);
    return records_.size();
}

void Ledger::add(const Digest& key, const std::string& value) {
    const std::scoped_lock lock(mutex_);
    if (records_.empty()) {
        clear_obstacle(file_);
        fs::create_directories(file_.parent_path());
    }
    const std::string record = key.hex + value;
    // The line feed comes first, so that a torn line does not take the next one with it.
    writing_to(file_, [&] {
        Fd::open(file_, O_WRONLY | O_CREAT | O_APPEND).write("\n" + checksum_of(record) + record);
    });
    records_[key] = value;
}

Store::Store(const fs::path& folder) : folder_(folder / "v1") {
    std::error_code error;
    fs::create_directories(folder_, error);
    // It holds secret tests and other people's programs.
    if (!error) fs::permissions(folder_, fs::perms::owner_all, error);
    if (error) {
        throw JudgeError("cannot use the cache at " + folder.string() + ": " + error.message() +
                         "; set JUDGE_CACHE_DIR to a folder of your own");
    }
    folder_ = fs::canonical(folder_);
}

Content Store::keep(const Content& content) const {
    const Digest digest = content.digest();
    if (auto kept = find(digest)) return *std::move(kept);
    const fs::path path = path_of("blobs", digest);
    clear_obstacle(path);
    AtomicFile file(path);
    file.copy_from(content.open());
    // Another process may publish the same bytes at any time. A fixed date keeps that from looking like a
    // change to those who are reading them.
    const std::array<timespec, 2> times{{{0, UTIME_NOW}, {1'000'000'000, 0}}};
    futimens(file.fd().get(), times.data());
    file.commit();
    return Content::at(path);
}

std::optional<Content> Store::find(const Digest& digest) const {
    const fs::path path = path_of("blobs", digest);
    std::error_code ignored;
    if (!fs::is_regular_file(path, ignored) || access(path.c_str(), R_OK) != 0) return std::nullopt;
    mark_used(path);
    Content content = Content::at(path);
    if (content.digest() != digest) return std::nullopt;
    return content;
}

bool Store::holds(const Digest& digest) const {
    return access(path_of("blobs", digest).c_str(), R_OK) == 0;
}

bool Store::expose(const Digest& digest, const fs::path& path) const {
    const auto content = find(digest);
    if (!content) return false;
    if (link(path_of("blobs", digest).c_str(), path.c_str()) == 0) return chmod(path.c_str(), 0644) == 0;
    content->copy_to(path, 0644);
    return true;
}

fs::path Store::path_of(std::string_view kind, const Digest& digest) const {
    return folder_ / kind / digest.hex.substr(0, 2) / digest.hex;
}

Bytes cache_limit() {
    const std::string text = environment_variable("JUDGE_CACHE_MIB");
    if (text.empty()) return Bytes::gib(4);
    const auto mib = parse_integer(text);
    if (!mib || *mib < 0 || *mib > (1 << 30))
        throw InputError("JUDGE_CACHE_MIB must be a whole number of MiB");
    return Bytes::mib(*mib);
}

CacheUsage measure_cache(const fs::path& store_folder) {
    return usage_of(files_of(store_folder));
}

CacheUsage trim_cache(const fs::path& store_folder, Bytes limit, Duration recent) {
    auto files = files_of(store_folder);
    std::ranges::sort(files, {}, &CachedFile::used);
    const Bytes total = usage_of(files).size;
    CacheUsage removed;
    for (const auto& file : files) {
        if ((limit > Bytes{} && total - removed.size <= limit) ||
            (recent > Duration{} && file.used > WallClock::now() - recent))
            break;
        remove_tree(file.path);
        removed = {removed.files + 1, removed.size + file.size};
    }
    return removed;
}

void trim_cache_if_due(const fs::path& store_folder) {
    const Bytes limit = cache_limit();
    const fs::path stamp = store_folder / "trimmed";
    std::error_code never;
    if (fs::last_write_time(stamp, never) > fs::file_time_type::clock::now() - 1h) return;
    remove_tree(stamp);
    write_atomically(stamp, "");
    trim_cache(store_folder, limit, 12h);
}

}  // namespace judge
