#include "classroom/lms/name_parts.hpp"

#include <algorithm>
#include <map>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "classroom/intake/upload.hpp"

namespace judge {

bool is_number(std::string_view text) {
    return !text.empty() && std::ranges::all_of(text, is_digit);
}

std::vector<std::string> split_at(const std::string& text, std::string_view separator) {
    std::vector<std::string> parts;
    for (std::size_t begin = 0; begin <= text.size();) {
        const std::size_t end = std::min(text.find(separator, begin), text.size());
        parts.push_back(text.substr(begin, end - begin));
        begin = end + separator.size();
    }
    return parts;
}

std::string join_range(const std::vector<std::string>& parts, std::size_t begin, std::size_t end,
                       std::string_view separator) {
    return join({parts.begin() + static_cast<std::ptrdiff_t>(begin),
                 parts.begin() + static_cast<std::ptrdiff_t>(end)},
                separator);
}

std::vector<std::string> name_keys(const std::string& name) {
    constexpr std::size_t most_words = 8;
    auto words = letter_runs(folded(name));
    if (words.size() > most_words) return {join(words, "")};
    std::vector<std::string> keys;
    for (std::size_t turn = 0; turn < words.size(); ++turn) {
        keys.push_back(join(words, ""));
        // "Team 1 2" is not "Team 2 1".
        if (std::ranges::any_of(name, is_digit)) return keys;
        std::ranges::rotate(words, words.begin() + 1);
    }
    std::ranges::sort(words);
    if (words.size() > 2) keys.push_back(join(words, " "));
    return keys;
}

bool is_same_name(const std::string& one, const std::string& other) {
    const auto keys = name_keys(one);
    return std::ranges::find_first_of(keys, name_keys(other)) != keys.end();
}

bool names_differ_wholly(const std::string& one, const std::string& other) {
    const auto has_word_of = [](const std::string& name, const std::string& words) {
        const std::string run = join(letter_runs(without_accents(name)), "");
        return std::ranges::any_of(letter_runs(without_accents(words)), [&](const std::string& word) {
            return word.size() > 1 && contains(run, word);
        });
    };
    return !is_same_name(one, other) && !has_word_of(one, other) && !has_word_of(other, one);
}

std::vector<std::string> common_prefixes(const std::vector<std::string>& ids) {
    std::map<std::string, std::size_t> uses;
    for (const auto& id : ids) {
        for (auto at = id.find_first_of("-_"); at != std::string::npos && at + 1 < id.size();
             at = id.find_first_of("-_", at + 1))
            ++uses[id.substr(0, at + 1)];
    }
    std::vector<std::string> prefixes;
    for (const auto& [prefix, count] : uses) {
        if (count * 2 > ids.size()) prefixes.push_back(prefix);
    }
    std::ranges::reverse(prefixes);
    return prefixes;
}

std::string bare_name(const std::string& file) {
    if (is_archive_name(file)) return without_archive_ending(file);
    const fs::path stem = fs::path(file).stem();
    const bool has_two_endings =
        lowercase(file).ends_with(".txt") && is_one_of(stem.extension().native(), ".c .cpp .py .java .js");
    return has_two_endings ? stem.stem() : stem;
}

}  // namespace judge
