#pragma once

#include <algorithm>
#include <map>
#include <set>
#include <string>

#include "problems/inputs/layout.hpp"

namespace judge {

struct SeenRange {
    std::int64_t low = INT64_MAX;
    std::int64_t high = INT64_MIN;

    void add(std::int64_t value) {
        low = std::min(low, value);
        high = std::max(high, value);
    }
    [[nodiscard]] bool empty() const { return low > high; }
};

/// What the tests show of the values in one slot.
struct SeenValues {
    std::size_t count = 0;
    bool are_integers = true;
    bool are_numbers = true;
    SeenRange integers;
    long double least_real = 1e30;
    long double most_real = -1e30;
    int decimals = 0;
    SeenRange lengths;
    std::set<char> first_letters;
    std::set<char> later_letters;
    /// The first few different ones.
    std::set<std::string_view> tokens;
    /// For each earlier number, the value minus that number.
    std::map<Slot, SeenRange> differences;
    /// The same for its length.
    std::map<Slot, SeenRange> length_differences;
};

/// What holds for a run of values, such as a list or a column, each time that it comes.
struct SeenRuns {
    bool are_distinct = true;
    bool are_sorted = true;
    SeenRange lengths;
    /// How many pairs of values and of neighbours could have shown otherwise.
    double pairs = 0;
    std::size_t neighbours = 0;
};

/// What holds for the first two columns of a block, read as edges between as many vertices as some number
/// says.
struct SeenEdges {
    /// Both ends are vertices, and differ.
    bool are_edges = true;
    bool have_repeats = false;
    bool have_both_directions = false;
    bool are_connected = true;
};

struct SeenBlock {
    /// By the first token in a keyed block, and else under "". Then by column.
    std::map<std::string_view, std::vector<SeenValues>> columns;
    /// Of the elements of each line, and of its whole lines.
    SeenRuns elements;
    SeenRuns lines;
    std::map<Slot, SeenEdges> edges;
};

struct Observations {
    std::vector<SeenBlock> blocks;
    SeenRange cases;
};

/// Every input must have the layout, and outlive the result.
Observations observe(const std::vector<TokenLines>& inputs, const InputLayout& layout);

}  // namespace judge
