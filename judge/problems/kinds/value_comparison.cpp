#include "problems/kinds/value_comparison.hpp"

#include <algorithm>
#include <cmath>

#include "base/text.hpp"

namespace judge {
namespace {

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
        if (is_escape && (text[at] == 'n' || text[at] == 't')) {
            token += text[at] == 'n' ? '\n' : '\t';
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
    std::ranges::sort(items);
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
        tokens.push_back(std::move(token));
    }
    return tokens;
}

bool is_same_token(const std::string& expected, const std::string& actual, const ComparisonOptions& options) {
    const auto wanted = parse_number(expected);
    const auto found = parse_number(actual);
    const bool is_whole = expected.find_first_of(".eE") == std::string::npos;
    if (!wanted || !found || !std::isfinite(*wanted) || (is_whole && !options.tolerance.is_given()))
        return expected == actual;
    constexpr double rounding = 1e-9;
    return Tolerance{options.tolerance.absolute, options.tolerance.relative.value_or(rounding)}.accepts(
        *wanted, *found);
}

}  // namespace

bool is_same_value(std::string_view expected, std::string_view actual, const ComparisonOptions& options) {
    const ValueTokens wanted = tokens_of_value(expected);
    const ValueTokens found = tokens_of_value(actual);
    // YAML has taken the quotes off `returns: "yes"`.
    const bool is_bare_text =
        wanted.empty() || (!parse_number(wanted[0]) && !is_one_of(wanted[0], "true false null") &&
                           !contains(value_marks, wanted[0]));
    if (is_bare_text && found.size() == 1 && found[0] == "\"" + std::string(trim(expected))) return true;
    return std::ranges::equal(wanted, found, [&](const std::string& one, const std::string& other) {
        return is_same_token(one, other, options);
    });
}

}  // namespace judge
