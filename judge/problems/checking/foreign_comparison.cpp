#include "problems/checking/foreign_comparison.hpp"

#include <regex.h>

#include <algorithm>
#include <cmath>
#include <memory>

#include "base/errors.hpp"
#include "base/pattern.hpp"
#include "base/text.hpp"
#include "model/comparison_options.hpp"

namespace judge {
namespace {

/// The C library's search can take time in the square of this.
constexpr Bytes longest_searched = Bytes::kib(64);

bool matches_exact_text(std::string_view quoted, std::string_view output) {
    const bool may_have_prefix = quoted.starts_with('*');
    quoted.remove_prefix(may_have_prefix ? 2 : 1);
    quoted.remove_suffix(1);
    if (!quoted.empty() && !quoted.ends_with('\n') && output.ends_with('\n')) output.remove_suffix(1);
    return may_have_prefix ? output.ends_with(quoted) : output == quoted;
}

bool matches_pattern(std::string_view literal, const std::string& output) {
    const auto end = literal.rfind('/');
    const std::string_view flags = literal.substr(end + 1);
    regex_t pattern{};
    const int options = REG_EXTENDED | REG_NOSUB | (contains(flags, "i") ? REG_ICASE : 0) |
                        (contains(flags, "m") ? REG_NEWLINE : 0);
    if (flags.find_first_not_of("im ") != std::string_view::npos ||
        regcomp(&pattern, std::string(literal.substr(1, end - 1)).c_str(), options) != 0)
        throw JudgeError("the case's regular expression is malformed");
    const std::unique_ptr<regex_t, void (*)(regex_t*)> owner(&pattern, regfree);
    if (output.size() > longest_searched.size())
        throw JudgeError("the output is too long to search for a regular expression");
    return regexec(&pattern, output.c_str(), 0, nullptr, 0) == 0;
}

std::vector<std::string> numbers_in(std::string_view text) {
    std::vector<std::string> numbers;
    for (auto at = text.find_first_of("0123456789+-."); at != std::string_view::npos;
         at = text.find_first_of("0123456789+-.", at)) {
        const std::string_view run = text.substr(at, text.find_first_not_of("0123456789+-.eE", at) - at);
        if (parse_number(run)) numbers.emplace_back(run);
        at += run.size();
    }
    return numbers;
}

std::optional<std::int64_t> whole_number_in(std::string_view text) {
    return parse_integer(text.starts_with('+') ? text.substr(1) : text);
}

bool is_same_number(const std::string& expected, const std::string& actual) {
    if (const auto whole = whole_number_in(expected)) return whole == whole_number_in(actual);
    const double wanted = parse_number(expected).value_or(0);
    return std::abs(parse_number(actual).value_or(0) - wanted) <
           0.0001 * (wanted == 0 ? 1 : std::abs(wanted));
}

bool matches_numbers(std::string_view expected, std::string_view output) {
    const auto wanted = numbers_in(expected);
    const auto found = numbers_in(output);
    if (found.size() < wanted.size() || (found.size() > wanted.size() && !expected.starts_with('*')))
        return false;
    return std::equal(wanted.rbegin(), wanted.rend(), found.rbegin(), is_same_number);
}

std::vector<std::string> vpl_words_in(std::string_view text) {
    std::string spaced = lowercase(text);
    const auto is_punctuation = [](char byte) {
        return static_cast<unsigned char>(byte) < 0x80 && !is_digit(byte) && (byte < 'a' || byte > 'z');
    };
    std::ranges::replace_if(spaced, is_punctuation, ' ');
    return split_words(spaced);
}

bool matches_one(std::string_view expected, const std::string& output) {
    expected = trim(expected);
    const bool is_quoted = (expected.size() > 1 && expected.starts_with('"')) ||
                           (expected.size() > 3 && expected.starts_with("*\""));
    if (is_quoted && expected.ends_with('"')) return matches_exact_text(expected, output);
    if (expected.size() > 2 && expected.starts_with('/') && expected.rfind('/') > 0)
        return matches_pattern(expected, output);
    const auto is_number = [](const std::string& word) { return parse_number(word).has_value(); };
    if (std::ranges::all_of(split_words(replace_all(expected, "*", " ")), is_number))
        return matches_numbers(expected, output);
    const auto wanted = vpl_words_in(expected);
    const auto found = vpl_words_in(output);
    return found.size() >= wanted.size() && std::equal(wanted.rbegin(), wanted.rend(), found.rbegin());
}

using Style = ComparisonOptions::Style;

bool holds_javascript_pattern(const std::string& text, const std::string& pattern) {
    try {
        return Pattern(pattern, Pattern::Dialect::JavaScript).is_in(text);
    } catch (const std::invalid_argument& error) {
        throw JudgeError(error.what());
    }
}

std::string as_classroom_reads(const Content& content) {
    return std::string(trim(replace_all(to_utf8(content.text()), "\r\n", "\n")));
}

}  // namespace

bool vpl_accepts(const std::string& answer, const std::string& output) {
    const std::string actual = replace_all(output, "\r", "");
    for (std::size_t begin = 0; begin <= answer.size();) {
        const std::size_t end = std::min(answer.find(vpl_output_separator, begin), answer.size());
        if (matches_one(std::string_view(answer).substr(begin, end - begin), actual)) return true;
        begin = end + vpl_output_separator.size();
    }
    return false;
}

bool is_accepted_in_style(Style style, const Content& answer, const Content& output) {
    if (style == Style::Vpl) return vpl_accepts(answer.text(), output.text());
    const std::string actual = as_classroom_reads(output);
    if (style == Style::ClassroomRegex) return holds_javascript_pattern(actual, to_utf8(answer.text()));
    return style == Style::ClassroomExact ? actual == as_classroom_reads(answer)
                                          : contains(actual, as_classroom_reads(answer));
}

std::string rejection_in_style(Style style) {
    switch (style) {
        case Style::ClassroomIncluded: return "the output does not hold the expected text";
        case Style::ClassroomRegex: return "the output does not match the expected pattern";
        case Style::Vpl: return "by VPL's rules, the output is not the expected one";
        default: return "the output is not exactly the expected text";
    }
}

}  // namespace judge
