#include "report/style.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"

namespace judge {

std::string Style::as(Verdict verdict, std::string_view text) const {
    if (verdict == Verdict::AC) return good(text);
    if (verdict == Verdict::SKIP) return dim(text);
    return verdict == Verdict::JE ? caution(text) : bad(text);
}

std::string Style::paint(std::string_view code, std::string_view text) const {
    return colour ? fmt::format("\x1b[{}m{}\x1b[0m", code, text) : std::string(text);
}

std::string one_line(std::string_view text) {
    const std::string line = replace_all(printable(text), "\n", "\\n");
    // A CI runner takes a line that starts with "::" for a command.
    return trim(line).starts_with("::") ? "\\" + line : line;
}

std::string quoted_block(std::string_view text, std::size_t max_lines, std::string_view indent) {
    const auto lines = split_lines(text);
    if (lines.empty()) return fmt::format("{}(nothing)\n", indent);
    std::string block;
    for (std::size_t index = 0; index < std::min(lines.size(), max_lines); ++index) {
        block += fmt::format("{}│ {}\n", indent, printable(clip(lines[index], 300)));
    }
    return lines.size() > max_lines ? fmt::format("{}{}│ …\n", block, indent) : block;
}

std::string with_visible_space(std::string_view text) {
    return replace_all(replace_all(replace_all(printable(text), " ", "·"), "\t", "→"), "\n", "↵");
}

std::string escaped(std::string_view bytes) {
    // XML forbids these two besides the control characters.
    const std::string text = replace_all(
        replace_all(printable(replace_all(bytes, "\r\n", "\n")), "\uFFFE", "\uFFFD"), "\uFFFF", "\uFFFD");
    std::string markup;
    for (const char byte : text) {
        switch (byte) {
            case '&': markup += "&amp;"; break;
            case '<': markup += "&lt;"; break;
            case '>': markup += "&gt;"; break;
            case '"': markup += "&quot;"; break;
            default: markup += byte;
        }
    }
    return markup;
}

}  // namespace judge
