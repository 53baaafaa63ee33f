#pragma once

#include <string>
#include <string_view>

#include "model/verdict.hpp"

namespace judge {

/// Terminal colours, or none. Colour only ever repeats what the words say.
struct Style {
    bool colour = false;

    [[nodiscard]] std::string bold(std::string_view text) const { return paint("1", text); }
    [[nodiscard]] std::string dim(std::string_view text) const { return paint("2", text); }
    [[nodiscard]] std::string good(std::string_view text) const { return paint("1;32", text); }
    [[nodiscard]] std::string bad(std::string_view text) const { return paint("1;31", text); }
    [[nodiscard]] std::string caution(std::string_view text) const { return paint("1;33", text); }
    /// `text` in the colour of a verdict.
    [[nodiscard]] std::string as(Verdict verdict, std::string_view text) const;

private:
    [[nodiscard]] std::string paint(std::string_view code, std::string_view text) const;
};

/// Users' text as one printable line.
std::string one_line(std::string_view text);

/// Users' text as printable lines behind a bar, at most `max_lines` of them.
std::string quoted_block(std::string_view text, std::size_t max_lines, std::string_view indent = "    ");

/// Spells out spaces, tabs and line ends.
std::string with_visible_space(std::string_view text);

/// Any bytes as inert text for HTML or XML, in an element or a quoted attribute.
std::string escaped(std::string_view bytes);

}  // namespace judge
