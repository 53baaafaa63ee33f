#include "problems/inputs/validation.hpp"

#include <algorithm>
#include <numeric>
#include <set>
#include <unordered_set>
#include <utility>

#include "base/text.hpp"
#include "problems/inputs/generation.hpp"

namespace judge {
namespace {

/// Each step returns whether it fits. Of all misfits, the one furthest into the input is reported.
class InputReader {
public:
    InputReader(std::string_view input, const InputFormat& format, ReachedBounds* reached)
        : input_(input), format_(format), reached_(reached) {}

    std::optional<std::string> objection() {
        skip_empty_lines();
        if (read_all(format_.items) && end_line() &&
            (at_ == input_.size() || refuse("expected the end of the input")))
            return std::nullopt;
        return "line " + std::to_string(std::ranges::count(input_.substr(0, refused_at_), '\n') + 1) + ": " +
               reason_;
    }

private:
    using Kind = FormatItem::Kind;
    using Ends = std::pair<std::int64_t, std::int64_t>;
    using Edges = std::set<Ends>;

    bool refuse(const std::string& reason) {
        if (at_ >= refused_at_) {
            refused_at_ = at_;
            reason_ = reason;
        }
        return false;
    }

    std::string_view peek() {
        while (at_ < input_.size() && is_space(input_[at_]) && input_[at_] != '\n') ++at_;
        const std::string_view rest = input_.substr(at_);
        return {rest.begin(), std::ranges::find_if(rest, is_space)};
    }

    void skip_empty_lines() {
        while (at_ < input_.size() && is_space(input_[at_])) ++at_;
        line_start_ = at_;
    }

    /// Does nothing at the start of a line.
    bool end_line() {
        if (at_ == line_start_) return true;
        if (!peek().empty()) return refuse("expected the end of the line, found '" + clip(peek(), 30) + "'");
        skip_empty_lines();
        return true;
    }

    /// The name in a span whose value has not been printed and is not known yet, or empty.
    [[nodiscard]] std::string unknown_in(const Span& span) const {
        for (const auto& [name, ends] : unknown_) {
            if (span.low.mentions(name) || span.high.mentions(name)) return name;
        }
        return {};
    }

    [[nodiscard]] bool is_one_value(const Span& span) const {
        return span.is_exact && unknown_in(span).empty();
    }

    std::int64_t value_with(const Bound& bound, const std::string& name, std::int64_t value) {
        values_[name] = value;
        return bound.value(values_);
    }

    /// As wide as an unknown value may make it.
    Ends ends_of(const Span& span) {
        const std::string name = unknown_in(span);
        if (name.empty()) return {span.low.value(values_), span.high.value(values_)};
        const auto [least, most] = unknown_.at(name);
        return {std::min(value_with(span.low, name, least), value_with(span.low, name, most)),
                std::max(value_with(span.high, name, least), value_with(span.high, name, most))};
    }

    /// Finds the unknown value by halving, which takes a bound that only rises or only falls with it.
    bool solve(const Bound& bound, const std::string& name, std::int64_t value) {
        auto [low, high] = unknown_.at(name);
        const bool rises = value_with(bound, name, low) <= value_with(bound, name, high);
        while (low < high) {
            const std::int64_t middle = std::midpoint(low, high);
            const std::int64_t found = value_with(bound, name, middle);
            if (rises ? found < value : found > value) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return value_with(bound, name, low) == value && unknown_.erase(name) > 0;
    }

    bool is_within(std::int64_t value, const Span& span, const FormatItem& item) {
        const auto [low, high] = ends_of(span);
        if (value < low || value > high) return false;
        if (span.is_exact && !is_one_value(span)) return solve(span.low, unknown_in(span), value);
        if (reached_ != nullptr && !span.is_exact) {
            auto& [reached_low, reached_high] = (*reached_)[item.written];
            reached_low |= value == low;
            reached_high |= value == high;
        }
        return true;
    }

    /// How much of a joined token's rest belongs to this part: as much as can.
    std::size_t length_of_part(const FormatItem& part, std::string_view rest) {
        std::size_t length = 0;
        for (const std::string& word : part.words) {
            if (rest.starts_with(word)) length = std::max(length, word.size());
        }
        if (part.kind == Kind::Word)
            length = std::min(rest.find_first_not_of(part.alphabet, 1),
                              static_cast<std::size_t>(ends_of(part.count).second));
        if (part.kind == Kind::Number)
            length = std::min(
                rest.find_first_not_of(part.decimals > 0 ? "0123456789." : "0123456789", 1),
                part.digits > 0 ? number_as_written(ends_of(part.values).second, part).size() : rest.size());
        return part.kind == Kind::Joined ? rest.size() : std::min(length, rest.size());
    }

    bool is_number_of(const FormatItem& item, std::string_view token) {
        const auto number = item.digits > 0 ? parse_integer(token) : in_units(token, item.decimals);
        if (!number || (item.digits > 0 && token != number_as_written(*number, item)) ||
            !is_within(*number, item.values, item))
            return false;
        last_number_ = *number;
        note_number(format_, item, *number, values_);
        return true;
    }

    bool is_value_of(const FormatItem& item, std::string_view token) {
        if (item.kind == Kind::Number) return is_number_of(item, token);
        if (item.kind == Kind::OneOf) return std::ranges::find(item.words, token) != item.words.end();
        if (item.kind == Kind::Word)
            return !token.empty() && contains(item.first_letters, token.substr(0, 1)) &&
                   token.find_first_not_of(item.alphabet, 1) == std::string_view::npos &&
                   is_within(std::ssize(token), item.count, item);
        for (const FormatItem& part : item.bodies[0]) {
            const std::size_t length = length_of_part(part, token);
            if (!is_value_of(part, token.substr(0, length))) return false;
            token.remove_prefix(length);
        }
        return token.empty();
    }

    bool note_unprinted(const FormatItem& item) {
        const Ends ends = ends_of(item.values);
        unknown_.erase(item.name);
        if (ends.first < ends.second) unknown_[item.name] = ends;
        note_number(format_, item, ends.first, values_);
        return ends.first <= ends.second || refuse("no value fits " + item.written);
    }

    bool meets(const FormatItem& item) {
        return !unknown_in({item.condition.left, item.condition.right}).empty() ||
               item.condition.holds(values_) || refuse("this breaks the rule '" + item.written + "'");
    }

    bool read_value(const FormatItem& item) {
        const std::string_view token = peek();
        if (!is_value_of(item, token))
            return refuse("expected " + item.written + ", found " +
                          (token.empty() ? "the end of the line" : "'" + clip(token, 30) + "'"));
        at_ += token.size();
        return true;
    }

    bool read_array(const FormatItem& item) {
        const FormatItem& element = item.bodies[0][0];
        if (item.has_lines && !end_line()) return false;
        std::unordered_set<std::string_view> seen;
        std::pair<std::int64_t, std::string_view> previous{INT64_MIN, {}};
        std::int64_t count = 0;
        const bool is_counted = is_one_value(item.count);
        for (const std::int64_t most = ends_of(item.count).second;
             count < most && (is_counted || !peek().empty()); ++count) {
            const std::string_view token = peek();
            if (token.empty()) return refuse("too few values for " + item.written);
            if (!read_value(element)) return false;
            if (item.is_distinct && !seen.insert(token).second)
                return refuse("'" + clip(token, 30) + "' comes twice in " + item.written);
            const std::pair current{element.kind == Kind::Number ? last_number_ : 0, token};
            if (item.is_sorted && current < std::exchange(previous, current))
                return refuse("'" + clip(token, 30) + "' is out of order");
            if (item.has_lines && !end_line()) return false;
        }
        return is_within(count, item.count, item) || refuse("too few values for " + item.written);
    }

    bool read_round(const FormatItem& item) {
        const std::size_t start = at_;
        const NamedValues earlier = format_.has_sums ? values_ : NamedValues();
        for (const FormatItems& body : item.bodies) {
            if (read_all(body) && end_line()) return true;
            if (format_.has_sums) values_ = earlier;
            at_ = line_start_ = start;
        }
        return false;
    }

    [[nodiscard]] bool is_at_end_of(const FormatItem& repeat) const {
        const std::string_view rest = input_.substr(at_);
        return rest.empty() ||
               (!repeat.sentinel.empty() && trim(rest.substr(0, rest.find('\n'))) == repeat.sentinel);
    }

    bool read_repeat(const FormatItem& item) {
        if (!end_line()) return false;
        std::unordered_set<std::string_view> seen;
        // The rounds may give the names in these new values.
        const auto [least, most] = ends_of(item.count);
        const bool is_counted = is_one_value(item.count);
        std::int64_t count = 0;
        for (; count < most && (is_counted || !is_at_end_of(item)); ++count) {
            const std::size_t start = at_;
            if (!read_round(item)) break;
            if (at_ == start) return true;
            if (item.is_distinct && !seen.insert(trim(input_.substr(start, at_ - start))).second) {
                at_ = start;
                return refuse("this comes twice");
            }
        }
        if (count >= least && item.count.is_exact && !is_counted)
            return is_within(count, item.count, item) ||
                   refuse("another number of rounds than " + item.written);
        return count >= least ||
               (at_ > refused_at_ || reason_.empty() ? refuse("too few rounds of " + item.written) : false);
    }

    bool add_edge(const FormatItem& item, std::int64_t from, std::int64_t to, Edges& edges) {
        if (from == to || (item.is_ordered && from > to))
            return refuse("this edge is a loop, or has its ends in the wrong order");
        if (!item.is_directed && !item.has_lists && from > to) std::swap(from, to);
        return edges.emplace(from - item.first_vertex, to - item.first_vertex).second || item.is_multi ||
               refuse("this edge comes twice");
    }

    bool read_pairs(const FormatItem& item, const FormatItem& vertex, Edges& edges) {
        const bool is_counted = is_one_value(item.count);
        std::int64_t count = 0;
        for (const std::int64_t most = ends_of(item.count).second;
             count < most && (is_counted || !peek().empty()); ++count) {
            if (!read_value(vertex)) return false;
            const std::int64_t from = last_number_;
            if (!read_value(vertex) || !add_edge(item, from, last_number_, edges) ||
                !read_all(item.bodies[0]) || !end_line())
                return false;
        }
        return is_counted || is_within(count, item.count, item) ||
               refuse("too few edges for " + item.written);
    }

    bool read_lists(const FormatItem& item, const FormatItem& vertex, Edges& edges) {
        const FormatItem length{.written = "a number of neighbours",
                                .values = {{}, vertex.values.high, true}};
        for (std::int64_t from = item.first_vertex; from <= vertex.values.high.constant; ++from) {
            if (!read_value(length)) return false;
            for (std::int64_t left = last_number_; left > 0; --left) {
                if (!read_value(vertex) || !add_edge(item, from, last_number_, edges)) return false;
            }
            if (!end_line()) return false;
        }
        const auto has_twin = [&](const Ends& edge) { return edges.contains({edge.second, edge.first}); };
        if (!item.is_directed && !std::ranges::all_of(edges, has_twin))
            return refuse("an edge is in only one of its two lists");
        return is_within(std::ssize(edges) / (item.is_directed ? 1 : 2), item.count, item) ||
               refuse("another number of edges than " + item.written + " has");
    }

    bool read_edges(const FormatItem& item) {
        const std::int64_t vertices = ends_of({item.vertices, item.vertices}).second;
        const FormatItem vertex{
            .written = "a vertex",
            .values = {
                {.constant = item.first_vertex}, {.constant = vertices - 1 + item.first_vertex}, true}};
        Edges edges;
        if (!end_line() ||
            !(item.has_lists ? read_lists(item, vertex, edges) : read_pairs(item, vertex, edges)))
            return false;
        return is_connected_as_asked(item, ends_of({item.vertices, item.vertices}).first, edges);
    }

    bool is_connected_as_asked(const FormatItem& item, std::int64_t vertices, const Edges& edges) {
        if (!item.is_connected || vertices < 2) return true;
        if (std::ranges::any_of(
                edges, [&](const Ends& edge) { return std::max(edge.first, edge.second) >= vertices; }))
            return refuse("an edge ends at no vertex");
        if (vertices > std::ssize(edges) + 1) return refuse("the edges do not connect all vertices");
        Components components(static_cast<std::size_t>(vertices));
        for (const auto& [from, to] : edges)
            components.connect(static_cast<std::size_t>(from), static_cast<std::size_t>(to));
        return components.count() == 1 || refuse("the edges do not connect all vertices");
    }

    bool read_all(const FormatItems& items) {
        return std::ranges::all_of(items, [&](const FormatItem& item) {
            switch (item.kind) {
                case Kind::Array: return read_array(item);
                case Kind::Repeat: return read_repeat(item);
                case Kind::Tree:
                case Kind::Graph: return read_edges(item);
                case Kind::LineEnd: return end_line();
                case Kind::Where: return meets(item);
                default: return item.is_printed ? read_value(item) : note_unprinted(item);
            }
        });
    }

    std::string_view input_;
    const InputFormat& format_;
    ReachedBounds* reached_;
    /// The ranges of the values that are not printed, until the input gives them away.
    std::map<std::string, Ends> unknown_;
    std::size_t at_ = 0;
    std::size_t line_start_ = 0;
    NamedValues values_;
    std::int64_t last_number_ = 0;
    std::size_t refused_at_ = 0;
    std::string reason_;
};

}  // namespace

std::optional<std::string> objection_to(std::string_view input, const InputFormat& format,
                                        ReachedBounds* reached) {
    return InputReader(input, format, reached).objection();
}

}  // namespace judge
