#include "insight/stress/text_edits.hpp"

#include <algorithm>

#include "base/text.hpp"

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

}  // namespace judge
