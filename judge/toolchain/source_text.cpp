#include "toolchain/source_text.hpp"

#include <algorithm>
#include <utility>

#include "base/text.hpp"

namespace judge {
namespace {

bool is_word_byte(char byte) {
    return std::isalnum(static_cast<unsigned char>(byte)) != 0 || byte == '_' || byte == '$' ||
           static_cast<unsigned char>(byte) >= 0x80;
}

bool declares_encoding(std::string_view source) {
    auto lines = split_lines(source.substr(0, 400));
    lines.resize(2);
    return std::ranges::any_of(lines, [](const std::string& line) {
        return trim(line).starts_with('#') && (contains(line, "coding:") || contains(line, "coding=")) &&
               !contains(lowercase(line), "utf");
    });
}

/// In GBK and Shift-JIS a character's second byte can be a backslash. At the end of a comment it would
/// join the next line to the comment.
std::string guard_line_ends(std::string text) {
    for (std::size_t at = 1; at + 1 < text.size(); ++at) {
        const bool ends_line = text[at + 1] == '\n' || text[at + 1] == '\r';
        if (text[at] == '\\' && ends_line && static_cast<unsigned char>(text[at - 1]) >= 0x80) text[at] = '?';
    }
    return text;
}

std::size_t length_through(std::string_view rest, std::size_t from, std::string_view closer) {
    const auto at = rest.find(closer, from);
    return at == std::string_view::npos ? rest.size() : at + closer.size();
}

/// Up to an unescaped `closer` or the end of the line.
std::size_t length_on_line(std::string_view rest, char closer) {
    for (std::size_t at = 1; at < rest.size(); ++at) {
        if (rest[at] == '\n') return at;
        if (rest[at] == closer) return at + 1;
        if (rest[at] == '\\' && (closer != '\n' || rest.substr(at + 1).starts_with('\n'))) ++at;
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
    for (const std::string_view symbol :
         {"<=>", "<<=", ">>=", "...", "->", "++", "--", "<<", ">>", "<=", ">=", "==",
          "!=",  "&&",  "||",  "+=",  "-=", "*=", "/=", "%=", "&=", "|=", "^=", "::"}) {
        if (rest.starts_with(symbol)) return {Symbol, rest.substr(0, symbol.size())};
    }
    return {Symbol, rest.substr(0, 1)};
}

}  // namespace

std::string repair_encoding(std::string_view source, Encoding encoding) {
    if (source.starts_with("\xFF\xFE")) return from_utf16(source);
    source = without_bom(source);
    std::string decoded = to_utf8(source);
    if (decoded == source || encoding == Encoding::Utf8) return decoded;
    if (encoding == Encoding::Bytes) return guard_line_ends(std::string(source));
    return declares_encoding(source) ? std::string(source) : decoded;
}

std::vector<Token> tokenize(std::string_view source) {
    std::vector<Token> tokens;
    int line = 1;
    bool in_directive = false;
    while (!source.empty()) {
        std::size_t length = 1;
        if (source.starts_with("//")) {
            length = length_on_line(source, '\n');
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

JavaOutline outline_java(std::string_view source) {
    const std::vector<Token> tokens = tokenize(source);
    const auto text = [&](std::size_t at) { return at < tokens.size() ? tokens[at].text : ""; };
    JavaOutline outline;
    std::string package;
    // For each open brace, the class that it is the body of, or nothing.
    std::vector<std::string> scopes;
    std::string next_class;
    bool is_public = false;
    for (std::size_t at = 0; at < tokens.size() && scopes.size() < 1000; ++at) {
        const std::string_view word = text(at);
        const bool declares = word == "class" || word == "interface" || word == "enum" || word == "record";
        if (word == "package" && scopes.empty()) {
            while (++at < tokens.size() && text(at) != ";") package += text(at);
            package += '.';
        } else if (declares && text(at - 1) != "." && !text(at + 1).empty() &&
                   is_word_byte(text(at + 1)[0])) {
            next_class = (scopes.empty() ? package : scopes.back() + "$") + std::string(text(at + 1));
            if (scopes.empty() && is_public) outline.public_class = text(at + 1);
            is_public = false;
        } else if (word == "{") {
            scopes.push_back(std::exchange(next_class, {}));
        } else if (word == "}" && !scopes.empty()) {
            scopes.pop_back();
        } else if (word == "public" && scopes.empty()) {
            is_public = true;
        } else if (word == "void" && text(at + 1) == "main" && !scopes.empty() && !scopes.back().empty()) {
            outline.main_classes.push_back(scopes.back());
        }
    }
    return outline;
}

}  // namespace judge
