#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "problems/inputs/format.hpp"

namespace judge {
namespace {

/// How tightly a bound holds together as an operand.
int binding_of(const Bound& bound) {
    using enum Bound::Kind;
    if (bound.kind == Sum || bound.kind == Difference || bound.constant < 0) return 1;
    if (bound.kind == Product || bound.kind == Quotient || bound.kind == Remainder) return 2;
    return bound.kind == Power ? 3 : 4;
}

std::string bound_text(const Bound& bound, int least_binding = 0) {
    using enum Bound::Kind;
    const int binding = binding_of(bound);
    if (binding < least_binding) return "(" + bound_text(bound) + ")";
    if (bound.kind == Constant) return std::to_string(bound.constant);
    if (bound.kind == Name) return bound.name;
    const Bound& left = bound.operands[0];
    const Bound& right = bound.operands[1];
    if (bound.kind == Least || bound.kind == Most)
        return fmt::format("{}({},{})", bound.kind == Least ? "min" : "max", bound_text(left),
                           bound_text(right));
    const std::map<Bound::Kind, char> signs{{Sum, '+'},      {Difference, '-'}, {Product, '*'},
                                            {Quotient, '/'}, {Remainder, '%'},  {Power, '^'}};
    const bool is_negation = bound.kind == Difference && left.kind == Constant && left.constant == 0;
    return (is_negation ? "" : bound_text(left, bound.kind == Power ? 4 : binding)) + signs.at(bound.kind) +
           bound_text(right, is_negation ? 3 : binding + 1);
}

std::string span_text(const Span& span) {
    return span.is_exact ? bound_text(span.low) : bound_text(span.low) + ".." + bound_text(span.high);
}

std::string quoted_word(std::string_view text) {
    return "\"" + replace_all(replace_all(text, "\\", "\\\\"), "\"", "\\\"") + "\"";
}

std::string letters_text(std::string letters) {
    std::ranges::sort(letters);
    const bool has_hyphen = std::erase(letters, '-') > 0;
    letters = replace_all(letters, "abcdefghijklmnopqrstuvwxyz", "a-z");
    letters = replace_all(letters, "ABCDEFGHIJKLMNOPQRSTUVWXYZ", "A-Z");
    letters =
        replace_all(replace_all(letters, "0123456789", "0-9"), "123456789", "1-9") + (has_hyphen ? "-" : "");
    return letters.find_first_of("\",) ") == std::string::npos ? letters : quoted_word(letters);
}

bool uses_name(const FormatItems& items, const std::string& name) {
    return std::ranges::any_of(items, [&](const FormatItem& item) {
        return item.values.low.mentions(name) || item.values.high.mentions(name) ||
               item.count.low.mentions(name) || item.count.high.mentions(name) ||
               item.vertices.mentions(name) || item.condition.mentions(name) ||
               std::ranges::any_of(item.bodies,
                                   [&](const FormatItems& body) { return uses_name(body, name); });
    });
}

class FormatWriter {
public:
    explicit FormatWriter(const FormatItems& whole) : whole_(whole) {}

    [[nodiscard]] std::string text_of(const FormatItems& items, std::string_view separator = " ") const {
        std::string text;
        for (const FormatItem& item : items) {
            if (!text.empty() && item.kind != Kind::LineEnd) text += separator;
            text += item_text(item);
        }
        return text;
    }

private:
    using Kind = FormatItem::Kind;

    [[nodiscard]] std::string number_text(const FormatItem& item) const {
        if (item.decimals > 0)
            return with_decimals(item.values.low.value({}), item.decimals) + ".." +
                   with_decimals(item.values.high.value({}), item.decimals);
        const std::size_t digits = bound_text(item.values.low).size();
        const std::string values =
            std::string(std::max(item.digits, digits) - digits, '0') + span_text(item.values);
        if (!item.is_printed) return "let " + item.name + ":" + values;
        return !item.name.empty() && uses_name(whole_, item.name) ? item.name + ":" + values : values;
    }

    static std::string options_text(const FormatItem& item) {
        std::string text;
        for (const auto& [is_set, word] : {std::pair(item.is_distinct, "distinct"),
                                           {item.is_sorted, "sorted"},
                                           {item.has_lines, "lines"},
                                           {item.is_connected && item.kind == Kind::Graph, "connected"},
                                           {item.is_directed, "directed"},
                                           {item.is_multi, "multi"},
                                           {item.is_ordered, "ordered"},
                                           {item.first_vertex == 0, "from0"},
                                           {item.has_lists, "lists"}}) {
            if (is_set) text += std::string(", ") + word;
        }
        return text;
    }

    [[nodiscard]] std::string edges_text(const FormatItem& item) const {
        return (item.kind == Kind::Tree ? "tree(" : "graph(") + bound_text(item.vertices) +
               (item.kind == Kind::Tree ? "" : ", " + span_text(item.count)) +
               (item.bodies[0].empty() ? "" : ", " + text_of(item.bodies[0], ", ")) + options_text(item) +
               ")";
    }

    [[nodiscard]] std::string item_text(const FormatItem& item) const {
        std::vector<std::string> parts;
        switch (item.kind) {
            case Kind::Number: return number_text(item);
            case Kind::Word:
                return "word(" + span_text(item.count) + ", " + letters_text(item.first_letters) +
                       (item.first_letters == item.alphabet ? "" : ", " + letters_text(item.alphabet)) + ")";
            case Kind::Joined: return "join(" + text_of(item.bodies[0], ", ") + ")";
            case Kind::OneOf:
                std::ranges::transform(item.words, std::back_inserter(parts), quoted_word);
                return parts.size() == 1 ? parts[0] : "one_of(" + join(parts, ", ") + ")";
            case Kind::Array:
                return "array(" + span_text(item.count) + ", " + text_of(item.bodies[0]) +
                       options_text(item) + ")";
            case Kind::Repeat:
                for (const FormatItems& body : item.bodies) parts.push_back(text_of(body));
                return fmt::format("repeat {}{} {{ {} }}", span_text(item.count),
                                   item.is_distinct ? " distinct" : "", join(parts, " | "));
            case Kind::Tree:
            case Kind::Graph: return edges_text(item);
            case Kind::Where:
                return "where " + bound_text(item.condition.left) +
                       std::array{"<=", "<", "=", "!="}.at(static_cast<std::size_t>(item.condition.sign)) +
                       bound_text(item.condition.right);
            case Kind::LineEnd: break;
        }
        return ";";
    }

    const FormatItems& whole_;
};

}  // namespace

std::string describe_items(const FormatItems& items) {
    return FormatWriter(items).text_of(items);
}

}  // namespace judge
