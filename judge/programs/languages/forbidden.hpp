#pragma once

#include "programs/languages/tokens.hpp"

namespace judge {

/// What a use must have of a name such as std::sort or Arrays.sort.
std::string last_part_of(const std::string& name);

/// The line on which a word first stands outside comments, strings and #include, or 0.
int line_of_mention(const std::string& text, const Notation& notation, const std::string& word);

/// The text with another word in each of those places. It still builds only if the word was the author's own.
std::string with_word_renamed(const std::string& text, const Notation& notation, const std::string& word,
                              const std::string& renamed);

/// The first line on which a preprocessor makes one word of several parts, or 0.
int line_of_joined_word(const std::string& text, const Notation& notation);

/// The first line that would keep a compiler's warnings from us, or 0.
int line_that_hides_warnings(const std::string& text, const Notation& notation);

}  // namespace judge
