#include "problems/formats/problem_files.hpp"

#include <algorithm>

#include "base/files.hpp"
#include "base/glob.hpp"
#include "base/text.hpp"
#include "base/yaml.hpp"

namespace judge {

ProblemFiles::ProblemFiles(fs::path root)
    : root_(std::move(root)), ignored_(Yaml::load_optional(root_ / "judge.yaml")["ignore"].texts()) {
    for (auto& pattern : ignored_) {
        if (pattern.ends_with('/')) pattern.pop_back();
    }
}

bool ProblemFiles::is_ignored(const fs::path& name) const {
    return std::ranges::any_of(
        ignored_, [&](const std::string& pattern) {  // A pattern without a slash fits a name in any folder.
            return glob_covers(pattern, name.native()) || glob_covers(pattern, name.filename().native());
        });
}

bool ProblemFiles::has(const fs::path& name) const {
    return fs::exists(root_ / name) && !is_ignored(name);
}

std::string ProblemFiles::start_of(const fs::path& name) const {
    return has(name) ? from_utf16(read_untrusted_file(fs::canonical(root_ / name), Bytes::kib(64))) : "";
}

std::vector<fs::path> ProblemFiles::below(const fs::path& folder) const {
    if (std::distance(folder.begin(), folder.end()) > 16)
        throw InputError({root_ / folder}, "nested more than 16 folders deep");
    std::vector<fs::path> names;
    for (const auto& entry : visible_entries(root_ / folder)) {
        const fs::path name = folder / entry.filename();
        if (is_clutter(entry.filename()) || is_ignored(name)) continue;
        if (fs::is_directory(entry) && entry.extension() != ".files") {
            std::ranges::move(below(name), std::back_inserter(names));
        } else {
            names.push_back(name);
        }
    }
    return names;
}

}  // namespace judge
