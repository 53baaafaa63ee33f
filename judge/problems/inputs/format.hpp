#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "base/errors.hpp"

namespace judge {

/// The latest value of each name, and under sum_of() the total of its values so far.
using NamedValues = std::map<std::string, std::int64_t, std::less<>>;

inline std::string sum_of(const std::string& name) {
    return "sum(" + name + ")";
}

/// A whole number that may depend on earlier values.
struct Bound {
    enum class Kind : std::uint8_t {
        Constant,
        Name,
        Sum,
        Difference,
        Product,
        Quotient,
        Remainder,
        Power,
        Least,
        Most
    };

    Kind kind = Kind::Constant;
    std::int64_t constant = 0;
    std::string name;
    std::vector<Bound> operands;

    /// Stops at the ends of 64 bits. A division by 0 gives 0.
    [[nodiscard]] std::int64_t value(const NamedValues& values) const;
    /// Also inside a sum.
    [[nodiscard]] bool mentions(const std::string& wanted) const;
    [[nodiscard]] std::vector<std::string> names() const;
};

Bound combined(Bound::Kind kind, Bound left, Bound right);

/// Throws InputError unless the whole text is one bound, with no names but these.
Bound parse_bound(const std::string& text, std::vector<std::string> names);

struct Condition {
    enum class Sign : std::uint8_t { AtMost, Less, Equal, Unequal };

    Bound left;
    Sign sign = Sign::AtMost;
    Bound right;

    [[nodiscard]] bool holds(const NamedValues& values) const;
    [[nodiscard]] bool mentions(const std::string& name) const {
        return left.mentions(name) || right.mentions(name);
    }
};

/// Both ends included.
struct Span {
    Bound low;
    Bound high;
    /// Whether it was written as one value.
    bool is_exact = false;
};

struct FormatItem;
using FormatItems = std::vector<FormatItem>;

/// One part of an input format. docs/stress.md has the grammar.
struct FormatItem {
    enum class Kind : std::uint8_t {
        Number,
        Word,
        Joined,
        OneOf,
        Array,
        Repeat,
        Tree,
        Graph,
        Where,
        LineEnd
    };

    Kind kind = Kind::Number;
    /// Where it starts in the description, from 1, and what stands there.
    std::size_t column = 0;
    std::string written;

    /// Of a number. It may have no name. The span of a real counts in units of its last decimal.
    std::string name;
    Span values;
    int decimals = 0;
    /// The fewest digits, which zeros fill up.
    std::size_t digits = 0;
    /// Whether the size of something depends on this number.
    bool is_count = false;
    bool is_printed = true;
    Condition condition;

    /// The letters of a word, the elements of an array, the rounds of a repeat or the edges of a graph.
    Span count;
    Bound vertices;
    std::string alphabet;
    std::string first_letters;
    std::vector<std::string> words;
    /// An array's element, the parts of a joined token, what follows each edge, or the alternatives of a
    /// repeat.
    std::vector<FormatItems> bodies;
    /// The line that ends a repeat of open length, or empty.
    std::string sentinel;

    bool is_distinct = false;
    bool is_sorted = false;
    /// Whether an array has each element on a line of its own.
    bool has_lines = false;
    bool is_connected = false;
    bool is_directed = false;
    /// Whether two edges may have the same ends.
    bool is_multi = false;
    /// Whether each edge has its smaller end first.
    bool is_ordered = false;
    /// Whether each vertex has a line with the number of its neighbours, and then those.
    bool has_lists = false;
    std::int64_t first_vertex = 1;
};

/// The description that these items are read from. It leaves out the names that nothing uses.
std::string describe_items(const FormatItems& items);

/// A description of a problem's input, which can generate, validate and shrink.
struct InputFormat {
    /// Throws InputError with the column at fault.
    InputFormat(std::string description, const Location& where);

    std::string text;
    FormatItems items;
    std::vector<std::string> names;
    bool has_sums = false;
    /// Words and numbers of real inputs, which a search uses again where they fit.
    std::vector<std::string> pieces;
};

/// Keeps a number's value under its name, if it has one.
void note_number(const InputFormat& format, const FormatItem& number, std::int64_t value,
                 NamedValues& values);

std::string number_as_written(std::int64_t units, const FormatItem& number);

/// Such as "-1.50" for -150 with two decimals.
std::string with_decimals(std::int64_t units, int decimals);
/// The reverse. Empty if the text is no plain number, or has more decimals.
std::optional<std::int64_t> in_units(std::string_view number, int decimals);

}  // namespace judge
