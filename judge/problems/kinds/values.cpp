#include "problems/kinds/values.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace judge {
namespace {

constexpr std::string_view second_form = "\nprinted as ";

/// A string's token is a double quote and then its characters.
using ValueTokens = std::vector<std::string>;

constexpr std::string_view value_marks = "()[]{},:";

std::string take_string(std::string_view& text) {
    const char quote = text[0];
    std::string token = "\"";
    std::size_t at = 1;
    for (; at < text.size() && text[at] != quote; ++at) {
        const bool is_escape = text[at] == '\\' && at + 1 < text.size();
        if (is_escape) ++at;
        const std::size_t control =
            is_escape ? std::string_view("ntr").find(text[at]) : std::string_view::npos;
        if (control != std::string_view::npos) {
            token += "\n\t\r"[control];
        } else {
            token += text[at];
        }
    }
    text.remove_prefix(std::min(at + 1, text.size()));
    return token;
}

std::string take_value_token(std::string_view& text) {
    if (text[0] == '"' || text[0] == '\'') return take_string(text);
    const std::size_t size =
        std::max<std::size_t>(1, std::min(text.find_first_of("()[]{},: \t\r\n"), text.size()));
    const std::string word(text.substr(0, size));
    text.remove_prefix(size);
    if (is_one_of(word, "None NULL nullptr")) return "null";
    return is_one_of(word, "True False") ? lowercase(word) : word;
}

/// 1.0 sorts as 1 does.
ValueTokens order_of(ValueTokens item) {
    for (std::string& token : item) {
        if (token.ends_with(".0") && parse_number(token)) token.resize(token.size() - 2);
    }
    return item;
}

/// Sorts the items between the brace at `open` and the end.
void sort_items(ValueTokens& tokens, std::size_t open) {
    std::vector<ValueTokens> items(1);
    int depth = 0;
    for (std::size_t at = open + 1; at < tokens.size(); ++at) {
        if (is_one_of(tokens[at], "( [ {")) ++depth;
        if (is_one_of(tokens[at], ") ] }")) --depth;
        if (tokens[at] == "," && depth == 0) {
            items.emplace_back();
        } else {
            items.back().push_back(std::move(tokens[at]));
        }
    }
    std::ranges::sort(items, {}, order_of);
    tokens.resize(open + 1);
    for (auto& item : items) {
        std::ranges::move(item, std::back_inserter(tokens));
        tokens.emplace_back(",");
    }
}

ValueTokens tokens_of_value(std::string_view text) {
    constexpr std::size_t deepest_sorted = 32;
    ValueTokens tokens;
    std::vector<std::size_t> open_braces;
    for (text = trim(text); !text.empty(); text = trim(text)) {
        std::string token = take_value_token(text);
        if (token == "{") open_braces.push_back(tokens.size());
        if (token == "}" && !open_braces.empty()) {
            if (open_braces.size() <= deepest_sorted) sort_items(tokens, open_braces.back());
            open_braces.pop_back();
        }
        if (token == "]" && !tokens.empty() && tokens.back() == ",") tokens.pop_back();
        tokens.push_back(std::move(token));
    }
    return tokens;
}

/// What is left where two numbers should have cancelled, such as 5.551115123125783e-17.
bool is_rounding_noise(const std::string& text, double value) {
    return value == 0 || (std::abs(value) < 1e-12 && text.find_first_of("eE") >= 12);
}

bool is_same_token(const std::string& expected, const std::string& actual, const ComparisonOptions& options) {
    if (expected == actual) return true;
    const auto wanted = parse_number(expected);
    const auto found = parse_number(actual);
    if (!wanted || !found || !std::isfinite(*wanted)) return false;
    constexpr double rounding = 1e-9;
    const Tolerance& given = options.tolerance;
    if (is_rounding_noise(expected, *wanted) && std::abs(*found) <= rounding) return true;
    const auto is_whole = [](const std::string& text) {
        return text.find_first_of(".eE") == std::string::npos;
    };
    if (given.is_given() || !is_whole(expected))
        return Tolerance{given.absolute, given.relative.value_or(rounding)}.accepts(*wanted, *found);
    // A whole number must be right to its last digit, and a double cannot hold every large one.
    const bool is_exact = std::abs(*wanted) < 9e15 || fmt::format("{:.0f}", *found) == expected;
    return !is_whole(actual) && is_exact &&
           std::abs(*found - *wanted) <= std::min(std::abs(*wanted) * rounding, 1e-3);
}

/// Whether it is one number, string, truth value or null, or brackets that hold only such.
bool is_literal(const ValueTokens& tokens) {
    int depth = 0;
    for (const std::string& token : tokens) {
        if (depth == 0 && &token != tokens.data()) return false;
        if (is_one_of(token, "( [ {")) ++depth;
        if (is_one_of(token, ") ] }")) --depth;
        const bool has_leading_zero = token.size() > 1 && token[0] == '0' && is_digit(token[1]);
        const bool is_number = parse_number(token) && !has_leading_zero;
        const bool is_plain = token.starts_with('"') || is_number || is_one_of(token, "true false null");
        if (!is_plain && (!contains(value_marks, token) || tokens.size() == 1)) return false;
    }
    return depth == 0 && !tokens.empty();
}

bool is_same_form(std::string_view expected, std::string_view actual, const ComparisonOptions& options) {
    const ValueTokens wanted = tokens_of_value(expected);
    const ValueTokens found = tokens_of_value(actual);
    // YAML has taken the quotes off `returns: "3 apples"`.
    const std::string_view text = trim(expected);
    const bool has_open_quote =
        wanted.size() == 1 && wanted[0].starts_with('"') && (text.size() == 1 || text.back() != text.front());
    if (found.size() == 1 && found[0].starts_with('"') && (has_open_quote || !is_literal(wanted)))
        return found[0].substr(1) == expected || found[0].substr(1) == text;
    return std::ranges::equal(wanted, found, [&](const std::string& one, const std::string& other) {
        return is_same_token(one, other, options);
    });
}

std::string_view printed_form_of(std::string_view value) {
    const std::size_t at = value.find(second_form);
    return at == std::string_view::npos ? value : value.substr(at + second_form.size());
}

}  // namespace

std::string_view plain_form_of(std::string_view value) {
    return value.substr(0, value.find(second_form));
}

bool is_same_value(std::string_view expected, std::string_view actual, const ComparisonOptions& options) {
    const std::string_view wanted = plain_form_of(expected);
    return is_same_form(wanted, plain_form_of(actual), options) ||
           (printed_form_of(actual) != actual && is_same_form(wanted, printed_form_of(actual), options));
}

}  // namespace judge
