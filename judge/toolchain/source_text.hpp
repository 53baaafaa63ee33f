#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "toolchain/language.hpp"

namespace judge {

/// The source as its compiler wants it: without a BOM, and in UTF-8 where the language insists.
std::string repair_encoding(std::string_view source, Encoding encoding);

struct Token {
    enum class Kind : std::uint8_t { Word, Number, Literal, Symbol };

    Kind kind = Kind::Symbol;
    /// A view into the source.
    std::string_view text;
    int line = 0;
    /// Whether it is part of a preprocessor line.
    bool in_directive = false;
};

/// Splits C, C++ or Java source, dropping comments. Any bytes are accepted.
std::vector<Token> tokenize(std::string_view source);

struct JavaOutline {
    /// The name that javac requires the file to have, or empty.
    std::string public_class;
    /// The binary names, with their package, of the classes that declare `main`.
    std::vector<std::string> main_classes;
};

JavaOutline outline_java(std::string_view source);

}  // namespace judge
