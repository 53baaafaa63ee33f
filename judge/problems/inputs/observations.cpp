#include "problems/inputs/observations.hpp"

#include <unordered_set>

#include "base/text.hpp"
#include "problems/inputs/format.hpp"
#include "problems/inputs/generation.hpp"

namespace judge {
namespace {

using LineIterator = TokenLines::const_iterator;
using Numbers = std::map<Slot, std::int64_t>;

void note_value(std::string_view token, const Numbers& earlier, SeenValues& seen) {
    constexpr std::int64_t largest_compared = INT64_MAX / 2;
    const int decimals = contains(token, ".") ? static_cast<int>(token.size() - token.find('.') - 1) : 0;
    const auto units = in_units(token, decimals);
    ++seen.count;
    seen.are_numbers &= units.has_value();
    seen.are_integers &= units && decimals == 0;
    seen.lengths.add(std::ssize(token));
    seen.first_letters.insert(token[0]);
    seen.later_letters.insert(token.begin() + 1, token.end());
    if (seen.tokens.size() < 12) seen.tokens.insert(token);
    if (seen.are_numbers) {
        auto real = static_cast<long double>(units.value_or(0));
        for (int place = 0; place < decimals; ++place) real /= 10;
        seen.least_real = std::min(seen.least_real, real);
        seen.most_real = std::max(seen.most_real, real);
        seen.decimals = std::max(seen.decimals, decimals);
        seen.integers.add(units.value_or(0));
    }
    for (const auto& [slot, number] : earlier) {
        const auto limited = [&](std::int64_t value) {
            return std::clamp(value, -largest_compared, largest_compared);
        };
        if (seen.are_integers) seen.differences[slot].add(limited(units.value_or(0)) - limited(number));
        seen.length_differences[slot].add(std::ssize(token) - limited(number));
    }
}

void note_run(const std::vector<std::string_view>& run, SeenRuns& seen) {
    seen.lengths.add(std::ssize(run));
    if (run.size() < 2) return;
    seen.pairs += static_cast<double>(run.size()) * static_cast<double>(run.size() - 1) / 2;
    seen.neighbours += run.size() - 1;
    seen.are_distinct = seen.are_distinct && std::unordered_set(run.begin(), run.end()).size() == run.size();
    seen.are_sorted = seen.are_sorted && parse_number(run[0]) &&
                      std::ranges::is_sorted(
                          run, {}, [](std::string_view token) { return parse_number(token).value_or(0); });
}

void note_edges(LineIterator first, LineIterator end, std::int64_t vertices, SeenEdges& seen) {
    if (!seen.are_edges) return;
    std::set<std::pair<std::int64_t, std::int64_t>> edges;
    for (auto line = first; line != end; ++line) {
        const std::int64_t from = parse_integer((*line)[0]).value_or(-1);
        const std::int64_t to = parse_integer((*line)[1]).value_or(-1);
        seen.are_edges = from != to && std::min(from, to) >= 0 && std::max(from, to) <= vertices;
        seen.have_repeats |= !edges.emplace(from, to).second;
        if (!seen.are_edges) return;
        seen.have_both_directions |= edges.contains({to, from});
    }
    seen.are_connected &= vertices >= 0 && vertices <= std::ssize(edges) + 1;
    if (!seen.are_connected) return;
    // Either 0 or the last number is no vertex.
    Components components(static_cast<std::size_t>(vertices) + 1);
    for (const auto& [from, to] : edges)
        components.connect(static_cast<std::size_t>(from), static_cast<std::size_t>(to));
    seen.are_connected = components.count() <= 2;
}

/// Adds the numbers of its first columns to `numbers`.
void note_line(const std::vector<std::string_view>& tokens, const Block& block, std::size_t index,
               Numbers& numbers, SeenBlock& seen) {
    const bool is_keyed = block.shape == Block::Shape::Keyed;
    const std::size_t single_columns = is_keyed ? tokens.size() : block.columns;
    const bool has_elements = block.shape == Block::Shape::List || block.shape == Block::Shape::Open;
    auto& columns = seen.columns[is_keyed ? tokens[0] : ""];
    columns.resize(std::max(columns.size(), single_columns + (has_elements ? 1 : 0)));
    for (std::size_t column = 0; column < tokens.size(); ++column) {
        note_value(tokens[column], numbers, columns[std::min(column, single_columns)]);
        const auto number = column < single_columns && (!is_keyed || column > 0)
                                ? parse_integer(tokens[column])
                                : std::nullopt;
        if (number && numbers.size() < 10) numbers[{index, column}] = *number;
    }
    if (has_elements)
        note_run({tokens.begin() + static_cast<std::ptrdiff_t>(single_columns), tokens.end()}, seen.elements);
}

}  // namespace

Observations observe(const std::vector<TokenLines>& inputs, const InputLayout& layout) {
    Observations seen{std::vector<SeenBlock>(layout.blocks.size())};
    for (const TokenLines& input : inputs) {
        Numbers numbers;
        std::int64_t cases = 0;
        walk_through(input, layout, [&](std::size_t index, LineIterator first, LineIterator end) {
            const Block& block = layout.blocks[index];
            const auto forget_from_here = [&] {
                numbers.erase(numbers.lower_bound({index, 0}), numbers.end());
            };
            cases += index == layout.case_start ? 1 : 0;
            forget_from_here();
            std::vector<std::string_view> lines;
            for (auto line = first; line != end; ++line) {
                note_line(*line, block, index, numbers, seen.blocks[index]);
                lines.emplace_back(line->front().begin(), line->back().end());
                if (block.lines) forget_from_here();
            }
            note_run(lines, seen.blocks[index].lines);
            if (!block.lines || block.shape != Block::Shape::Fixed || block.columns < 2) return;
            for (const auto& [slot, number] : numbers)
                note_edges(first, end, number, seen.blocks[index].edges[slot]);
        });
        seen.cases.add(cases);
    }
    return seen;
}

}  // namespace judge
