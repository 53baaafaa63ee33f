#include "base/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/nowide/utf/convert.hpp>
#include <charconv>
#include <cstring>

namespace judge {

std::string to_utf8(std::string_view bytes) {
    // Decoding byte by byte keeps the ASCII character that follows a broken sequence.
    using Utf8 = boost::nowide::utf::utf_traits<char>;
    std::string text;
    for (const char *at = bytes.data(), *end = at + bytes.size(); at != end;) {
        const char* next = at;
        const bool valid = boost::nowide::utf::is_valid_codepoint(Utf8::decode(next, end));
        text += valid ? std::string_view(at, next) : "\uFFFD";
        at = valid ? next : at + 1;
    }
    return text;
}

std::string clip(std::string_view bytes, std::size_t limit) {
    if (bytes.size() <= limit) return to_utf8(bytes);
    for (int step = 0; step < 3 && limit > 0 && is_utf8_continuation(bytes[limit]); ++step) --limit;
    return to_utf8(bytes.substr(0, limit)) + "…";
}

std::string printable(std::string_view bytes) {
    const std::string text = to_utf8(bytes);
    std::string shown;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const auto byte = static_cast<unsigned char>(text[at]);
        if (byte == 0xC2 && static_cast<unsigned char>(text[at + 1]) < 0xA0) {
            shown += fmt::format("\\u{:04x}", static_cast<unsigned char>(text[++at]));
        } else if ((byte < 0x20 && byte != '\n' && byte != '\t') || byte == 0x7F) {
            shown += byte == '\r' ? "\\r" : fmt::format("\\x{:02x}", byte);
        } else {
            shown += text[at];
        }
    }
    // CI runners obey "##[command]" anywhere in a line.
    return replace_all(shown, "##[", "## [");
}

std::string from_utf16(std::string_view bytes) {
    const bool is_big_endian = bytes.starts_with("\xFE\xFF");
    if (!is_big_endian && !bytes.starts_with("\xFF\xFE")) return std::string(bytes);
    std::u16string units((bytes.size() / 2) - 1, u'\0');
    std::memcpy(units.data(), bytes.substr(2).data(), units.size() * 2);
    if (is_big_endian) {
        for (char16_t& unit : units) unit = __builtin_bswap16(unit);
    }
    return boost::nowide::utf::convert_string<char>(units.data(), units.data() + units.size());
}

std::string_view without_bom(std::string_view bytes) {
    return bytes.starts_with("\xEF\xBB\xBF") ? bytes.substr(3) : bytes;
}

std::string lowercase(std::string_view text) {
    std::string lower(text);
    std::ranges::transform(lower, lower.begin(), ascii_lower);
    return lower;
}

std::string_view trim(std::string_view text) {
    while (!text.empty() && is_space(text.front())) text.remove_prefix(1);
    while (!text.empty() && is_space(text.back())) text.remove_suffix(1);
    return text;
}

bool contains(std::string_view text, std::string_view part) {
    return text.find(part) != std::string_view::npos;
}

bool is_one_of(std::string_view word, std::string_view choices) {
    while (!choices.empty()) {
        const std::size_t end = std::min(choices.find(' '), choices.size());
        if (end > 0 && choices.substr(0, end) == word) return true;
        choices.remove_prefix(std::min(end + 1, choices.size()));
    }
    return false;
}

bool is_among(std::string_view word, const std::vector<std::string>& choices) {
    return std::ranges::find(choices, word) != choices.end();
}

std::string replace_all(std::string_view text, std::string_view from, std::string_view to) {
    std::string result;
    for (auto at = text.find(from); !from.empty() && at != std::string_view::npos; at = text.find(from)) {
        result.append(text.substr(0, at)).append(to);
        text.remove_prefix(at + from.size());
    }
    return result.append(text);
}

std::vector<std::string> split_words(std::string_view text) {
    std::vector<std::string> words;
    for (text = trim(text); !text.empty(); text = trim(text.substr(words.back().size()))) {
        words.emplace_back(text.begin(), std::ranges::find_if(text, is_space));
    }
    return words;
}

std::vector<std::string> split_lines(std::string_view text) {
    std::vector<std::string> lines;
    while (!text.empty()) {
        lines.emplace_back(text.substr(0, text.find('\n')));
        text.remove_prefix(std::min(text.size(), lines.back().size() + 1));
    }
    return lines;
}

std::string join(const std::vector<std::string>& parts, std::string_view separator) {
    std::string text;
    for (const auto& part : parts) text.append(&part == parts.data() ? "" : separator).append(part);
    return text;
}

std::string shell_quote(std::string_view word) {
    const auto is_plain = [](char c) {
        return std::isalnum(static_cast<unsigned char>(c)) != 0 || contains("_-+=./:,", {&c, 1});
    };
    if (!word.empty() && std::ranges::all_of(word, is_plain)) return std::string(word);
    return fmt::format("'{}'", replace_all(word, "'", "'\\''"));
}

std::optional<double> parse_number(std::string_view text) {
    const bool negative = text.starts_with('-');
    if (negative || text.starts_with('+')) text.remove_prefix(1);
    if (text.empty() || (!is_digit(text[0]) && text[0] != '.')) return std::nullopt;
    double value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (end != text.data() + text.size()) return std::nullopt;
    // strtod rounds what is out of range to zero or infinity. We never leave the "C" locale.
    if (error == std::errc::result_out_of_range) value = std::strtod(std::string(text).c_str(), nullptr);
    return negative ? -value : value;
}

std::optional<std::int64_t> parse_integer(std::string_view text) {
    std::int64_t value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (error != std::errc() || end != text.data() + text.size()) return std::nullopt;
    return value;
}

std::string plural(std::size_t count, std::string_view noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string describe(Duration time) {
    if (time >= std::chrono::seconds(100)) return fmt::format("{:.0f} s", in_seconds(time));
    if (time >= Duration(999'500)) return fmt::format("{:.3g} s", in_seconds(time));
    return fmt::format("{:.{}f} ms", in_milliseconds(time), time < std::chrono::milliseconds(10) ? 1 : 0);
}

std::string describe(Bytes size) {
    if (size < Bytes::kib(1)) return plural(size.size(), "byte");
    if (size < Bytes::mib(1)) return fmt::format("{} KiB", size.in_kib());
    if (size == Bytes::mib(size.in_mib())) return fmt::format("{} MiB", size.in_mib());
    return fmt::format("{:.1f} MiB", static_cast<double>(size.in_kib()) / 1024);
}

std::string to_hexadecimal(std::string_view bytes) {
    std::string digits;
    for (const char byte : bytes)
        fmt::format_to(std::back_inserter(digits), "{:02x}", static_cast<unsigned char>(byte));
    return digits;
}

std::string from_hexadecimal(std::string_view digits) {
    std::string bytes;
    for (unsigned char byte = 0; digits.size() >= 2; digits.remove_prefix(2)) {
        if (std::from_chars(digits.data(), digits.data() + 2, byte, 16).ptr != digits.data() + 2) break;
        bytes += static_cast<char>(byte);
    }
    return bytes;
}

}  // namespace judge
