#include "programs/languages/file_index.hpp"

#include <algorithm>
#include <tuple>

#include "base/errors.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"

namespace judge {

std::size_t folder_distance(const std::string& one, const std::string& other) {
    const auto [rest_of_one, rest_of_other] = std::ranges::mismatch(one, other);
    return static_cast<std::size_t>(std::count(rest_of_one, one.end(), '/') +
                                    std::count(rest_of_other, other.end(), '/'));
}

FileIndex::FileIndex(std::vector<std::string> names) : names_(std::move(names)) {
    for (std::size_t file = 0; file < names_.size(); ++file) {
        by_path_.emplace(fs::path(names_[file]).lexically_normal(), file);
        by_folded_name_[folded(fs::path(names_[file]).filename().native())].push_back(file);
    }
}

std::optional<FileIndex::Found> FileIndex::at_path(const std::string& path) const {
    const auto found = by_path_.find(fs::path(path).lexically_normal());
    if (found == by_path_.end()) return std::nullopt;
    return Found{.file = found->second, .is_exact = true};
}

std::optional<FileIndex::Found> FileIndex::nearest(const Reference& reference,
                                                   const std::string& from) const {
    const std::string wanted = folded(replace_all(reference.path, "\\", "/"));
    const auto namesakes = by_folded_name_.find(fs::path(wanted).filename());
    if (namesakes == by_folded_name_.end()) return std::nullopt;
    std::multimap<std::tuple<bool, std::size_t>, std::size_t> ranked;
    for (const std::size_t file : namesakes->second) {
        const std::string path = "/" + names_[file];
        const bool is_on_include_path =
            path.ends_with("/include/" + reference.path) || path.ends_with("/inc/" + reference.path);
        if (reference.search == Reference::Search::IncludeFolders && !is_on_include_path) continue;
        const bool has_other_folders = !folded(path).ends_with("/" + wanted);
        if (has_other_folders && wanted.ends_with("/__init__.py")) continue;
        if (names_[file] != from)
            ranked.insert({{has_other_folders, folder_distance(from, names_[file])}, file});
    }
    if (ranked.empty()) return std::nullopt;
    return Found{.file = ranked.begin()->second, .has_rival = ranked.count(ranked.begin()->first) > 1};
}

std::optional<FileIndex::Found> FileIndex::find(const Reference& reference, const std::string& from) const {
    using enum Reference::Search;
    fs::path folder = reference.search == IncludeFolders ? fs::path() : fs::path(from).parent_path();
    if (auto found = at_path(folder / reference.path)) return found;
    if (reference.search == Beside) return std::nullopt;
    while (!folder.empty()) {
        folder = folder.parent_path();
        if (auto found = at_path(folder / reference.path)) {
            found->is_exact = folder.empty();
            return found;
        }
    }
    return reference.search == Upwards ? std::nullopt : nearest(reference, from);
}

}  // namespace judge
