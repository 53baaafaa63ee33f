#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string_view>
#include <vector>

#include "problems/inputs/format.hpp"

namespace judge {

/// The tokens on each line of an input, without the empty lines.
using TokenLines = std::vector<std::vector<std::string_view>>;
TokenLines token_lines_of(std::string_view input);

/// A column of a block's lines. The last one of a list stands for all its elements.
struct Slot {
    std::size_t block = 0;
    std::size_t column = 0;

    auto operator<=>(const Slot&) const = default;  // NOLINT(modernize-use-nullptr)
};

/// A number that the input gives earlier: `factor * slot + offset`.
struct Announced {
    Slot slot;
    int factor = 1;
    int offset = 0;

    bool operator==(const Announced&) const = default;
};

/// One line, or several of the same shape.
struct Block {
    enum class Shape : std::uint8_t {
        /// `columns` tokens.
        Fixed,
        /// `columns` tokens, and then as many as `length` says.
        List,
        /// Any number of tokens.
        Open,
        /// The first token tells how many follow.
        Keyed,
    };

    Shape shape = Shape::Fixed;
    std::size_t columns = 0;
    Announced length;
    /// Empty for one line.
    std::optional<Announced> lines;

    bool operator==(const Block&) const = default;
};

/// The lines of a problem's inputs, without their types and bounds.
struct InputLayout {
    std::vector<Block> blocks;
    /// The blocks from this one on are a case, which comes several times.
    std::optional<std::size_t> case_start;
    /// Without it, cases go on to the end, or to a last line that ends every input.
    std::optional<Announced> cases;
    bool has_sentinel = false;

    bool operator==(const InputLayout&) const = default;
};

/// Gets the lines of each block, each time that it comes.
using BlockVisitor =
    std::function<void(std::size_t block, TokenLines::const_iterator first, TokenLines::const_iterator end)>;

/// Whether the whole input has this layout.
bool walk_through(const TokenLines& input, const InputLayout& layout, const BlockVisitor& visit = {});

/// The layouts that all these inputs have, the simplest first, as far as a bounded search finds them.
std::vector<InputLayout> find_layouts(const std::vector<std::string>& inputs, std::size_t most);

enum class InferredLimits : std::uint8_t {
    /// No value lies outside what the inputs have.
    AsSeen,
    /// A few inputs say little about limits, so ranges then grow to round ones.
    Widened,
    /// The same, but to limits that are common in contests: counts of 100,000 and values of a billion.
    Far,
};

/// A format that every one of the inputs fits, if one can be written for their layout.
std::optional<InputFormat> infer_format(const std::vector<std::string>& inputs, const InputLayout& layout,
                                        InferredLimits limits);
/// The same for their simplest layout.
std::optional<InputFormat> infer_format(const std::vector<std::string>& inputs, InferredLimits limits);

}  // namespace judge
