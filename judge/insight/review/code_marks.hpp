#pragma once

#include <cstdint>
#include <vector>

#include "model/result.hpp"
#include "programs/languages/language.hpp"

namespace judge {

/// A few tokens of one statement, or one string. It survives new names, comments, layout and a new order of
/// statements.
struct CodeMark {
    std::uint64_t hash = 0;
    /// Its position among the program's sources.
    std::uint16_t file = 0;
    bool is_string = false;
    int first_line = 0;
    int last_line = 0;
};

/// In order of hash, with no hash twice: repeats of the same code get hashes of their own. A program has at
/// most 20,000.
std::vector<CodeMark> marks_of(const std::vector<SourceText>& sources, const Languages& languages);

}  // namespace judge
