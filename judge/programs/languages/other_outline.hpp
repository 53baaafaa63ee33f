#pragma once

#include "programs/languages/outline.hpp"

namespace judge {

/// Every word of a text, also those in comments and strings.
std::set<std::string> words_anywhere(std::string_view text);

/// For a language with no reader of its own. It knows how a program starts in each built-in one, JavaScript's
/// and Ruby's relative paths and Rust's modules, and takes any other language to be like those.
Outline outline_of_other(std::string_view text, const std::string& ending, bool is_script);

}  // namespace judge
