#include "programs/languages/encoding.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "programs/languages/tokens.hpp"

namespace judge {
namespace {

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

}  // namespace

std::string repair_encoding(std::string_view source, Encoding encoding) {
    if (source.starts_with("\xFF\xFE") || source.starts_with("\xFE\xFF")) return from_utf16(source);
    source = without_bom(source);
    std::string decoded = to_utf8(source);
    if (decoded == source || encoding == Encoding::Utf8) return decoded;
    if (encoding == Encoding::Bytes) return guard_line_ends(std::string(source));
    return declares_encoding(source) ? std::string(source) : decoded;
}

bool has_legacy_literal(std::string_view source, Encoding encoding, const Notation& notation) {
    const bool is_declared = encoding == Encoding::Utf8UnlessDeclared && declares_encoding(source);
    if (is_declared || is_utf8(from_utf16(source))) return false;
    const std::vector<Token> tokens = tokenize(source, notation);
    return std::ranges::any_of(tokens, [](const Token& token) {
        return token.kind == Token::Kind::Literal && !is_utf8(token.text);
    });
}

}  // namespace judge
