#include "problems/checking/prompt_comparison.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include "base/text.hpp"

namespace judge {
namespace {

/// Room for a menu, or for "Enter 2 numbers:".
constexpr std::size_t most_in_first_prompts = 12;

bool is_letter(char byte) {
    return static_cast<unsigned char>(byte) >= 0x80 || (ascii_lower(byte) >= 'a' && ascii_lower(byte) <= 'z');
}

/// 0 unless the text starts with a number.
std::size_t length_of_number(std::string_view text, bool may_have_sign) {
    const auto digit_at = [&](std::size_t at) { return at < text.size() && is_digit(text[at]); };
    std::size_t end = may_have_sign && text[0] == '-' ? 1 : 0;
    if (!digit_at(end)) return 0;
    while (digit_at(end) || (digit_at(end + 1) && text[end] == '.')) ++end;
    if (end + 1 < text.size() && ascii_lower(text[end]) == 'e') {
        std::size_t exponent = end + (text[end + 1] == '-' || text[end + 1] == '+' ? 2 : 1);
        while (digit_at(exponent)) end = ++exponent;
    }
    return end;
}

bool is_same_result(const std::string& expected, const std::string& actual,
                    const ComparisonOptions& options) {
    const auto wanted = parse_number(expected);
    const auto found = parse_number(actual);
    return expected == actual || (wanted && found && options.tolerance.accepts(*wanted, *found));
}

}  // namespace

std::vector<std::string> words_and_numbers(std::string_view text) {
    std::vector<std::string> tokens;
    for (std::size_t at = 0; at < text.size();) {
        const std::string_view rest = text.substr(at);
        std::size_t length = length_of_number(rest, at == 0 || !is_digit(text[at - 1]));
        if (length == 0)
            length = static_cast<std::size_t>(std::ranges::find_if_not(rest, is_letter) - rest.begin());
        if (length > 0) tokens.push_back(lowercase(rest.substr(0, length)));
        at += std::max<std::size_t>(length, 1);
    }
    return tokens;
}

std::set<std::string> result_words_of(const std::vector<std::string>& answers) {
    std::map<std::string, std::size_t> counts;
    for (const auto& answer : answers) {
        const auto tokens = words_and_numbers(answer);
        for (const auto& word : std::set(tokens.begin(), tokens.end())) {
            if (is_letter(word[0])) ++counts[word];
        }
    }
    std::set<std::string> words;
    for (const auto& [word, count] : counts) {
        if (count < answers.size()) words.insert(word);
    }
    return words;
}

bool is_answer_among_prompts(const PromptedRun& run, const std::set<std::string>& result_words,
                             const ComparisonOptions& options) {
    auto wanted = words_and_numbers(run.answer);
    // An answer of nothing but signs, such as a picture, has to be there as it is.
    if (wanted.empty()) return !trim(run.answer).empty() && trim(run.output).ends_with(trim(run.answer));
    const auto given = words_and_numbers(run.input);
    std::multiset<std::string> echoes(given.begin(), given.end());
    const std::size_t all_wanted = wanted.size();
    std::size_t extras = 0;
    bool follows_at_once = false;
    for (auto found = words_and_numbers(run.output); !found.empty(); found.pop_back()) {
        const std::string& token = found.back();
        const bool is_next_to_answer = std::exchange(follows_at_once, false);
        if (!wanted.empty() && is_same_result(wanted.back(), token, options)) {
            wanted.pop_back();
            follows_at_once = true;
            continue;
        }
        if (is_letter(token[0]) && !result_words.contains(token)) continue;
        if (wanted.size() == all_wanted) return false;
        if (const auto echo = echoes.find(token); echo != echoes.end()) {
            echoes.erase(echo);
            continue;
        }
        // "not" before "prime" is no prompt.
        if (!wanted.empty() || (is_next_to_answer && is_letter(token[0])) || ++extras > most_in_first_prompts)
            return false;
    }
    return wanted.empty();
}

}  // namespace judge
