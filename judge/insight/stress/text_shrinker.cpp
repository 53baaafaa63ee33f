#include "insight/stress/text_shrinker.hpp"

#include <algorithm>
#include <cmath>
#include <compare>
#include <set>

#include "base/text.hpp"
#include "insight/stress/tape_shrinker.hpp"

namespace judge {
namespace {

bool is_edge(const std::vector<std::string>& line, std::size_t width) {
    return line.size() == width && width >= 2 && width <= 4 && parse_integer(line[0]) &&
           parse_integer(line[1]);
}

/// A line of one value for each vertex loses that of the vertex which goes.
void drop_value_of(std::int64_t vertex, std::int64_t vertices, std::vector<std::string>& line) {
    if (std::ssize(line) == vertices && vertex >= 1 && vertex <= vertices)
        line.erase(line.begin() + vertex - 1);
}

using Line = std::vector<std::string>;
using Lines = WordLines;

struct Place {
    std::size_t line;
    std::size_t token;
};

/// How many counts are tried with one deletion.
constexpr std::size_t count_guesses = 4;

void erase_run(auto& items, std::size_t first, std::size_t length) {
    const auto begin = items.begin() + static_cast<std::ptrdiff_t>(first);
    items.erase(begin, begin + static_cast<std::ptrdiff_t>(length));
}

std::pair<std::size_t, std::size_t> values_and_bytes(const std::string& input) {
    return {count_values(input), input.size()};
}

bool same_shape(const Line& one, const Line& other) {
    return std::ranges::equal(
        one, other, {}, [](const std::string& token) { return parse_number(token).has_value(); },
        [](const std::string& token) { return parse_number(token).has_value(); });
}

class TextShrinker {
public:
    TextShrinker(const std::string& failing, const TextTrial& trial) : text_(failing), trial_(trial) {
        for (const auto& line : split_lines(failing)) lines_.push_back(split_words(line));
    }

    std::string run() {
        for (bool changed = true; changed;) {
            changed = delete_cases();
            changed |= delete_rows();
            changed |= delete_columns();
            changed =
                changed || merge_vertices() || lower_numbers() || lower_equal_numbers() || round_decimals();
        }
        return text_;
    }

private:
    bool attempt(Lines edited) {
        std::string text;
        for (const auto& line : edited) text += join(line, " ") + "\n";
        if (!is_smaller_input(text, text_) || !trial_(text)) return false;
        text_ = std::move(text);
        lines_ = std::move(edited);
        return true;
    }

    /// Numbers before a line that may announce `items` things: equal ones, nearest first, then larger or
    /// nearly equal ones, such as the vertices of a tree.
    [[nodiscard]] std::vector<Place> counts_before(std::size_t line, std::size_t items) const {
        constexpr std::size_t widest_header = 6;
        std::vector<std::pair<std::uint64_t, Place>> found;
        for (std::size_t row = line; row-- > 0;) {
            if ((row >= 2 && row + 4 < line) || lines_[row].size() > widest_header) continue;
            for (std::size_t token = 0; token < lines_[row].size(); ++token) {
                const auto value = static_cast<std::uint64_t>(
                    std::max<std::int64_t>(integer_or_zero(lines_[row][token]), 0));
                if (value > 0)
                    found.push_back(
                        {std::min<std::uint64_t>(std::max(value, items) - std::min(value, items), 2),
                         {row, token}});
            }
        }
        std::ranges::stable_sort(found, {}, [](const auto& entry) { return entry.first; });
        std::vector<Place> places;
        for (std::size_t index = 0; index < std::min(found.size(), count_guesses); ++index)
            places.push_back(found[index].second);
        return places;
    }

    bool attempt_with_counts(const Lines& edited, const std::vector<Place>& counts, std::size_t removed) {
        for (const auto& [line, token] : counts) {
            const std::int64_t value =
                integer_or_zero(edited[line][token]) - static_cast<std::int64_t>(removed);
            if (value < 0) continue;
            Lines counted = edited;
            counted[line][token] = std::to_string(value);
            if (attempt(std::move(counted))) return true;
        }
        return attempt(edited);
    }

    /// The number of lines from `first` on that look like it.
    [[nodiscard]] std::size_t block_length(std::size_t first) const {
        std::size_t end = first;
        while (end < lines_.size() && same_shape(lines_[first], lines_[end])) ++end;
        return end - first;
    }

    /// A case runs from a header line to a later line of the same shape, or to the end.
    bool delete_cases() {
        constexpr std::size_t ends_tried = 4;
        bool changed = false;
        for (std::size_t first = 0; first < lines_.size(); ++first) {
            if (first > 1 && same_shape(lines_[first], lines_[first - 1])) continue;
            std::set<std::size_t> ends{lines_.size()};
            for (std::size_t end = first + 2; end < lines_.size() && ends.size() < ends_tried; ++end) {
                if (same_shape(lines_[first], lines_[end])) ends.insert(end);
            }
            const bool deleted = std::ranges::any_of(ends, [&](std::size_t end) {
                Lines edited = lines_;
                erase_run(edited, first, end - first);
                return attempt_with_counts(
                    edited,
                    first > 0 && !lines_[0].empty() ? std::vector<Place>{{0, 0}} : std::vector<Place>{}, 1);
            });
            if (deleted) --first;
            changed |= deleted;
        }
        return changed;
    }

    /// A header may have the shape of the rows that it announces, so a block is also tried without its
    /// first line.
    [[nodiscard]] bool starts_block(std::size_t line) const {
        return line < 2 || !same_shape(lines_[line], lines_[line - 1]) ||
               !same_shape(lines_[line], lines_[line - 2]);
    }

    bool delete_rows() {
        bool changed = false;
        for (std::size_t top = 0; top < lines_.size(); ++top) {
            if (!starts_block(top)) continue;
            std::size_t rows = block_length(top);
            changed |= remove_runs([&] { return rows; },
                                   [&](std::size_t first, std::size_t length) {
                                       Lines edited = lines_;
                                       erase_run(edited, top + first, length);
                                       if (!attempt_with_counts(edited, counts_before(top, rows), length))
                                           return false;
                                       rows -= length;
                                       return true;
                                   });
        }
        return changed;
    }

    bool delete_columns() {
        bool changed = false;
        for (std::size_t top = 0; top < lines_.size(); ++top) {
            const std::size_t rows = starts_block(top) ? block_length(top) : 1;
            for (const std::size_t height : std::set<std::size_t>{1, rows}) {
                if (height > 1 || rows > 1 || starts_block(top) || lines_[top].size() > 3) {
                    changed |= delete_tokens(top, height);
                    changed |= delete_characters(top, height);
                }
            }
        }
        return changed;
    }

    /// The same tokens from each of `height` lines.
    bool delete_tokens(std::size_t top, std::size_t height) {
        const auto width = [&] { return lines_[top].size(); };
        const auto as_wide = [&](const Line& line) { return line.size() == width(); };
        if (!std::all_of(&lines_[top], &lines_[top] + height, as_wide)) return false;
        return remove_runs(width, [&](std::size_t first, std::size_t length) {
            Lines edited = lines_;
            for (std::size_t row = top; row < top + height; ++row) erase_run(edited[row], first, length);
            auto counts = counts_before(top, width());
            if (first > 0 && integer_or_zero(lines_[top][0]) == std::ssize(lines_[top]) - 1)
                counts.insert(counts.begin(), {top, 0});
            return attempt_with_counts(edited, counts, length);
        });
    }

    /// The same characters from each of `height` one-word lines: the columns of a grid.
    bool delete_characters(std::size_t top, std::size_t height) {
        if (lines_[top].size() != 1) return false;
        const auto width = [&] { return lines_[top][0].size(); };
        const auto as_wide = [&](const Line& line) { return line.size() == 1 && line[0].size() == width(); };
        if (!std::all_of(&lines_[top], &lines_[top] + height, as_wide)) return false;
        return remove_runs(width, [&](std::size_t first, std::size_t length) {
            if (length == width()) return false;
            Lines edited = lines_;
            for (std::size_t row = top; row < top + height; ++row) erase_run(edited[row][0], first, length);
            return attempt_with_counts(edited, counts_before(top, width()), length);
        });
    }

    bool merge_vertices() {
        for (std::size_t row = 1; row < lines_.size(); ++row) {
            for (auto& edited : with_edge_contracted(lines_, row)) {
                if (attempt(std::move(edited))) return true;
            }
        }
        return false;
    }

    bool round_decimals() {
        bool changed = false;
        for (std::size_t line = 0; line < lines_.size(); ++line) {
            for (std::size_t token = 0; token < lines_[line].size(); ++token) {
                changed |=
                    std::ranges::any_of(rounder_numbers(lines_[line][token]), [&](const std::string& number) {
                        Lines edited = lines_;
                        edited[line][token] = number;
                        return attempt(std::move(edited));
                    });
            }
        }
        return changed;
    }

    /// Moves the numbers at `places`, all equal to `value`, towards 0.
    bool lower_at(const std::vector<Place>& places, std::int64_t value) {
        const auto as_unsigned = static_cast<std::uint64_t>(value);
        return lower_value(value < 0 ? -as_unsigned : as_unsigned, [&](std::uint64_t size) {
            Lines edited = lines_;
            for (const auto& [line, token] : places)
                edited[line][token] = (value < 0 && size > 0 ? "-" : "") + std::to_string(size);
            return attempt(std::move(edited));
        });
    }

    [[nodiscard]] std::vector<Place> places_where(const auto& condition) const {
        std::vector<Place> places;
        for (std::size_t line = 0; line < lines_.size(); ++line) {
            for (std::size_t token = 0; token < lines_[line].size(); ++token) {
                if (condition(integer_or_zero(lines_[line][token]))) places.push_back({line, token});
            }
        }
        return places;
    }

    bool lower_numbers() {
        bool changed = false;
        for (const Place& place : places_where([](std::int64_t value) { return value != 0; })) {
            changed |= lower_at({place}, integer_or_zero(lines_[place.line][place.token]));
        }
        return changed;
    }

    /// Renames a vertex, or keeps a tie.
    bool lower_equal_numbers() {
        std::set<std::int64_t> tried{0};
        return std::ranges::any_of(places_where([](std::int64_t) { return true; }), [&](const Place& place) {
            const std::int64_t value = integer_or_zero(lines_[place.line][place.token]);
            if (!tried.insert(value).second) return false;
            const auto places = places_where([&](std::int64_t other) { return other == value; });
            return places.size() > 1 && lower_at(places, value);
        });
    }

    std::string text_;
    Lines lines_;
    const TextTrial& trial_;
};

long double sum_of_numbers(const std::string& text) {
    long double sum = 0;
    for (const auto& word : split_words(text))
        sum += std::abs(parse_integer(word) ? static_cast<long double>(integer_or_zero(word))
                                            : parse_number(word).value_or(0));
    return sum;
}

}  // namespace

std::int64_t integer_or_zero(const std::string& word) {
    return parse_integer(word).value_or(0);
}

std::vector<WordLines> with_edge_contracted(const WordLines& lines, std::size_t row) {
    constexpr std::size_t most_lines = 200;
    const std::size_t width = lines[row].size();
    if (row == 0 || lines.size() > most_lines || lines[0].empty() || !is_edge(lines[row], width)) return {};
    const std::int64_t kept = std::min(integer_or_zero(lines[row][0]), integer_or_zero(lines[row][1]));
    const std::int64_t dropped = std::max(integer_or_zero(lines[row][0]), integer_or_zero(lines[row][1]));
    std::size_t top = row;
    while (top > 1 && is_edge(lines[top - 1], width)) --top;
    WordLines edited = lines;
    edited.erase(edited.begin() + static_cast<std::ptrdiff_t>(row));
    for (std::size_t line = top; line < edited.size() && is_edge(edited[line], width); ++line) {
        for (const std::size_t end : {0U, 1U}) {
            const std::int64_t vertex = integer_or_zero(edited[line][end]);
            if (vertex >= dropped) edited[line][end] = std::to_string(vertex == dropped ? kept : vertex - 1);
        }
    }
    // The header is just above the edges, or above the vertices' own values.
    std::size_t header = top - 1;
    if (header > 0 && !lines[header - 1].empty() &&
        integer_or_zero(lines[header - 1][0]) == std::ssize(lines[header])) {
        --header;
        drop_value_of(dropped, integer_or_zero(lines[header][0]), edited[header + 1]);
    }
    std::vector<WordLines> guesses;
    for (std::size_t count = 0; count < std::min<std::size_t>(2, edited[header].size()) &&
                                integer_or_zero(edited[header][count]) > 0;
         ++count) {
        edited[header][count] = std::to_string(integer_or_zero(edited[header][count]) - 1);
        guesses.push_back(edited);
    }
    return guesses;
}

std::vector<std::string> rounder_numbers(const std::string& number) {
    const std::size_t point = number.find('.');
    const auto whole = parse_integer(number.substr(0, point));
    if (point == std::string::npos || !whole || !parse_number(number)) return {};
    const std::string fraction = number.substr(point + 1);
    std::vector<std::string> numbers;
    const std::int64_t sign = *whole < 0 ? -1 : 1;
    for (const std::int64_t smaller : {std::int64_t{0}, sign, sign * 2, *whole / 10, *whole / 2,
                                       *whole == 0 ? 0 : *whole - sign, *whole}) {
        numbers.push_back(std::to_string(smaller));
        numbers.push_back(std::to_string(smaller) + "." + std::string(fraction.size(), '0'));
    }
    for (std::size_t kept = 1; kept < fraction.size(); ++kept) {
        numbers.push_back(number.substr(0, point + 1 + kept));
        numbers.push_back(numbers.back() + std::string(fraction.size() - kept, '0'));
    }
    for (const std::int64_t smaller : {std::int64_t{0}, *whole / 2})
        numbers.push_back(std::to_string(smaller) + "." + fraction);
    return numbers;
}

std::string shrink_text(const std::string& failing, const TextTrial& trial) {
    return TextShrinker(failing, trial).run();
}

std::size_t count_values(std::string_view text) {
    std::size_t count = 0;
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (!is_space(text[at]) && (at == 0 || is_space(text[at - 1]))) ++count;
    }
    return count;
}

bool is_longer_input(const std::string& one, const std::string& other) {
    return values_and_bytes(one) > values_and_bytes(other);
}

bool is_smaller_input(const std::string& one, const std::string& other) {
    const auto order = values_and_bytes(one) <=> values_and_bytes(other);
    if (std::is_neq(order)) return std::is_lt(order);
    return sum_of_numbers(one) < sum_of_numbers(other);
}

}  // namespace judge
