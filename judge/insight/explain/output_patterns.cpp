#include "insight/explain/output_patterns.hpp"

#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "problems/checking/printed_tokens.hpp"

namespace judge {
namespace {

using Words = std::vector<std::string>;

std::string without_space(std::string text) {
    std::erase_if(text, is_space);
    return text;
}

Words numbers_among(Words words) {
    std::erase_if(words, [](const std::string& word) { return !parse_number(word); });
    return words;
}

std::size_t distance_between(const Wording& one, const Wording& other) {
    Words difference;
    std::ranges::set_symmetric_difference(one, other, std::back_inserter(difference));
    return difference.size();
}

bool is_reworded(const Wording& found, const Wording& wanted, bool has_numbers,
                 const std::multiset<Wording>& wordings) {
    // Words that only one answer has may be its data.
    if (wordings.count(wanted) < 2 && (!has_numbers || wordings.size() > 1)) return false;
    const std::size_t distance = distance_between(found, wanted);
    if (distance == 0 || (!has_numbers && (wanted.size() < 2 || distance > wanted.size()))) return false;
    return (found.empty() && has_numbers) || std::ranges::none_of(wordings, [&](const Wording& other) {
               return other != wanted && distance_between(found, other) <= distance;
           });
}

int decimals_of(const std::string& number) {
    return contains(number, ".") ? static_cast<int>(number.size() - number.find('.') - 1) : 0;
}

std::string pattern_in_number(const std::string& wanted, const std::string& found) {
    constexpr double int_range = 2147483648.0;
    const double right = parse_number(wanted).value_or(0);
    const double wrong = parse_number(found).value_or(0);
    const double gap = std::abs(right - wrong);
    const double last_digit = std::pow(10, -std::min(decimals_of(wanted), decimals_of(found)));
    if (wrong == std::trunc(right) && gap > 0 && (wrong != 0 || std::abs(right) >= 0.1))
        return "integer-division";
    // A fraction in place of a whole number is another value.
    const bool is_same_value = gap == 0 || (decimals_of(wanted) > 0 && gap <= last_digit * 0.51);
    if (decimals_of(wanted) != decimals_of(found) && is_same_value) return "digits";
    if (wrong == -right) return "sign";
    if (std::abs(right) >= int_range && std::abs(wrong) <= int_range) return "overflow";
    if (decimals_of(wanted) > 0 && (gap <= last_digit * 1.01 || gap <= std::abs(right) * 1e-6))
        return "rounding";
    if (gap == 1) return wrong > right ? "one more" : "one less";
    return std::abs(wrong) > 20'000 && std::abs(wrong) > std::abs(right) * 1000 && decimals_of(found) == 0
               ? "garbage"
               : "";
}

/// For texts that differ only in some numbers, and in all of them alike.
std::optional<std::string> pattern_in_numbers(const Words& wanted, const Words& found) {
    if (wanted.size() != found.size()) return std::nullopt;
    std::set<std::string> patterns;
    for (std::size_t index = 0; index < wanted.size(); ++index) {
        if (wanted[index] == found[index]) continue;
        if (!parse_number(wanted[index]) || !parse_number(found[index])) return std::nullopt;
        patterns.insert(pattern_in_number(wanted[index], found[index]));
    }
    if (patterns.size() != 1 || patterns.contains("")) return std::nullopt;
    return patterns.begin()->starts_with("one ") ? "off-by-one" : *patterns.begin();
}

std::optional<std::string> pattern_in_sequence(const Words& wanted, const Words& found) {
    if (wanted.empty() || found.empty() || wanted == found) return std::nullopt;
    if (wanted.size() > 2 && std::equal(wanted.begin(), wanted.end(), found.rbegin(), found.rend()))
        return "reversed";
    if (std::multiset(wanted.begin(), wanted.end()) == std::multiset(found.begin(), found.end()))
        return "order";
    const auto [wanted_rest, found_rest] = std::ranges::mismatch(wanted, found);
    if (found_rest == found.end()) return "missing-end";
    if (wanted_rest == wanted.end()) return "extra-end";
    return pattern_in_numbers(wanted, found);
}

/// The input starts with the number of cases, each has a line of output, and only the first is right.
bool is_right_on_first_case_only(const std::string& input, const std::string& answer,
                                 const std::string& output) {
    const Words wanted = split_lines(trim(answer));
    const Words found = split_lines(trim(output));
    const auto cases = parse_integer(trim(input.substr(0, input.find('\n'))));
    if (cases != std::ssize(wanted) || wanted.size() < 2 || found.size() != wanted.size() ||
        trim(wanted[0]) != trim(found[0]))
        return false;
    return std::equal(
        wanted.begin() + 1, wanted.end(), found.begin() + 1,
        [](const std::string& one, const std::string& other) { return trim(one) != trim(other); });
}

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

Wording wording_of(std::string_view text) {
    Wording wording;
    for (auto& word : words_and_numbers(text)) {
        if (!parse_number(word)) wording.insert(std::move(word));
    }
    return wording;
}

std::optional<std::string> pattern_in(const std::string& input, const std::string& answer,
                                      const std::string& output, const std::multiset<Wording>& wordings) {
    if (trim(output).empty() && !trim(answer).empty()) return "no-output";
    const auto is_unprintable = [](char byte) { return byte >= 0 && byte < ' ' && !is_space(byte); };
    if ((std::ranges::any_of(output, is_unprintable) || to_utf8(output) != output) &&
        to_utf8(answer) == answer && std::ranges::none_of(answer, is_unprintable))
        return "stray-bytes";
    if (without_space(answer) == without_space(output)) return "spacing";
    if (lowercase(without_space(answer)) == lowercase(without_space(output))) return "letter-case";
    const Words wanted = words_and_numbers(answer);
    const Words found = words_and_numbers(output);
    if (wanted == found)
        return wanted.size() > 1 || !wording_of(answer).empty() ? std::optional<std::string>("punctuation")
                                                                : std::nullopt;
    const Words numbers = numbers_among(wanted);
    if (numbers == numbers_among(found) &&
        is_reworded(wording_of(output), wording_of(answer), !numbers.empty(), wordings))
        return "wording";
    auto pattern = pattern_in_sequence(wanted, found);
    if ((!pattern || pattern == "off-by-one") && is_right_on_first_case_only(input, answer, output))
        return "first-case-only";
    return pattern;
}

namespace {

std::string space_in_words(const std::string& space) {
    const auto breaks = static_cast<std::size_t>(std::ranges::count(space, '\n'));
    if (breaks > 0) return breaks == 1 ? "a line break" : plural(breaks, "line break");
    const char* name = contains(space, "\t") ? "tab" : "space";
    return space.size() == 1 ? std::string("a ") + name : plural(space.size(), name);
}

std::string change_of_space(const std::string& wanted, const std::string& found) {
    if (wanted.empty()) return "Remove " + space_in_words(found);
    if (found.empty()) return "Add " + space_in_words(wanted);
    return "Print " + space_in_words(wanted) + " in place of " + space_in_words(found);
}

}  // namespace

SpacingFix spacing_fix(const std::string& answer, const std::string& output, bool is_exact) {
    const auto take_space = [](const std::string& text, std::size_t& at) {
        const std::size_t start = at;
        while (at < text.size() && is_space(text[at])) ++at;
        return text.substr(start, at - start);
    };

    for (std::size_t in_answer = 0, in_output = 0; in_answer <= answer.size() && in_output <= output.size();
         ++in_answer, ++in_output) {
        const std::size_t start = in_answer;
        std::string wanted = take_space(answer, in_answer);
        std::string found = take_space(output, in_output);
        const bool is_edge = start == 0 || in_answer == answer.size();
        if (wanted == found || (!is_exact && (is_edge || wanted.empty() == found.empty()))) continue;
        const bool ends_line = wanted.starts_with('\n');
        for (; !wanted.empty() && !found.empty() && wanted.back() == found.back(); found.pop_back())
            wanted.pop_back();
        const std::string action = change_of_space(wanted, found);
        if (wanted.empty() && ends_line && !contains(found, "\n"))
            return {action + " at the end of the line"};
        if (is_edge) return {action + (start == 0 ? " at the start" : " at the very end")};
        const std::size_t word = answer.find_last_of(" \n\t", start - 1) + 1;
        return {action, "after \"" +
                            clip(answer.substr(std::max(word, start - std::min<std::size_t>(start, 20)),
                                               std::min<std::size_t>(start - word, 20)),
                                 24) +
                            "\""};
    }
    return {};
}

std::optional<std::string> pattern_in_value(const std::string& answer, const std::string& value) {
    if (trim(value) == "None") return "returns-none";
    const Words wanted = words_and_numbers(answer);
    const Words found = words_and_numbers(value);
    if (wanted == found && trim(answer).substr(0, 1) != trim(value).substr(0, 1)) return "returned-type";
    return pattern_in_sequence(wanted, found);
}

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
