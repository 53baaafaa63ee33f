#include "programs/languages/forbidden.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace judge {
namespace {

std::vector<Token> mentions_of(const std::string& word, const std::string& text, const Notation& notation) {
    const auto spelling = [&](std::string_view one) {
        return notation.has(Notation::Feature::AnyLetterCase) ? lowercase(one) : std::string(one);
    };
    std::vector<Token> mentions;
    int line_of_include = 0;
    for (const Token& token : tokenize(text, notation, Lexing::AllThatMayBeCode)) {
        if (token.in_directive && token.text == "include") line_of_include = token.line;
        const bool is_it = spelling(token.text) == spelling(word) || token.text == "__builtin_" + word;
        if (is_it && token.line != line_of_include) mentions.push_back(token);
    }
    return mentions;
}

}  // namespace

std::string last_part_of(const std::string& name) {
    return name.substr(name.find_last_of(":.") + 1);
}

int line_of_mention(const std::string& text, const Notation& notation, const std::string& word) {
    const auto mentions = mentions_of(word, text, notation);
    return mentions.empty() ? 0 : mentions[0].line;
}

std::string with_word_renamed(const std::string& text, const Notation& notation, const std::string& word,
                              const std::string& renamed) {
    std::string result;
    std::size_t copied = 0;
    for (const Token& token : mentions_of(word, text, notation)) {
        result += text.substr(copied, token.offset_in(text) - copied) + renamed;
        copied = token.offset_in(text) + token.text.size();
    }
    return result + text.substr(copied);
}

int line_of_joined_word(const std::string& text, const Notation& notation) {
    for (const Token& token : tokenize(text, notation)) {
        const std::string_view rest =
            std::string_view(text).substr(token.offset_in(text) + token.text.size());
        const bool is_pasted = token.in_directive && token.text == "#" && rest.starts_with('#');
        const std::size_t next = rest.starts_with("\\\r\n") ? 3 : 2;
        const bool goes_on = token.kind == Token::Kind::Word && (rest.starts_with("\\\n") || next == 3) &&
                             next < rest.size() && is_word_byte(rest[next]);
        if (is_pasted || goes_on) return token.line;
    }
    return 0;
}

int line_that_hides_warnings(const std::string& text, const Notation& notation) {
    const std::string spliced = replace_all(replace_all(text, "\\\r\n", ""), "\\\n", "");
    const std::vector<Token> tokens = tokenize(spliced, notation);
    for (std::size_t at = 1; at < tokens.size(); ++at) {
        const Token& token = tokens[at];
        const std::string_view before = tokens[at - 1].text;
        const bool is_pragma = token.in_directive && is_one_of(before, "GCC clang") &&
                               is_one_of(token.text, "diagnostic system_header");
        const bool moves_lines = token.in_directive && before == "#" &&
                                 (token.text == "line" || token.kind == Token::Kind::Number);
        if (is_pragma || moves_lines || is_one_of(before, "_Pragma SuppressWarnings")) return token.line;
    }
    return 0;
}

}  // namespace judge
