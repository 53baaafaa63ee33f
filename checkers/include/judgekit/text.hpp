#pragma once

#include <cstdio>
#include <string>
#include <string_view>
#include <type_traits>

namespace judgekit {

/// Joins strings, characters and numbers: text("row ", 3) is "row 3".
template <class... Parts>
std::string text(const Parts&... parts) {
    std::string joined;
    [[maybe_unused]] const auto add = [&joined](const auto& part) {
        using Part = std::decay_t<decltype(part)>;
        if constexpr (std::is_arithmetic_v<Part> && !std::is_same_v<Part, char>) {
            joined += std::to_string(part);
        } else {
            joined += part;
        }
    };
    (add(parts), ...);
    return joined;
}

/// The start of a token in quotes, with unprintable bytes spelled out.
inline std::string quote(std::string_view token) {
    constexpr std::size_t shown = 40;
    constexpr std::string_view digits = "0123456789abcdef";
    std::string quoted = "\"";
    for (const char letter : token.substr(0, shown)) {
        const auto byte = static_cast<unsigned char>(letter);
        quoted +=
            byte >= ' ' && byte <= '~' ? text(letter) : text("\\x", digits[byte / 16], digits[byte % 16]);
    }
    return quoted + (token.size() > shown ? "...\"" : "\"");
}

/// The rest of a stream.
inline std::string read_all(std::FILE* file) {
    constexpr std::size_t block = 16384;
    std::string bytes;
    for (std::size_t count = block; count == block;) {
        const std::size_t before = bytes.size();
        bytes.resize(before + block);
        count = std::fread(&bytes[before], 1, block, file);
        bytes.resize(before + count);
    }
    return bytes;
}

}  // namespace judgekit
