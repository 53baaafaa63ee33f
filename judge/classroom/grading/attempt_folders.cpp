#include "classroom/grading/attempt_folders.hpp"

#include <algorithm>
#include <map>

#include "base/text.hpp"
#include "base/unicode.hpp"

namespace judge {
namespace {

struct NumberedFolder {
    std::string parent;
    /// Such as "attempt". Empty for a bare number.
    std::string word;
    std::int64_t number = 0;
};

/// The outermost folder on this path that is named like an attempt, or else the innermost bare number: an
/// outer one may be the student's number.
std::optional<NumberedFolder> numbered_folder_of(const fs::path& file, const WantedProblems& problems) {
    std::optional<NumberedFolder> found;
    fs::path parent;
    for (const auto& part : file.parent_path()) {
        const std::string name = join(letter_runs(folded(to_utf8(part.native()))), "");
        const std::size_t digits = std::min(name.find_first_of("0123456789"), name.size());
        const std::string word = name.substr(0, digits);
        const auto number = parse_integer(name.substr(digits));
        const bool is_attempts_word =
            word.empty() || is_one_of(word, "attempt submission try versuch abgabe intento essai");
        if (number && is_attempts_word && problems_named_by(part / "-", problems).empty())
            found = NumberedFolder{parent, word, *number};
        if (found && !found->word.empty()) break;
        parent /= part;
    }
    return found;
}

}  // namespace

AttemptFolders split_attempt_folders(ExpandedFiles upload, const WantedProblems& problems,
                                     const Languages& languages) {
    const auto is_source = [&](const UploadedFile& file) {
        const fs::path name = file.name;
        return languages.for_file(name.extension() == ".txt" ? name.stem() : name) != nullptr;
    };
    std::map<std::int64_t, ExpandedFiles> by_number;
    std::optional<NumberedFolder> first;
    UploadedFiles loose;
    for (const auto& file : upload.files) {
        const auto folder = numbered_folder_of(file.name, problems);
        if (folder && !first && is_source(file)) first = folder;
    }
    for (const auto& file : upload.files) {
        const auto folder = numbered_folder_of(file.name, problems);
        if (folder && first && folder->parent == first->parent && folder->word == first->word) {
            by_number[folder->number].files.push_back(file);
        } else {
            loose.push_back(file);
        }
    }
    if (by_number.size() < 2 || std::ranges::any_of(loose, is_source))
        return {.attempts = {std::move(upload)}};
    AttemptFolders split{.is_guess = first->word.empty()};
    for (auto& [number, files] : by_number) split.attempts.push_back(std::move(files));
    std::ranges::move(loose, std::back_inserter(split.attempts.back().files));
    split.attempts.back().archives = std::move(upload.archives);
    return split;
}

}  // namespace judge
