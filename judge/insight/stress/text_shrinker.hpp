#pragma once

#include <functional>
#include <string>

namespace judge {

/// Whether an input is valid and still fails. It may throw to end the search.
using TextTrial = std::function<bool(const std::string&)>;

/// Deletes lines, tokens and grid columns with the counts that announce them, merges vertices, and lowers and
/// rounds numbers, until no edit helps. It knows no input format: most guesses are invalid, and the trial
/// must refuse those.
std::string shrink_text(const std::string& failing, const TextTrial& trial);

/// How many numbers and words a text has.
std::size_t count_values(std::string_view text);

/// It has more values, or as many and more bytes.
bool is_longer_input(const std::string& one, const std::string& other);

/// Shorter, or as long with a smaller sum of numbers.
bool is_smaller_input(const std::string& one, const std::string& other);

}  // namespace judge
