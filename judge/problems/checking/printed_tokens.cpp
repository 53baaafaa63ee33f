#include "problems/checking/printed_tokens.hpp"

#include <utf8proc.h>

#include <algorithm>

#include "base/text.hpp"

namespace judge {
namespace {

struct Character {
    std::size_t length = 1;
    bool is_letter = false;
};

Character first_character(std::string_view text) {
    if (static_cast<unsigned char>(text[0]) < 0x80)
        return {1, ascii_lower(text[0]) >= 'a' && ascii_lower(text[0]) <= 'z'};
    utf8proc_int32_t code = 0;
    const auto length =
        utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text), &code);
    if (length < 1) return {1, true};
    const auto category = utf8proc_category(code);
    return {static_cast<std::size_t>(length),
            category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_ME};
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

std::size_t length_of_word(std::string_view text) {
    std::size_t end = 0;
    while (end < text.size()) {
        const std::size_t apostrophe = end > 0 && end + 1 < text.size() && text[end] == '\'' ? 1 : 0;
        const Character next = first_character(text.substr(end + apostrophe));
        if (!next.is_letter) break;
        end += apostrophe + next.length;
    }
    return end;
}

std::size_t length_of_symbol(std::string_view text) {
    constexpr std::string_view comparisons = "<>=!";
    if (comparisons.find(text[0]) != std::string_view::npos)
        return std::min(text.find_first_not_of(comparisons), text.size());
    // A dash in a label is no sign.
    for (const std::string_view joined : {"->", "-$", "-€", "-£", "-¥", "-₹"}) {
        if (text.starts_with(joined)) return joined.size();
    }
    const std::string_view first = text.substr(0, first_character(text).length);
    std::size_t end = first.size();
    while (text.substr(end).starts_with(first)) end += first.size();
    return end;
}

}  // namespace

bool PrintedToken::passes_for(const PrintedToken& expected, const ComparisonOptions& options) const {
    if (kind != expected.kind) return false;
    if (text == expected.text || (expected.text == "not" && text.ends_with("n't"))) return true;
    if (!options.case_sensitive && std::ranges::equal(text, expected.text, {}, ascii_lower, ascii_lower))
        return true;
    if (kind != Kind::Number || !options.tolerance.is_given()) return false;
    const auto wanted = parse_number(expected.text);
    const auto found = parse_number(text);
    return wanted && found && options.tolerance.accepts(*wanted, *found);
}

std::optional<PrintedToken> PrintedTokens::next() {
    while (at_ < text_.size() && is_space(text_[at_])) ++at_;
    if (at_ == text_.size()) return std::nullopt;
    const std::string_view rest = text_.substr(at_);
    PrintedToken token{rest.substr(0, length_of_number(rest, at_ == 0 || !is_digit(text_[at_ - 1]))),
                       PrintedToken::Kind::Number};
    if (token.text.empty()) token = {rest.substr(0, length_of_word(rest)), PrintedToken::Kind::Word};
    if (token.text.empty()) token = {rest.substr(0, length_of_symbol(rest)), PrintedToken::Kind::Symbol};
    at_ += token.text.size();
    return token;
}

std::vector<PrintedToken> printed_tokens(std::string_view text) {
    std::vector<PrintedToken> all;
    for (PrintedTokens tokens(text); const auto token = tokens.next();) all.push_back(*token);
    return all;
}

std::vector<std::string> words_and_numbers(std::string_view text) {
    std::vector<std::string> words;
    for (PrintedTokens tokens(text); const auto token = tokens.next();) {
        if (token->kind != PrintedToken::Kind::Symbol) words.push_back(lowercase(token->text));
    }
    return words;
}

}  // namespace judge
