#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/units.hpp"

namespace judge {

/// The words of a command.
using Arguments = std::vector<std::string>;

inline void append(Arguments& list, const Arguments& more) {
    list.insert(list.end(), more.begin(), more.end());
}

/// The six bytes that separate tokens in the Problem Package Format.
constexpr bool is_space(char byte) {
    return byte == ' ' || (byte >= '\t' && byte <= '\r');
}
constexpr bool is_digit(char byte) {
    return byte >= '0' && byte <= '9';
}
constexpr char ascii_lower(char byte) {
    return byte >= 'A' && byte <= 'Z' ? static_cast<char>(byte + ('a' - 'A')) : byte;
}
constexpr bool is_utf8_continuation(char byte) {
    return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U;
}

/// Valid UTF-8: U+FFFD stands for each invalid sequence.
std::string to_utf8(std::string_view bytes);
/// Valid UTF-8 from about the first `limit` bytes, cut between characters and marked with "…" if cut.
std::string clip(std::string_view bytes, std::size_t limit);
/// Valid UTF-8 that cannot steer a terminal or a CI log. Control characters but newline and tab are spelled
/// out.
std::string printable(std::string_view bytes);
/// UTF-8 for what Windows saves as "Unicode": UTF-16 with its mark. Any other bytes stay as they are.
std::string from_utf16(std::string_view bytes);

std::string_view without_bom(std::string_view bytes);

std::string lowercase(std::string_view text);
std::string_view trim(std::string_view text);
bool contains(std::string_view text, std::string_view part);
/// `choices` has a space between each two words.
bool is_one_of(std::string_view word, std::string_view choices);
bool is_among(std::string_view word, const std::vector<std::string>& choices);
std::string replace_all(std::string_view text, std::string_view from, std::string_view to);
std::vector<std::string> split_words(std::string_view text);
/// Lines without their line feeds. A last line feed starts no further line.
std::vector<std::string> split_lines(std::string_view text);
std::string join(const std::vector<std::string>& parts, std::string_view separator);
/// One word of a POSIX shell command.
std::string shell_quote(std::string_view word);
/// Two digits for each byte, and back. An odd or foreign digit ends the text.
std::string to_hexadecimal(std::string_view bytes);
std::string from_hexadecimal(std::string_view digits);

/// A whole decimal token such as `-1`, `+.5` or `1e-9`, in any locale. Not `inf`, `nan` or hexadecimal.
std::optional<double> parse_number(std::string_view text);
std::optional<std::int64_t> parse_integer(std::string_view text);

/// "1 test", "2 tests".
std::string plural(std::size_t count, std::string_view noun);
std::string describe(Duration time);
std::string describe(Bytes size);

}  // namespace judge
