#include "programs/toolchain/installed_files.hpp"

#include <sys/stat.h>

#include <set>

#include "base/content.hpp"
#include "base/text.hpp"

namespace judge {
namespace {

class Survey {
public:
    void add(const fs::path& path, int levels) {
        struct stat status{};
        if (stat(path.c_str(), &status) != 0) return;
        if (!S_ISDIR(status.st_mode)) {
            key_.add(path.native(), status.st_size)
                .add("seconds", status.st_mtim.tv_sec)
                .add("nanoseconds", status.st_mtim.tv_nsec);
            return;
        }
        // Python writes __pycache__ by itself, and links may lead in a circle.
        if (levels == 0 || path.filename() == "__pycache__" ||
            !folders_.emplace(status.st_dev, status.st_ino).second)
            return;
        std::error_code unreadable;
        std::set<std::string> entries;
        for (const auto& entry : fs::directory_iterator(path, unreadable)) entries.insert(entry.path());
        for (const auto& entry : entries) add(entry, levels - 1);
    }

    KeyBuilder& key() { return key_; }

private:
    KeyBuilder key_{"survey"};
    std::set<std::pair<dev_t, ino_t>> folders_;
};

}  // namespace

Digest survey_of(const std::vector<std::string>& paths) {
    constexpr int most_levels = 64;
    Survey survey;
    for (const auto& path : paths) survey.add(path, most_levels);
    return survey.key().finish();
}

Digest survey_of_packages(const fs::path& prefix) {
    Survey survey;
    // Its bytes count, so that two machines with the same packages can share a cache.
    const fs::path debians_list = "/var/lib/dpkg/status";
    if (fs::is_regular_file(debians_list)) survey.key().add("dpkg", Content::at(debians_list).digest());
    for (const fs::path& path : {fs::path("/var/lib/rpm/rpmdb.sqlite"), fs::path("/var/lib/rpm/Packages"),
                                 fs::path("/var/log/pacman.log"), prefix / "conda-meta", prefix / "include",
                                 prefix / "lib", fs::path("/usr/include"), fs::path("/usr/lib")})
        survey.add(path, 1);
    return survey.key().finish();
}

std::vector<std::string> paths_in_flags(const std::vector<std::string>& flags) {
    std::vector<std::string> paths;
    for (const auto& flag : flags) {
        const auto slash = flag.find('/');
        if (slash == 0 || (slash != std::string::npos &&
                           is_one_of(flag.substr(0, slash), "-I -L -isystem -iquote -idirafter -include")))
            paths.push_back(flag.substr(slash));
    }
    return paths;
}

}  // namespace judge
