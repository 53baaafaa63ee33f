#include <algorithm>

#include "base/text.hpp"
#include "insight/explain/output_patterns.hpp"

namespace judge {
namespace {

/// The letters of a token, which stay the same from one right answer to another.
std::string letters_of(const std::string& token) {
    std::string letters = lowercase(token);
    std::erase_if(letters, [](char byte) {
        return (byte < 'a' || byte > 'z') && static_cast<unsigned char>(byte) < 0x80;
    });
    return letters;
}

/// What follows the last word on the line that no answer uses. Empty if there is no such word.
std::optional<std::string> after_foreign_words(const std::string& line,
                                               const std::set<std::string>& vocabulary) {
    const auto words = split_words(line);
    const auto is_foreign = [&](const std::string& word) { return !vocabulary.contains(letters_of(word)); };
    const auto last = std::find_if(words.rbegin(), words.rend(), is_foreign);
    if (last == words.rend()) return std::nullopt;
    // A prompt without a final space runs into the answer, as in "n:6".
    const auto prompt_end = last->find_last_of(":=>?");
    const std::string glued = prompt_end == std::string::npos ? "" : last->substr(prompt_end + 1);
    return glued + " " + join({last.base(), words.end()}, " ");
}

bool has_lines_in_order(const std::vector<std::string>& lines, const std::string& answer) {
    auto at = lines.begin();
    for (const auto& wanted : split_lines(answer)) {
        at = std::find_if(at, lines.end(),
                          [&](const std::string& line) { return trim(line) == trim(wanted); });
        if (at == lines.end()) return false;
        ++at;
    }
    return true;
}

}  // namespace

std::vector<std::string> without_chatter(const std::string& output, const std::string& answer) {
    std::set<std::string> vocabulary{""};
    for (const auto& word : split_words(answer)) vocabulary.insert(letters_of(word));
    const auto lines = split_lines(output);

    std::string without_lines;
    std::string without_prompts;
    std::string without_first_prompt_and_lines;
    for (const auto& line : lines) {
        const auto rest = after_foreign_words(line, vocabulary);
        without_prompts += rest.value_or(line) + "\n";
        if (!rest) without_lines += line + "\n";
        if (!rest || &line == lines.data()) without_first_prompt_and_lines += rest.value_or(line) + "\n";
    }
    std::set<std::string> guesses{without_lines, without_prompts, without_first_prompt_and_lines};
    if (has_lines_in_order(lines, answer)) guesses.insert(answer);
    std::erase_if(guesses, [&](const std::string& guess) {
        return trim(guess).empty() || split_words(guess) == split_words(output);
    });
    return {guesses.begin(), guesses.end()};
}

}  // namespace judge
