#include "classroom/lms/platform.hpp"

#include "base/text.hpp"
#include "classroom/lms/roster.hpp"

namespace judge {

bool Platform::may_hold_ids(const Roster& roster, std::size_t column) const {
    return is_distinctive(roster.table, column);
}

const Platform* platform_named(const std::string& name) {
    for (const Platform* platform : all_platforms()) {
        if (lowercase(platform->traits.name) == lowercase(name)) return platform;
    }
    return nullptr;
}

const Platform& platform_of(const ClassResults& results) {
    const Platform* platform = platform_named(results.layout);
    return platform != nullptr ? *platform : plain_folders();
}

bool is_paperwork(const UploadedFile& file) {
    const std::string name = lowercase(file.name);
    if (contains(name, "/")) return false;
    return file.kind == UploadedFile::Kind::Clutter ||
           is_one_of(name, "index.html makefile cmakelists.txt") || name.starts_with("readme") ||
           is_one_of(fs::path(name).extension().native(), ".csv .tsv .xlsx .yaml .yml .json");
}

UploadedFiles without_paperwork(UploadedFiles files) {
    std::erase_if(files, is_paperwork);
    return files;
}

}  // namespace judge
