#pragma once

#include <array>
#include <string_view>

#include "programs/languages/outline.hpp"

namespace judge {

inline constexpr std::string_view pascal_endings = ".pas .pp .dpr .lpr";

struct BlockComment {
    std::string_view opener;
    std::string_view closer;
};

/// How a language writes comments, strings and definitions. Each list is separated by spaces.
struct Notation {
    std::string_view line_comment;
    std::array<BlockComment, 2> block_comments{};
    /// The quotes of strings that end on their line. Where ' is not one, it may enclose one character.
    std::string_view quotes = "\"";
    /// The quotes of strings that may span lines.
    std::string_view long_quotes;
    /// The quotes, and the prefixes, of strings in which a backslash is an ordinary character.
    std::string_view raw_quotes;
    std::string_view raw_prefixes;
    /// Whether /.../ can be a pattern.
    bool has_patterns = false;
    /// Whether %w[...], %q(...) and the like are strings.
    bool has_percent_strings = false;

    /// What opens code in a string. A } closes it.
    std::string_view code_opener;
    /// The quotes of the strings that can hold code, and the prefixes that they need for it, if any.
    std::string_view code_quotes;
    std::string_view code_prefixes;

    /// The words that stand before the name in a definition.
    std::string_view defining_words;
    /// Whether a line that starts with "name ::" announces a definition.
    bool has_signatures = false;
    /// Haskell and OCaml: ' can be part of a name, and only a module's name qualifies another.
    bool is_functional = false;
    bool ignores_case = false;
};

/// `ending` is a file's own, such as ".hs". Nothing is taken for a comment in a language that is not known.
/// C and Java need no notation, since `tokenize` reads them.
Notation notation_of(Syntax syntax, std::string_view ending);

}  // namespace judge
