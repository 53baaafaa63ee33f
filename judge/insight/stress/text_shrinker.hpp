#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

namespace judge {

using WordLines = std::vector<std::vector<std::string>>;

std::int64_t integer_or_zero(const std::string& word);

/// Takes a line for an edge, makes one vertex of its two ends and renumbers the later ones. There is one
/// result for each guess at the counts in the header, and none if the line is no edge.
std::vector<WordLines> with_edge_contracted(const WordLines& lines, std::size_t row);

/// Simpler numbers to put in place of one with decimals, the simplest first. Some keep its number of
/// decimals, which a validator may insist on.
std::vector<std::string> rounder_numbers(const std::string& number);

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
