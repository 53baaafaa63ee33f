#pragma once

#include "programs/toolchain/source.hpp"

namespace judge {

/// A line in one of the author's own files.
struct SourcePlace {
    const SourceFile* file = nullptr;
    int line = 0;
};

/// The places that a compiler's message or a stack trace names, in order. The text must have been through
/// Source::for_author(). Only lines that exist count.
std::vector<SourcePlace> places_in(std::string_view text, const Source& source);

}  // namespace judge
