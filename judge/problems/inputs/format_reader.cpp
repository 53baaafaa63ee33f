#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "problems/inputs/format.hpp"

namespace judge {
namespace {

using ItemKind = FormatItem::Kind;

bool is_name_byte(char byte) {
    return is_digit(byte) || byte == '_' || (ascii_lower(byte) >= 'a' && ascii_lower(byte) <= 'z');
}

class FormatReader {
public:
    FormatReader(std::string_view text, const Location& where, std::vector<std::string>& names)
        : text_(text), where_(where), names_(names) {}

    FormatItems read_all() {
        if (text_.size() > 4000) fail("a format may have at most 4,000 characters");
        FormatItems items = read_items();
        if (at_ < text_.size()) fail("this closes nothing");
        if (items.empty()) fail("expected a description, such as 'n:1..9; array(n, 0..99)'");
        return items;
    }

    Bound read_only_bound() {
        const Bound bound = read_bound();
        if (at_ < text_.size()) fail("expected the end");
        return bound;
    }

private:
    [[noreturn]] void fail(const std::string& cause) const {
        const std::size_t first = at_ - std::min<std::size_t>(at_, 50);
        throw InputError(where_, "column " + std::to_string(at_ + 1) + ": " + cause + "\n    " +
                                     replace_all(text_.substr(first, 90), "\n", " ") + "\n    " +
                                     std::string(at_ - first, ' ') + "^");
    }

    [[nodiscard]] char peek() const { return at_ < text_.size() ? text_[at_] : '\0'; }

    void skip_spaces() {
        while (is_space(peek()) && peek() != '\n') ++at_;
    }

    bool take_directly(std::string_view sign) {
        const bool is_there = text_.substr(at_).starts_with(sign);
        if (is_there) at_ += sign.size();
        return is_there;
    }

    bool take(std::string_view sign) {
        skip_spaces();
        return take_directly(sign);
    }

    void expect(const std::string& sign) {
        if (!take(sign)) fail("expected '" + sign + "'");
    }

    [[nodiscard]] std::string next_name() const {
        const std::string_view rest = text_.substr(at_);
        return is_digit(peek()) ? ""
                                : std::string(rest.begin(), std::ranges::find_if_not(rest, is_name_byte));
    }

    /// Also 1e9 and 100_000.
    Bound read_constant() {
        const std::size_t first = at_;
        while (is_name_byte(peek())) ++at_;
        const std::string written = replace_all(text_.substr(first, at_ - first), "_", "");
        if (const auto whole = parse_integer(written)) return {.constant = *whole};
        const auto value = parse_number(written);
        if (value && *value < 9.2e18) return {.constant = static_cast<std::int64_t>(*value)};
        at_ = first;
        fail("expected a whole number below 2^63");
    }

    Bound read_name() {
        const std::string name = next_name();
        if (std::ranges::count(names_, name) == 0)
            fail("no earlier number is named '" + name + "'. A fixed word needs quotation marks");
        at_ += name.size();
        return {.kind = Bound::Kind::Name, .name = name};
    }

    Bound read_factor() {
        if (++depth_ > 30) fail("this is nested too deeply");
        Bound bound;
        const std::string name = next_name();
        if (take_directly("-")) {
            bound = combined(Bound::Kind::Difference, {}, read_factor());
        } else if (take_directly("(")) {
            bound = read_bound();
            expect(")");
        } else if (take_directly("min(") || take_directly("max(")) {
            bound = read_bound();
            expect(",");
            bound = combined(name == "min" ? Bound::Kind::Least : Bound::Kind::Most, bound, read_bound());
            expect(")");
        } else if (take_directly("sum(")) {
            bound = read_name();
            bound.name = sum_of(bound.name);
            expect(")");
        } else {
            bound = name.empty() ? read_constant() : read_name();
        }
        if (take_directly("^")) bound = combined(Bound::Kind::Power, bound, read_factor());
        --depth_;
        return bound;
    }

    Bound read_product() {
        Bound bound = read_factor();
        while (peek() == '*' || peek() == '/' || peek() == '%') {
            Bound::Kind kind = peek() == '*' ? Bound::Kind::Product : Bound::Kind::Quotient;
            if (text_[at_++] == '%') kind = Bound::Kind::Remainder;
            bound = combined(kind, std::move(bound), read_factor());
        }
        return bound;
    }

    /// A space ends it, so that "1 -1" is two numbers.
    Bound read_bound() {
        skip_spaces();
        Bound bound = read_product();
        while (peek() == '+' || peek() == '-') {
            const Bound::Kind kind = text_[at_++] == '+' ? Bound::Kind::Sum : Bound::Kind::Difference;
            bound = combined(kind, std::move(bound), read_product());
        }
        return bound;
    }

    Span read_span() {
        const std::size_t first = at_;
        Span span{read_bound()};
        span.is_exact = !take_directly("..");
        span.high = span.is_exact ? span.low : read_bound();
        const bool is_fixed = std::ranges::none_of(names_, [&](const std::string& name) {
            return span.low.mentions(name) || span.high.mentions(name);
        });
        if (is_fixed && span.high.kind == Bound::Kind::Power && span.high.value({}) == INT64_MAX) {
            at_ = first;
            fail("expected a whole number below 2^63");
        }
        if (is_fixed && span.low.value({}) > span.high.value({})) {
            at_ = first;
            fail("this range is empty");
        }
        return span;
    }

    void read_condition(FormatItem& item) {
        using enum Condition::Sign;
        item.kind = ItemKind::Where;
        const Bound left = read_bound();
        for (const auto& [written, sign] : {std::pair("<=", AtMost),
                                            {">=", AtMost},
                                            {"!=", Unequal},
                                            {"==", Equal},
                                            {"=", Equal},
                                            {"<", Less},
                                            {">", Less}}) {
            if (!take(written)) continue;
            item.condition = {left, sign, read_bound()};
            if (*written == '>') std::swap(item.condition.left, item.condition.right);
            return;
        }
        fail("expected one of: < <= = != >= >");
    }

    void read_whole_number(FormatItem& item) {
        skip_spaces();
        const std::string_view start = text_.substr(at_, text_.find_first_not_of("0123456789", at_) - at_);
        if (start.size() > 1 && start[0] == '0') item.digits = start.size();
        item.values = read_span();
    }

    /// Returns false, and reads nothing, unless a range with a decimal point comes next.
    bool read_real(FormatItem& item) {
        const std::string_view written =
            text_.substr(at_, text_.find_first_not_of("0123456789.-", at_) - at_);
        if (!contains(replace_all(written, "..", ""), ".")) return false;
        const std::string_view low = written.substr(0, written.find(".."));
        const std::string_view high = contains(written, "..") ? written.substr(low.size() + 2) : low;
        for (const std::string_view end : {low, high})
            item.decimals = std::max(
                item.decimals, contains(end, ".") ? static_cast<int>(end.size() - end.find('.') - 1) : 0);
        const auto least = in_units(low, item.decimals);
        const auto most = in_units(high, item.decimals);
        if (!least || !most || least > most)
            fail("expected a range such as 0.00..9.99, with at most 18 digits at each end");
        item.values = {{.constant = *least}, {.constant = *most}};
        at_ += written.size();
        return true;
    }

    /// In quotation marks, or else up to a space, a comma or a bracket.
    std::string read_text() {
        const bool is_quoted = take("\"");
        std::string text;
        while (at_ < text_.size() && !contains(is_quoted ? "\"" : " ,)", text_.substr(at_, 1))) {
            if (is_quoted) take_directly("\\");
            text += peek();
            at_ = std::min(at_ + 1, text_.size());
        }
        if (is_quoted) expect("\"");
        if (text.empty() || std::ranges::any_of(text, is_space))
            fail("expected some characters, with no space among them");
        return text;
    }

    std::string read_alphabet() {
        const std::string written = read_text();
        std::string letters;
        for (std::size_t at = 0; at < written.size(); ++at) {
            if (written[at] < '!') fail("an alphabet can have only ASCII characters");
            const bool is_range =
                at + 2 < written.size() && written[at + 1] == '-' && written[at] < written[at + 2];
            const int first = static_cast<unsigned char>(written[at]);
            if (is_range) at += 2;
            for (int letter = first; letter <= written[at]; ++letter) letters += static_cast<char>(letter);
        }
        return letters;
    }

    /// Returns false if the next word is none of those allowed.
    bool read_option(FormatItem& item, std::string_view allowed) {
        skip_spaces();
        const std::string word = next_name();
        if (!is_one_of(word, allowed)) return false;
        at_ += word.size();
        item.is_distinct |= word == "distinct";
        item.is_sorted |= word == "sorted";
        item.has_lines |= word == "lines";
        item.is_connected |= word == "connected";
        item.is_directed |= word == "directed";
        item.is_multi |= word == "multi";
        item.is_ordered |= word == "ordered";
        item.has_lists |= word == "lists";
        if (word == "from0") item.first_vertex = 0;
        return true;
    }

    void read_options(FormatItem& item, const std::string& allowed) {
        while (take(",")) {
            if (!read_option(item, allowed)) fail("expected one of: " + allowed);
        }
    }

    FormatItem read_value() {
        skip_spaces();
        const std::size_t first = at_;
        FormatItem item = read_item();
        if (item.kind <= ItemKind::OneOf && item.is_printed) return item;
        at_ = first;
        fail("expected a number or a word");
    }

    void read_edges(FormatItem& item, bool is_tree) {
        item.kind = is_tree ? ItemKind::Tree : ItemKind::Graph;
        item.vertices = read_bound();
        item.is_connected = is_tree;
        if (!is_tree) expect(",");
        const Bound edges =
            is_tree ? combined(Bound::Kind::Difference, item.vertices, {.constant = 1}) : read_bound();
        item.count = {edges, edges, true};
        item.bodies.emplace_back();
        while (take(",")) {
            if (!read_option(item, "connected directed multi ordered from0 lists"))
                item.bodies[0].push_back(read_value());
        }
        if (item.has_lists && (!item.bodies[0].empty() || item.is_multi || item.is_ordered))
            fail("lists take no further values, and are neither multi nor ordered");
    }

    void read_call(FormatItem& item, const std::string& function) {
        if (function == "tree" || function == "graph") {
            read_edges(item, function == "tree");
            return;
        }
        if (function == "join") {
            item.kind = ItemKind::Joined;
            item.bodies = {{read_value()}};
            while (take(",")) item.bodies[0].push_back(read_value());
            return;
        }
        if (function == "one_of") {
            item.kind = ItemKind::OneOf;
            item.words = {read_text()};
            while (take(",")) item.words.push_back(read_text());
            return;
        }
        item.kind = function == "word" ? ItemKind::Word : ItemKind::Array;
        item.count = read_span();
        if (function == "permutation") {
            if (!item.count.is_exact) fail("a permutation needs one length, such as n");
            item.is_distinct = true;
            item.bodies = {
                {{.column = item.column, .written = "1..n", .values = {{.constant = 1}, item.count.low}}}};
            return;
        }
        expect(",");
        if (function == "word") {
            item.first_letters = read_alphabet();
            item.alphabet = take(",") ? read_alphabet() : item.first_letters;
        } else if (function == "grid") {
            const Span width = read_span();
            expect(",");
            item.has_lines = true;
            const std::string letters = read_alphabet();
            item.bodies = {{{.kind = ItemKind::Word,
                             .column = item.column,
                             .written = "a row",
                             .count = width,
                             .alphabet = letters,
                             .first_letters = letters}}};
        } else {
            item.bodies = {{read_value()}};
            read_options(item, "distinct sorted lines");
        }
    }

    void read_repeat(FormatItem& item) {
        item.kind = ItemKind::Repeat;
        item.count = read_span();
        read_option(item, "distinct");
        expect("{");
        item.bodies = {read_items()};
        while (take("|")) item.bodies.push_back(read_items());
        if (std::ranges::any_of(item.bodies, &FormatItems::empty)) fail("expected something to repeat");
        expect("}");
    }

    FormatItem read_item() {
        if (++depth_ > 30) fail("this is nested too deeply");
        FormatItem item{.column = at_ + 1};
        const auto take_keyword = [&](const std::string& word) {
            return !is_among(word, names_) && take_directly(word + " ");
        };
        item.is_printed = !take_keyword("let");
        skip_spaces();
        const std::string name = next_name();
        if (!name.empty() && take_directly(name + ":")) {
            item.name = name;
            read_whole_number(item);
            if (peek() == '.') fail("only a whole number can have a name");
            names_.push_back(name);
        } else if (!item.is_printed) {
            fail("expected a name and its range, as in 'let k:1..9'");
        } else if (take_keyword("where")) {
            read_condition(item);
        } else if (is_one_of(name, "word array grid permutation tree graph one_of join") &&
                   take_directly(name + "(")) {
            read_call(item, name);
            expect(")");
        } else if (name == "repeat" && take_directly(name)) {
            read_repeat(item);
        } else if (peek() == '"') {
            item.kind = ItemKind::OneOf;
            item.words = {read_text()};
        } else if (!read_real(item)) {
            read_whole_number(item);
        }
        item.written = clip(text_.substr(item.column - 1, at_ - item.column + 1), 40);
        --depth_;
        return item;
    }

    FormatItems read_items() {
        FormatItems items;
        for (skip_spaces(); at_ < text_.size() && peek() != '}' && peek() != '|'; skip_spaces()) {
            if (!take(";") && !take("\n")) {
                items.push_back(read_item());
            } else if (!items.empty() && items.back().kind != ItemKind::LineEnd) {
                items.push_back({.kind = ItemKind::LineEnd});
            }
        }
        return items;
    }

    std::string_view text_;
    const Location& where_;
    std::vector<std::string>& names_;
    std::size_t at_ = 0;
    int depth_ = 0;
};

/// Directly, or as a number that is not printed through one that is computed from it.
bool sizes_something(const FormatItem& number, const FormatItems& items, const FormatItems& whole) {
    return std::ranges::any_of(items, [&](const FormatItem& item) {
        const bool is_computed = !number.is_printed && item.column > number.column && !item.name.empty() &&
                                 item.values.is_exact && item.values.low.mentions(number.name);
        return item.count.high.mentions(number.name) || item.vertices.mentions(number.name) ||
               (is_computed && sizes_something(item, whole, whole)) ||
               std::ranges::any_of(item.bodies, [&](const FormatItems& body) {
                   return sizes_something(number, body, whole);
               });
    });
}

/// The fixed values that follow an item, up to the end of their line.
std::string sentinel_after(const FormatItems& items, std::size_t position) {
    std::vector<std::string> words;
    for (std::size_t next = position + 1; next < items.size(); ++next) {
        const FormatItem& item = items[next];
        if (item.kind == ItemKind::LineEnd && words.empty()) continue;
        if (item.kind == ItemKind::LineEnd) break;
        const bool is_fixed_number = item.kind == ItemKind::Number && item.values.is_exact;
        if (!is_fixed_number && item.words.size() != 1) return {};
        words.push_back(is_fixed_number ? std::to_string(item.values.low.value({})) : item.words[0]);
    }
    return join(words, " ");
}

void complete(FormatItems& items, const FormatItems& whole) {
    for (std::size_t position = 0; position < items.size(); ++position) {
        FormatItem& item = items[position];
        item.is_count = !item.name.empty() && sizes_something(item, whole, whole);
        if (item.kind == ItemKind::Repeat && !item.count.is_exact)
            item.sentinel = sentinel_after(items, position);
        for (FormatItems& body : item.bodies) complete(body, whole);
    }
}

}  // namespace

InputFormat::InputFormat(std::string description, const Location& where) : text(std::move(description)) {
    items = FormatReader(text, where, names).read_all();
    complete(items, items);
    has_sums = contains(text, "sum(");
}

Bound parse_bound(const std::string& text, std::vector<std::string> names) {
    const Location nowhere;
    return FormatReader(text, nowhere, names).read_only_bound();
}

}  // namespace judge
