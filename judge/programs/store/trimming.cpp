#include "programs/store/trimming.hpp"

#include <sys/stat.h>

#include <algorithm>
#include <vector>

#include "base/environment.hpp"
#include "base/files.hpp"
#include "base/text.hpp"

namespace judge {
namespace {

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
