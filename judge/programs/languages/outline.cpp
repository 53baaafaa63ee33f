#include "programs/languages/outline.hpp"

#include <algorithm>
#include <functional>
#include <tuple>

#include "base/errors.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"

namespace judge {
namespace {

bool uses(const EntryCandidate& user, const EntryCandidate& used) {
    return user.members.contains(used.file) && !used.members.contains(user.file);
}

std::vector<EntryCandidate> those_that(const std::vector<EntryCandidate>& candidates,
                                       const std::function<bool(const EntryCandidate&)>& holds) {
    std::vector<EntryCandidate> found;
    std::ranges::copy_if(candidates, std::back_inserter(found), holds);
    return found;
}

}  // namespace

std::vector<EntryCandidate> without_libraries(const std::vector<EntryCandidate>& candidates) {
    const auto kept = those_that(candidates, [&](const EntryCandidate& one) {
        const bool is_used =
            std::ranges::any_of(candidates, [&](const EntryCandidate& other) { return uses(other, one); });
        return !is_used || (one.start == Start::Yes && (one.has_problems_name || one.has_usual_name));
    });
    return kept.empty() ? candidates : kept;
}

std::optional<EntryChoice> choose_entry(const std::vector<EntryCandidate>& candidates) {
    if (candidates.size() == 1) return EntryChoice{candidates[0].file};
    const auto named = those_that(candidates, &EntryCandidate::has_problems_name);
    const auto usual = those_that(candidates, &EntryCandidate::has_usual_name);
    const auto is_part_of_usual = [&](const EntryCandidate& one) {
        return usual[0].members.contains(one.file);
    };
    if (usual.size() == 1 && std::ranges::all_of(named, is_part_of_usual))
        return EntryChoice{.file = usual[0].file, .is_guess = true};
    if (named.size() == 1) {
        const bool is_used =
            std::ranges::any_of(candidates, [&](const EntryCandidate& one) { return uses(one, named[0]); });
        return EntryChoice{.file = named[0].file, .is_guess = is_used || !usual.empty()};
    }
    const auto sure =
        those_that(candidates, [](const EntryCandidate& one) { return one.start == Start::Yes; });
    if (named.empty() && sure.size() == 1) return EntryChoice{.file = sure[0].file, .is_guess = true};
    return std::nullopt;
}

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
