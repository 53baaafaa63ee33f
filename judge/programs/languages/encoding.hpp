#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "programs/languages/tokens.hpp"

namespace judge {

/// What a language's compiler accepts.
enum class Encoding : std::uint8_t { Bytes, Utf8, Utf8UnlessDeclared };

/// The source as its compiler wants it: without a BOM, and in UTF-8 where the language insists.
std::string repair_encoding(std::string_view source, Encoding encoding);

/// Whether a string literal is neither Unicode nor in an encoding that the source declares.
bool has_legacy_literal(std::string_view source, Encoding encoding, const Notation& notation);

}  // namespace judge
