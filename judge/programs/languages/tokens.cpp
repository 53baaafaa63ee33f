#include "programs/languages/tokens.hpp"

#include <algorithm>
#include <utility>

#include "base/text.hpp"

namespace judge {
namespace {

std::size_t length_through(std::string_view rest, std::size_t from, std::string_view closer) {
    const auto at = rest.find(closer, from);
    return at == std::string_view::npos ? rest.size() : at + closer.size();
}

/// Up to an unescaped `closer` or the end of the line.
std::size_t length_on_line(std::string_view rest, char closer) {
    for (std::size_t at = 1; at < rest.size(); ++at) {
        if (rest[at] == '\n') return at;
        if (rest[at] == closer) return at + 1;
        if (rest.substr(at).starts_with("\\\r\n")) {
            at += 2;
        } else if (rest[at] == '\\' && (closer != '\n' || rest.substr(at + 1).starts_with('\n'))) {
            ++at;
        }
    }
    return rest.size();
}

std::size_t number_length(std::string_view rest) {
    std::size_t length = 1;
    for (; length < rest.size(); ++length) {
        const char byte = rest[length];
        const bool exponent_sign =
            (byte == '+' || byte == '-') && contains("eEpP", rest.substr(length - 1, 1));
        if (!is_word_byte(byte) && byte != '.' && byte != '\'' && !exponent_sign) break;
    }
    return length;
}

Token read_token(std::string_view rest) {
    using enum Token::Kind;
    if (rest.starts_with(R"(""")")) return {Literal, rest.substr(0, length_through(rest, 3, R"(""")"))};
    if (rest[0] == '"' || rest[0] == '\'') return {Literal, rest.substr(0, length_on_line(rest, rest[0]))};
    if (is_digit(rest[0])) return {Number, rest.substr(0, number_length(rest))};
    if (is_word_byte(rest[0])) {
        const std::string_view word(rest.begin(), std::ranges::find_if_not(rest, is_word_byte));
        const auto opener = rest.substr(word.size(), 18);
        if (!word.ends_with('R') || word.size() > 3 || !opener.starts_with('"') || !contains(opener, "("))
            return {Word, word};
        const std::string closer = ")" + std::string(opener.substr(1, opener.find('(') - 1)) + "\"";
        return {Literal, rest.substr(0, length_through(rest, word.size(), closer))};
    }
    return {Symbol, rest.substr(0, symbol_length(rest))};
}

Token read_python_token(std::string_view rest) {
    const std::size_t quote = rest.substr(0, 3).find_first_not_of("rRbBfFuU");
    if (quote != std::string_view::npos && (rest[quote] == '"' || rest[quote] == '\'')) {
        const std::string triple(3, rest[quote]);
        const std::string_view text = rest.substr(quote);
        const std::size_t length =
            text.starts_with(triple) ? length_through(text, 3, triple) : length_on_line(text, text[0]);
        return {Token::Kind::Literal, rest.substr(0, quote + length)};
    }
    for (const std::string_view symbol : {"//=", "**=", "//", "**", ":="}) {
        if (rest.starts_with(symbol)) return {Token::Kind::Symbol, rest.substr(0, symbol.size())};
    }
    if (rest.starts_with("::") || rest.starts_with("--") || rest.starts_with("++"))
        return {Token::Kind::Symbol, rest.substr(0, 1)};
    return read_token(rest);
}

std::vector<Token> tokenize_python(std::string_view source) {
    std::vector<Token> tokens;
    int line = 1;
    while (!source.empty()) {
        std::size_t length = 1;
        if (source[0] == '#') {
            length = std::min(source.find('\n'), source.size());
        } else if (!is_space(source[0]) && source[0] != '\\') {
            Token& token = tokens.emplace_back(read_python_token(source));
            token.line = line;
            length = token.text.size();
        }
        line += static_cast<int>(std::ranges::count(source.substr(0, length), '\n'));
        source.remove_prefix(length);
    }
    return tokens;
}

}  // namespace

bool is_word_byte(char byte) {
    return std::isalnum(static_cast<unsigned char>(byte)) != 0 || byte == '_' || byte == '$' ||
           static_cast<unsigned char>(byte) >= 0x80;
}

std::size_t symbol_length(std::string_view rest) {
    for (const std::string_view symbol :
         {"<=>", "<<=", ">>=", "...", "->", "++", "--", "<<", ">>", "<=", ">=", "==",
          "!=",  "&&",  "||",  "+=",  "-=", "*=", "/=", "%=", "&=", "|=", "^=", "::"}) {
        if (rest.starts_with(symbol)) return symbol.size();
    }
    return 1;
}

std::vector<Token> tokenize(std::string_view source, Syntax syntax) {
    if (syntax == Syntax::Python) return tokenize_python(source);
    std::vector<Token> tokens;
    int line = 1;
    bool in_directive = false;
    while (!source.empty()) {
        std::size_t length = 1;
        if (source.starts_with("//")) {
            // Only in C and C++ does a backslash continue a comment on the next line.
            length = syntax == Syntax::C ? length_on_line(source, '\n')
                                         : std::min(source.find('\n'), source.size());
        } else if (source.starts_with("/*")) {
            length = length_through(source, 2, "*/");
        } else if (source.starts_with("\\\n") || source.starts_with("\\\r\n")) {
            length = length_through(source, 0, "\n");
        } else if (is_space(source[0])) {
            in_directive = in_directive && source[0] != '\n';
        } else {
            in_directive = in_directive || source[0] == '#';
            Token& token = tokens.emplace_back(read_token(source));
            token.line = line;
            token.in_directive = in_directive;
            length = token.text.size();
        }
        line += static_cast<int>(std::ranges::count(source.substr(0, length), '\n'));
        source.remove_prefix(length);
    }
    return tokens;
}

}  // namespace judge
