#include "problems/inputs/validation.hpp"

#include <algorithm>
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
    InputReader(std::string_view input, ReachedBounds* reached) : input_(input), reached_(reached) {}

    std::optional<std::string> objection(const FormatItems& items) {
        skip_empty_lines();
        if (read_all(items) && end_line() &&
            (at_ == input_.size() || refuse("expected the end of the input")))
            return std::nullopt;
        return "line " + std::to_string(std::ranges::count(input_.substr(0, refused_at_), '\n') + 1) + ": " +
               reason_;
    }

private:
    using Kind = FormatItem::Kind;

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

    bool is_within(std::int64_t value, const Span& span, const FormatItem& item) {
        const std::int64_t low = span.low.value(values_);
        const std::int64_t high = span.high.value(values_);
        if (value < low || value > high) return false;
        if (reached_ != nullptr && !span.is_exact) {
            auto& [reached_low, reached_high] = (*reached_)[item.written];
            reached_low |= value == low;
            reached_high |= value == high;
        }
        return true;
    }

    bool read_value(const FormatItem& item) {
        const std::string_view token = peek();
        bool fits = std::ranges::find(item.words, token) != item.words.end();
        if (item.kind == Kind::Word)
            fits = !token.empty() && contains(item.first_letters, token.substr(0, 1)) &&
                   token.find_first_not_of(item.alphabet, 1) == std::string_view::npos &&
                   is_within(std::ssize(token), item.count, item);
        if (item.kind == Kind::Number) {
            const auto number = in_units(token, item.decimals);
            fits = number && is_within(*number, item.values, item);
            last_number_ = number.value_or(0);
            if (fits && !item.name.empty()) values_[item.name] = last_number_;
        }
        if (!fits)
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
        for (const std::int64_t most = item.count.high.value(values_);
             count < most && (item.count.is_exact || !peek().empty()); ++count) {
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
        for (const FormatItems& body : item.bodies) {
            if (read_all(body) && end_line()) return true;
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
        const std::int64_t least = item.count.low.value(values_);
        const std::int64_t most = item.count.high.value(values_);
        std::int64_t count = 0;
        for (; count < most && (item.count.is_exact || !is_at_end_of(item)); ++count) {
            const std::size_t start = at_;
            if (!read_round(item)) break;
            if (at_ == start) return true;
            if (item.is_distinct && !seen.insert(trim(input_.substr(start, at_ - start))).second) {
                at_ = start;
                return refuse("this comes twice");
            }
        }
        return count >= least ||
               (at_ > refused_at_ || reason_.empty() ? refuse("too few rounds of " + item.written) : false);
    }

    bool read_edges(const FormatItem& item) {
        const std::int64_t vertices = item.vertices.value(values_);
        const FormatItem end{
            .written = "a vertex",
            .values = {
                {.constant = item.first_vertex}, {.constant = vertices - 1 + item.first_vertex}, true}};
        if (!end_line()) return false;
        std::set<std::pair<std::int64_t, std::int64_t>> edges;
        for (std::int64_t left = item.count.low.value(values_); left > 0; --left) {
            if (!read_value(end)) return false;
            std::int64_t from = last_number_;
            if (!read_value(end)) return false;
            std::int64_t to = last_number_;
            if (from == to || (item.is_ordered && from > to))
                return refuse("this edge is a loop, or has its ends in the wrong order");
            if (!item.is_directed && from > to) std::swap(from, to);
            if (!edges.emplace(from - item.first_vertex, to - item.first_vertex).second && !item.is_multi)
                return refuse("this edge comes twice");
            if (!read_all(item.bodies[0]) || !end_line()) return false;
        }
        if (!item.is_connected || vertices < 2) return true;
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
                default: return read_value(item);
            }
        });
    }

    std::string_view input_;
    ReachedBounds* reached_;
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
    return InputReader(input, reached).objection(format.items);
}

}  // namespace judge
