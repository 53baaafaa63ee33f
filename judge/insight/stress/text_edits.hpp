#pragma once

#include <cstdint>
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

}  // namespace judge
