#include "problems/inputs/description.hpp"

#include <fmt/format.h>

#include <cmath>

#include "base/text.hpp"
#include "problems/inputs/format.hpp"

namespace judge {
namespace {

std::string plus(const std::string& name, std::int64_t offset) {
    return offset == 0 ? name : fmt::format("{}{:+}", name, offset);
}

std::string in_quotes(std::string_view text) {
    return "\"" + replace_all(replace_all(text, "\\", "\\\\"), "\"", "\\\"") + "\"";
}

/// The next power of ten.
std::int64_t round_bound(std::int64_t value) {
    std::int64_t bound = 10;
    while (bound < value && bound <= INT64_MAX / 10) bound *= 10;
    return std::max(bound, value);
}

/// The same for all small letters, for all capitals, and for all digits.
char kind_of(char letter) {
    if (letter >= 'a' && letter <= 'z') return 'a';
    if (letter >= 'A' && letter <= 'Z') return 'A';
    return is_digit(letter) ? '0' : letter;
}

std::string range_text(const std::string& low, const std::string& high) {
    return low == high ? low : low + ".." + high;
}

class Describer {
public:
    Describer(const InputLayout& layout, const Observations& seen, InferredLimits limits)
        : layout_(layout),
          seen_(seen),
          widens_(limits != InferredLimits::AsSeen),
          goes_far_(limits == InferredLimits::Far) {
        if (layout.cases) name_count(layout.cases->slot, "tnmqk");
        for (const Block& block : layout.blocks) {
            if (block.lines) counts_.insert(block.lines->slot);
            if (block.shape == Block::Shape::List) counts_.insert(block.length.slot);
        }
        for (std::size_t index = 0; index < layout.blocks.size(); ++index) find_graph(index);
        for (const Slot& slot : std::set(counts_)) name_count(slot, "nmqkpr");
    }

    std::string text() {
        // The first round finds out which numbers need a name.
        write();
        return write();
    }

    /// Whether the first column holds a few small numbers or words, each of them several times.
    [[nodiscard]] bool has_kinds(std::size_t index) const {
        const Block& block = layout_.blocks[index];
        const SeenValues* kind = values_at({index, 0});
        if (!block.lines || block.shape != Block::Shape::Fixed || block.columns < 2 ||
            graphs_.contains(index) || kind == nullptr)
            return false;
        const bool are_codes =
            !kind->are_numbers || (kind->are_integers && kind->integers.low >= 0 && kind->integers.high <= 3);
        return are_codes && kind->tokens.size() >= 2 && kind->tokens.size() <= 4 &&
               kind->count >= (2 * kind->tokens.size()) + 1;
    }

private:
    std::string write() {
        std::vector<std::string> parts;
        std::vector<std::string> of_case;
        for (std::size_t index = 0; index < layout_.blocks.size(); ++index) {
            if (layout_.case_start && index >= *layout_.case_start) {
                of_case.push_back(block_text(index));
            } else {
                parts.push_back(block_text(index));
            }
        }
        if (layout_.case_start)
            parts.push_back(fmt::format(
                "repeat {} {{ {} }}", layout_.cases ? count_text(*layout_.cases) : lengths_text(seen_.cases),
                join(of_case, "; ")));
        return join(parts, "; ");
    }

    const std::string& name_of(const Slot& slot, std::string_view letters = "abcdefghijlosuvwxyz") {
        for (const char letter : letters) {
            if (!names_.contains(slot) && taken_.insert(letter).second) names_[slot] = {letter};
        }
        return names_.try_emplace(slot, fmt::format("x{}_{}", slot.block, slot.column)).first->second;
    }

    void name_count(const Slot& slot, std::string_view letters) {
        counts_.insert(slot);
        name_of(slot, letters);
    }

    std::string count_text(const Announced& count) {
        return plus((count.factor == 1 ? "" : std::to_string(count.factor) + "*") + name_of(count.slot),
                    count.offset);
    }

    [[nodiscard]] const SeenValues* values_at(const Slot& slot) const {
        const auto& columns = seen_.blocks[slot.block].columns;
        return columns.contains("") && slot.column < columns.at("").size() ? &columns.at("")[slot.column]
                                                                           : nullptr;
    }

    [[nodiscard]] SeenRange widened(SeenRange range, bool is_count) const {
        if (!widens_ || range.low < -INT64_MAX) return range;
        const std::int64_t far = is_count ? 100'000 : 1'000'000'000;
        std::int64_t bound = round_bound(std::max({range.high, -range.low, goes_far_ ? far : 0}));
        // A value at a round limit is no sign that the limit is there.
        if (bound == range.high && bound < far) ++bound;
        // Flags stay flags.
        if (range.low == 0 && range.high == 1) return range;
        return {range.low < 0 ? -bound : std::min<std::int64_t>(range.low, 1), bound};
    }

    [[nodiscard]] std::string lengths_text(const SeenRange& lengths) const {
        const SeenRange range = widened(lengths, true);
        return fmt::format("{}..{}", range.low, range.high);
    }

    /// Two columns are edges if they are simple, and are not just two ends of ranges or two coordinates.
    void find_graph(std::size_t index) {
        for (const auto& [slot, edges] : seen_.blocks[index].edges) {
            const SeenValues* from = values_at({index, 0});
            const SeenValues* to = values_at({index, 1});
            const SeenValues* size = values_at(slot);
            if (!edges.are_edges || from == nullptr || to == nullptr || size == nullptr ||
                !size->are_integers || !from->are_integers || !to->are_integers)
                continue;
            const bool has_zero = std::min(from->integers.low, to->integers.low) == 0;
            if (!from->differences.contains(slot) ||
                (has_zero && std::max(from->differences.at(slot).high, to->differences.at(slot).high) == 0))
                continue;
            const std::optional<Announced>& lines = layout_.blocks[index].lines;
            const bool sizes_other_things = counts_.contains(slot) && lines && lines->slot != slot;
            const bool is_tree = lines && lines->slot == slot && lines->offset == -1 && lines->factor == 1;
            const bool is_ranges = is_ordered(index) && sizes_other_things && widens_;
            if (is_ranges || (lines && lines->slot == slot && !edges.are_connected) ||
                (is_tree && !edges.are_connected))
                continue;
            graphs_[index] = slot;
            counts_.insert(slot);
            return;
        }
    }

    [[nodiscard]] bool is_ordered(std::size_t index) const {
        const auto& differences = values_at({index, 1})->differences;
        return differences.contains({index, 0}) && differences.at({index, 0}).low > 0;
    }

    std::string graph_text(std::size_t index, const Announced& lines) {
        const Slot vertices = graphs_.at(index);
        const SeenEdges& edges = seen_.blocks[index].edges.at(vertices);
        const bool is_tree = lines.slot == vertices && lines.offset == -1 && lines.factor == 1;
        std::vector<std::string> arguments{name_of(vertices)};
        if (!is_tree) arguments.push_back(count_text(lines));
        const auto& columns = seen_.blocks[index].columns.at("");
        for (std::size_t column = 2; column < columns.size(); ++column)
            arguments.push_back(value_text(columns[column], {index, column}, false));
        if (edges.are_connected && !is_tree) arguments.emplace_back("connected");
        if (edges.have_both_directions && !edges.have_repeats) arguments.emplace_back("directed");
        if (edges.have_repeats) arguments.emplace_back("multi");
        if (is_ordered(index)) arguments.emplace_back("ordered");
        if (std::min(columns[0].integers.low, columns[1].integers.low) == 0) arguments.emplace_back("from0");
        return (is_tree ? "tree(" : "graph(") + join(arguments, ", ") + ")";
    }

    /// Whether a slot may be named in the bounds of another.
    [[nodiscard]] bool is_usable(const Slot& earlier, const Slot& slot, const SeenValues& values) const {
        if (earlier.block == slot.block)
            return !graphs_.contains(slot.block) &&
                   (layout_.blocks[slot.block].shape == Block::Shape::Keyed ||
                    values_at(earlier)->are_integers);
        const SeenValues* other = values_at(earlier);
        // Among a few values, many are below another by chance. They are less often below a size.
        return other != nullptr && other->are_integers && (counts_.contains(earlier) || values.count >= 12);
    }

    /// The number of a graph's edges, which depends on that of its vertices.
    std::optional<std::string> edge_count_text(const Slot& slot, const SeenRange& range) {
        for (const auto& [index, vertices] : graphs_) {
            const std::optional<Announced>& lines = layout_.blocks[index].lines;
            if (!lines || lines->slot != slot || vertices >= slot || lines->offset != 0 ||
                lines->factor != 1 || seen_.blocks[index].edges.at(vertices).have_repeats)
                continue;
            const SeenEdges& edges = seen_.blocks[index].edges.at(vertices);
            const std::string name = name_of(vertices);
            return fmt::format("{}..min({},{}*({}-1){})",
                               edges.are_connected ? fmt::format("max({},{}-1)", range.low, name)
                                                   : std::to_string(range.low),
                               range.high, name, name, edges.have_both_directions ? "" : "/2");
        }
        return std::nullopt;
    }

    /// Earlier numbers that the values stay below and above, each with the nearest difference.
    struct Neighbours {
        std::optional<std::pair<Slot, std::int64_t>> above;
        std::optional<std::pair<Slot, std::int64_t>> below;
    };

    [[nodiscard]] Neighbours neighbours_of(const SeenValues& values, const Slot& slot) const {
        Neighbours found;
        auto& [above, below] = found;
        for (const auto& [earlier, difference] : values.differences) {
            if (!is_usable(earlier, slot, values) || (widens_ && counts_.contains(slot))) continue;
            const bool is_same_line = earlier.block == slot.block;
            const bool is_of_query =
                layout_.blocks[slot.block].shape == Block::Shape::Keyed && values.integers.low >= 0;
            const bool has_evidence =
                values.count >= 4 || (counts_.contains(earlier) && (is_same_line || is_of_query));
            // Of two that both come near, the earlier is more often the size of what is numbered.
            const auto& lines = layout_.blocks[slot.block].lines;
            const bool counts_own_lines = lines && lines->slot == earlier;
            const bool is_nearer =
                !above || (above->second < -1 && difference.high > above->second && !counts_own_lines);
            if (has_evidence && difference.high <= 0 && is_nearer) above = {earlier, difference.high};
            if (values.count >= (is_of_query ? 3 : 4) && is_same_line && difference.low >= 0)
                below = {earlier, difference.low};
        }
        return found;
    }

    std::string integer_text(const SeenValues& values, const Slot& slot) {
        const SeenRange range = widened(values.integers, counts_.contains(slot));
        if (auto text = edge_count_text(slot, range)) return *text;
        const auto [above, below] = neighbours_of(values, slot);
        std::string low = std::to_string(range.low);
        std::string high = std::to_string(range.high);
        if (above) {
            const bool is_strict = above->second < 0 && (values.count >= 12 || range.low == 0);
            const std::string bound = plus(name_of(above->first), is_strict ? -1 : 0);
            const SeenValues* other = values_at(above->first);
            high = widens_ || (other != nullptr && other->integers.high <= range.high + (is_strict ? 1 : 0))
                       ? bound
                       : "min(" + bound + "," + high + ")";
        }
        if (below) {
            const std::string bound =
                plus(name_of(below->first), below->second > 0 && values.count >= 12 ? 1 : 0);
            const SeenValues* other = values_at(below->first);
            low = widens_ || (other != nullptr && other->integers.low + 1 >= range.low)
                      ? bound
                      : "max(" + bound + "," + low + ")";
        }
        return range_text(low, high);
    }

    [[nodiscard]] std::optional<std::string> real_text(const SeenValues& values) const {
        const long double scale = std::pow(10.0L, values.decimals);
        long double low = values.least_real;
        long double high = values.most_real;
        if (std::max(-low, high) * scale > 9e17L) return std::nullopt;
        if (widens_ && (high > 1 || (high > 0 && low < -1)))
            high = static_cast<long double>(round_bound(std::llround(std::ceil(std::max(-low, high)))));
        if (widens_) low = low < 0 ? std::min(low, -high) : std::min(low, 1.0L);
        return with_decimals(std::llround(low * scale), values.decimals) + ".." +
               with_decimals(std::llround(high * scale), values.decimals);
    }

    [[nodiscard]] std::string alphabet_text(std::set<char> letters) const {
        std::string text;
        for (const auto& [first, last] : {std::pair('a', 'z'), {'A', 'Z'}, {'0', '9'}}) {
            const auto count = std::distance(letters.lower_bound(first), letters.upper_bound(last));
            if (count <= last - first && (!widens_ || count < 6)) continue;
            letters.erase(letters.lower_bound(first), letters.upper_bound(last));
            text += {first, '-', last};
        }
        const bool has_hyphen = letters.erase('-') > 0;
        text += std::string(letters.begin(), letters.end()) + (has_hyphen ? "-" : "");
        return text.find_first_of("\",) ") == std::string::npos ? text : in_quotes(text);
    }

    /// The first letter has its own alphabet in signs, capitalised names and very long numbers.
    [[nodiscard]] std::string alphabets_text(const SeenValues& values) const {
        std::set<char> all = values.first_letters;
        all.insert(values.later_letters.begin(), values.later_letters.end());
        const bool is_number =
            all.size() > 5 && std::ranges::all_of(all, is_digit) && values.lengths.high > 18;
        if (is_number && !values.first_letters.contains('0')) return "1-9, 0-9";
        const auto kinds_in = [](const std::set<char>& letters) {
            std::set<char> kinds;
            for (const char letter : letters) kinds.insert(kind_of(letter));
            return kinds;
        };
        const auto later_kinds = kinds_in(values.later_letters);
        const bool stands_out = values.count >= 3 && !later_kinds.empty() &&
                                std::ranges::none_of(kinds_in(values.first_letters),
                                                     [&](char kind) { return later_kinds.contains(kind); });
        return stands_out ? alphabet_text(values.first_letters) + ", " + alphabet_text(values.later_letters)
                          : alphabet_text(all);
    }

    std::optional<std::string> announced_length(const SeenValues& values, const Slot& slot) {
        std::optional<Slot> found;
        const std::optional<Announced>& lines = layout_.blocks[slot.block].lines;
        for (const auto& [earlier, difference] : values.length_differences) {
            const SeenValues* other = values_at(earlier);
            if (difference.low != 0 || difference.high != 0 || values.lengths.high < 2 || other == nullptr ||
                !other->are_integers)
                continue;
            if (earlier.block == slot.block && graphs_.contains(slot.block)) continue;
            // A square sample does not show that the other number is the width.
            if (!found || (lines && lines->slot == *found)) found = earlier;
        }
        if (!found) return std::nullopt;
        name_count(*found, "nmqkpr");
        return name_of(*found);
    }

    std::string word_text(const SeenValues& values, const Slot& slot) {
        const auto length = announced_length(values, slot);
        if (!length && values.tokens.size() <= 8 && values.count >= 2 * values.tokens.size()) {
            std::vector<std::string> words;
            words.reserve(values.tokens.size());
            for (const std::string_view token : values.tokens) words.push_back(in_quotes(token));
            return words.size() == 1 ? words[0] : "one_of(" + join(words, ", ") + ")";
        }
        const bool is_fixed = values.lengths.low == values.lengths.high && (values.count > 2 || !widens_);
        return "word(" +
               length.value_or(is_fixed ? std::to_string(values.lengths.low) : lengths_text(values.lengths)) +
               ", " + alphabets_text(values) + ")";
    }

    std::string value_text(const SeenValues& values, const Slot& slot, bool may_have_name) {
        if (values.count == 0) return "0";
        const bool is_row_of_digits = values.lengths.high > 3 && !counts_.contains(slot) &&
                                      !names_.contains(slot) && announced_length(values, slot);
        if (values.are_integers && !is_row_of_digits) {
            const std::string range = integer_text(values, slot);
            return may_have_name && names_.contains(slot) ? names_.at(slot) + ":" + range : range;
        }
        const auto real = values.are_numbers && !is_row_of_digits ? real_text(values) : std::nullopt;
        return real ? *real : word_text(values, slot);
    }

    /// Only what chance would have shown to be false.
    [[nodiscard]] static std::string run_options(const SeenRuns& runs, const SeenValues& values) {
        const double range =
            static_cast<double>(values.integers.high) - static_cast<double>(values.integers.low) + 1;
        const bool is_distinct = runs.are_distinct && (runs.neighbours >= 30 ||
                                                       (values.are_integers && runs.pairs >= 2.5 * range));
        return std::string(is_distinct ? ", distinct" : "") +
               (runs.are_sorted && runs.neighbours >= 5 ? ", sorted" : "");
    }

    std::string line_text(std::size_t index, std::string_view key) {
        const Block& block = layout_.blocks[index];
        const SeenBlock& seen = seen_.blocks[index];
        if (!seen.columns.contains(key)) return "0";
        const auto& columns = seen.columns.at(key);
        const bool has_elements = block.shape == Block::Shape::List || block.shape == Block::Shape::Open;
        std::vector<std::string> parts;
        for (std::size_t column = 0; column + (has_elements ? 1 : 0) < columns.size(); ++column)
            parts.push_back(column == 0 && !key.empty() ? in_quotes(key)
                                                        : value_text(columns[column], {index, column}, true));
        if (has_elements) {
            const std::string length = block.shape == Block::Shape::List
                                           ? count_text(block.length)
                                           : lengths_text(seen.elements.lengths);
            parts.push_back("array(" + length + ", " +
                            value_text(columns.back(), {index, columns.size() - 1}, false) +
                            run_options(seen.elements, columns.back()) + ")");
        }
        return join(parts, " ");
    }

    std::string block_text(std::size_t index) {
        const Block& block = layout_.blocks[index];
        const SeenBlock& seen = seen_.blocks[index];
        if (!block.lines) return line_text(index, "");
        if (graphs_.contains(index)) return graph_text(index, *block.lines);
        if (const SeenValues* only = values_at({index, 0});
            only != nullptr && block.shape == Block::Shape::Fixed && block.columns == 1)
            return "array(" + count_text(*block.lines) + ", " + value_text(*only, {index, 0}, false) +
                   run_options(seen.lines, *only) + ", lines)";
        std::vector<std::string> alternatives;
        alternatives.reserve(seen.columns.size());
        for (const auto& [key, columns] : seen.columns) alternatives.push_back(line_text(index, key));
        // Points and edges often have to differ, and other lines lose little if they do.
        const bool is_distinct =
            seen.lines.are_distinct && block.shape == Block::Shape::Fixed && seen.lines.neighbours > 0;
        return fmt::format("repeat {}{} {{ {} }}", count_text(*block.lines), is_distinct ? " distinct" : "",
                           join(alternatives, " | "));
    }

    const InputLayout& layout_;
    const Observations& seen_;
    bool widens_;
    bool goes_far_;
    std::set<Slot> counts_;
    /// For each block of edges, the number of its vertices.
    std::map<std::size_t, Slot> graphs_;
    std::map<Slot, std::string> names_;
    std::set<char> taken_;
};

}  // namespace

InputLayout with_kinds_of_queries(InputLayout layout, const Observations& seen) {
    const InputLayout plain = layout;
    const Describer describer(plain, seen, InferredLimits::AsSeen);
    for (std::size_t index = 0; index < layout.blocks.size(); ++index) {
        if (describer.has_kinds(index))
            layout.blocks[index] = {.shape = Block::Shape::Keyed, .lines = plain.blocks[index].lines};
    }
    return layout;
}

std::string describe_format(const InputLayout& layout, const Observations& seen, InferredLimits limits) {
    return Describer(layout, seen, limits).text();
}

}  // namespace judge
