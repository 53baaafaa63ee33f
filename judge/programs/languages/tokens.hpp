#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "programs/languages/outline.hpp"

namespace judge {

struct Token {
    enum class Kind : std::uint8_t { Word, Number, Literal, Symbol };

    Kind kind = Kind::Symbol;
    /// A view into the source.
    std::string_view text;
    int line = 0;
    /// Whether it is part of a preprocessor line.
    bool in_directive = false;
};

/// Splits a source, dropping comments. Any bytes are accepted. Syntax::Other is read like Java, and the
/// prefix of a Python string is part of its token.
std::vector<Token> tokenize(std::string_view source, Syntax syntax = Syntax::C);

/// Of the operator or punctuation with which a text starts.
std::size_t symbol_length(std::string_view rest);

/// Whether a byte can be part of a name.
bool is_word_byte(char byte);

}  // namespace judge
