#include <algorithm>
#include <set>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "classroom/lms/name_parts.hpp"
#include "classroom/lms/platforms/platforms.hpp"

namespace judge {
namespace {

/// Reads the names of a download that no platform made: a folder, a file or an archive for each student.
class FolderNames {
public:
    /// `files` holds no paperwork.
    FolderNames(const UploadedFiles& files, std::vector<std::string> problem_names);

    /// Names that differ only in letter case or Unicode form get the spelling that came first.
    NamedFile parse(const std::string& path);

private:
    /// Whether the path is of a file or an archive whose own name says whose it is.
    [[nodiscard]] bool is_named_by_hand(const std::string& path) const;

    struct Split {
        std::string student;
        std::string problem;
    };

    /// "ann" and "pots" for "ann_pots" or "pots-ann". Empty if the name holds no problem's at either end.
    [[nodiscard]] std::optional<Split> split_off_problem(const std::string& name) const;
    [[nodiscard]] NamedFile parse_students_path(const std::string& path) const;

    std::vector<std::string> problem_names_;
    /// As in pots/ann.cpp and maze/ann.cpp.
    bool problems_come_first_ = false;
    /// As in ann_pots/ and ann_maze/.
    bool folders_name_problems_ = false;
    std::map<std::string, std::string> spellings_;
};

FolderNames::FolderNames(const UploadedFiles& files, std::vector<std::string> problem_names)
    : problem_names_(std::move(problem_names)) {
    // The longest name wins: ann_big_sum is for big_sum and not for sum.
    std::ranges::stable_sort(problem_names_, std::greater(), &std::string::size);
    std::set<std::string> tops;
    std::set<std::string> affixes;
    for (const auto& file : files) {
        if (!contains(file.name, "/") || !tops.insert(top_of(file.name)).second) continue;
        if (const auto split = split_off_problem(top_of(file.name))) affixes.insert(split->problem);
    }
    const auto is_problem = [&](const std::string& top) {
        return std::ranges::count(problem_names_, folded(top), folded) > 0;
    };
    problems_come_first_ = tops.size() > 1 && std::ranges::all_of(tops, is_problem);
    folders_name_problems_ = affixes.size() > 1;
}

std::optional<FolderNames::Split> FolderNames::split_off_problem(const std::string& name) const {
    constexpr const char* separators = "-_. ";
    for (const auto& problem : problem_names_) {
        for (auto at = name.find_first_of(separators); at != std::string::npos;
             at = name.find_first_of(separators, at + 1)) {
            const std::string before = name.substr(0, at);
            const std::string after = name.substr(at + 1);
            const auto last_letter = before.find_last_not_of(separators);
            const auto first_letter = after.find_first_not_of(separators);
            if (last_letter == std::string::npos || first_letter == std::string::npos) continue;
            if (folded(after) == folded(problem)) return Split{before.substr(0, last_letter + 1), problem};
            if (folded(before) == folded(problem)) return Split{after.substr(first_letter), problem};
        }
    }
    return std::nullopt;
}

NamedFile FolderNames::parse_students_path(const std::string& path) const {
    if (!contains(path, "/")) {
        const auto split = split_off_problem(bare_name(path));
        return {.person = {split ? split->student : bare_name(path)}, .path = path};
    }
    if (const auto split = split_off_problem(top_of(path)); split && folders_name_problems_)
        return {.person = {split->student}, .path = path};
    return {.person = {top_of(path)}, .path = below_top(path)};
}

NamedFile FolderNames::parse(const std::string& path) {
    if (problems_come_first_ && !contains(path, "/")) return {};
    NamedFile named = parse_students_path(problems_come_first_ ? below_top(path) : path);
    if (problems_come_first_) named.path = top_of(path) + "/" + named.path;
    // Two folders side by side are two people, unless the roster shows otherwise.
    if (is_named_by_hand(path)) {
        named.person.id = spellings_.try_emplace(folded(named.person.id), named.person.id).first->second;
        named.typed_name = contains(path, "/") ? top_of(path) : bare_name(path);
    }
    named.origin = named.person.id;
    return named;
}

bool FolderNames::is_named_by_hand(const std::string& path) const {
    return problems_come_first_ || folders_name_problems_ || !contains(path, "/");
}

struct PlainFolders : Platform {
    PlainFolders() : Platform({.name = "folders", .has_free_names = true}) {}

    [[nodiscard]] NameReader name_reader(const UploadedFiles& files,
                                         const std::vector<std::string>& problem_names) const override {
        return [names =
                    FolderNames(without_paperwork(files), problem_names)](const UploadedFile& file) mutable {
            return is_paperwork(file) || file.name.starts_with("..") ? std::nullopt
                                                                     : std::optional(names.parse(file.name));
        };
    }

    /// Sets each login to the part of a cloned repository's name that the class does not share.
    void finish(const UploadedFiles& /*files*/, Download& download) const override {
        std::vector<std::string> ids;
        ids.reserve(download.hand_ins.size());
        for (const auto& hand_in : download.hand_ins) ids.push_back(hand_in.person.id);
        if (ids.size() < 2) return;
        for (const auto& prefix : common_prefixes(ids)) {
            const auto has_prefix = [&](const std::string& id) {
                return id.starts_with(prefix) && id != prefix;
            };
            if (!prefix.ends_with('-') || !std::ranges::all_of(ids, has_prefix)) continue;
            for (auto& hand_in : download.hand_ins)
                hand_in.person.login = hand_in.person.id.substr(prefix.size());
            return;
        }
    }
};

}  // namespace

const Platform& plain_folders() {
    static const PlainFolders platform;
    return platform;
}

}  // namespace judge
