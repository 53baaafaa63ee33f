#include "problems/inputs/generation.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>
#include <set>
#include <span>
#include <unordered_set>
#include <utility>

#include "base/text.hpp"

namespace judge {
namespace {

struct DeadEnd : std::exception {};
struct TooLarge : std::exception {};

class InputWriter {
public:
    InputWriter(const InputFormat& format, Chooser chooser, const GenerationOptions& options)
        : format_(format), chooser_(std::move(chooser)), options_(options) {}

    MadeInput write() {
        write_all(format_.items);
        end_line();
        MadeInput made{std::move(text_), {chooser_.choices()}};
        for (auto& [part, spans] : parts_) made.tape.cuts.push_back({part.first, std::move(spans)});
        return made;
    }

private:
    using Kind = FormatItem::Kind;
    /// How many there are of something, and the choice that says so, if one does.
    struct Count {
        std::int64_t value = 0;
        std::optional<std::size_t> chosen_at;
    };

    [[nodiscard]] std::size_t position() const { return chooser_.choices().size(); }

    void put(const std::string& token) {
        if (position() > options_.most_values || text_.size() > options_.most_values * 20) throw TooLarge();
        if (!text_.empty() && text_.back() != '\n') text_ += ' ';
        text_ += token;
    }

    void end_line() {
        if (!text_.empty() && text_.back() != '\n') text_ += '\n';
    }

    [[nodiscard]] std::pair<std::int64_t, std::int64_t> ends_of(const Span& span,
                                                                const std::string& name = "") const {
        std::pair ends{span.low.value(values_), span.high.value(values_)};
        if (const auto narrower = options_.ranges.find(name); narrower != options_.ranges.end())
            ends = {std::max(ends.first, narrower->second.first),
                    std::min(ends.second, narrower->second.second)};
        if (ends.first > ends.second) throw DeadEnd();
        return ends;
    }

    Count count_for(const Span& span) {
        const auto [low, high] = ends_of(span);
        Count count{low};
        if (!span.is_exact) count = {chooser_.count(low, high), position() - 1};
        for (const auto& [name, at] : chosen_at_) {
            if (span.is_exact && span.low.mentions(name)) count.chosen_at = at;
        }
        if (count.value < 0) throw DeadEnd();
        if (std::cmp_greater(count.value, options_.most_values)) throw TooLarge();
        return count;
    }

    /// Parts with one count and one index are cut together, such as the same column of each row. Large inputs
    /// shrink without.
    void note_part(const Count& count, std::int64_t index, std::size_t begin) {
        if (count.chosen_at && position() < 20'000)
            parts_[{*count.chosen_at, index}].emplace_back(begin, position());
    }

    /// Repeats a step until it gives true. A tape holds only the try that did.
    void insist(const std::function<bool()>& step) {
        const std::size_t begin = position();
        const std::size_t length = text_.size();
        const NamedValues earlier = format_.has_sums ? values_ : NamedValues();
        for (int tries = chooser_.is_replaying() ? 1 : 60; tries > 0; --tries) {
            try {
                if (step()) return;
            } catch (const DeadEnd&) {
                if (++dead_ends_ > position() + 1000) throw TooLarge();
            }
            chooser_.go_back_to(begin);
            text_.resize(length);
            if (format_.has_sums) values_ = earlier;
            parts_.erase(parts_.lower_bound({begin, 0}), parts_.end());
        }
        throw DeadEnd();
    }

    std::string make_word(const FormatItem& item) {
        const std::string_view piece = chooser_.piece_among(format_.pieces);
        if (!piece.empty()) chooser_.prefer(std::ssize(piece));
        const Count length = count_for(item.count);
        // An empty word would be no token.
        if (length.value == 0) throw DeadEnd();
        std::string word;
        for (std::int64_t index = 0; index < length.value; ++index) {
            const std::string& letters = index == 0 ? item.first_letters : item.alphabet;
            if (word.size() < piece.size())
                chooser_.prefer(static_cast<std::int64_t>(letters.find(piece[word.size()])));
            word += letters[static_cast<std::size_t>(chooser_.value(0, std::ssize(letters) - 1))];
            note_part(length, index, position() - 1);
        }
        return word;
    }

    /// With the number to sort it by.
    std::pair<std::int64_t, std::string> make_value(const FormatItem& item) {
        if (item.kind == Kind::Word) return {0, make_word(item)};
        if (item.kind == Kind::OneOf) return {0, item.words[chooser_.pick(item.words.size() - 1)]};
        if (item.kind == Kind::Joined) {
            std::string token;
            for (const FormatItem& part : item.bodies[0]) token += make_value(part).second;
            return {0, token};
        }
        const auto [low, high] = ends_of(item.values, item.name);
        if (const auto piece = in_units(chooser_.piece_among(format_.pieces), item.decimals);
            piece && !item.is_count)
            chooser_.prefer(*piece, true);
        if (item.is_count) chosen_at_[item.name] = position();
        const std::int64_t value = item.is_count
                                       ? chooser_.count(low, high)
                                       : chooser_.value(low, high, std::llround(std::pow(10, item.decimals)));
        note_number(format_, item, value, values_);
        return {value, number_as_written(value, item)};
    }

    /// Where most of a range is needed, drawing again would take too long, so this shuffles it.
    std::vector<std::int64_t> shuffled(std::int64_t low, std::int64_t high, const Count& count) {
        std::vector<std::int64_t> numbers(static_cast<std::size_t>(high - low + 1));
        std::iota(numbers.begin(), numbers.end(), low);
        if (count.value > std::ssize(numbers)) throw DeadEnd();
        for (std::size_t index = 0; std::cmp_less(index, count.value); ++index) {
            std::swap(numbers[index], numbers[index + chooser_.pick(numbers.size() - index - 1)]);
            note_part(count, static_cast<std::int64_t>(index), position() - 1);
        }
        numbers.resize(static_cast<std::size_t>(count.value));
        return numbers;
    }

    void write_array(const FormatItem& item) {
        const FormatItem& element = item.bodies[0][0];
        const Count count = count_for(item.count);
        std::vector<std::pair<std::int64_t, std::string>> elements;
        if (item.is_distinct && element.kind == Kind::Number && count.value > 0) {
            const auto [low, high] = ends_of(element.values);
            if ((high / 4) - (low / 4) <= count.value) {
                for (const std::int64_t number : shuffled(low, high, count))
                    elements.emplace_back(number, number_as_written(number, element));
            }
        }
        std::unordered_set<std::string> seen;
        for (std::int64_t index = std::ssize(elements); index < count.value; ++index) {
            const std::size_t begin = position();
            elements.emplace_back();
            insist([&] {
                elements.back() = make_value(element);
                return !item.is_distinct || seen.insert(elements.back().second).second;
            });
            if (position() > options_.most_values) throw TooLarge();
            note_part(count, index, begin);
        }
        if (item.is_sorted) std::ranges::sort(elements);
        const bool has_own_line = text_.empty() || text_.back() == '\n';
        for (const auto& [number, token] : elements) {
            if (item.has_lines) end_line();
            put(token);
        }
        if (item.has_lines) end_line();
        // A program that reads by the line expects one here.
        if (elements.empty() && has_own_line && !item.has_lines) text_ += '\n';
    }

    void write_repeat(const FormatItem& item) {
        end_line();
        const Count count = count_for(item.count);
        std::unordered_set<std::string> seen;
        for (std::int64_t index = 0; index < count.value; ++index) {
            const std::size_t begin = position();
            const std::size_t length = text_.size();
            insist([&] {
                write_all(item.bodies[chooser_.pick(item.bodies.size() - 1)]);
                end_line();
                const std::string round = text_.substr(length);
                return (item.sentinel.empty() || !round.starts_with(item.sentinel + "\n")) &&
                       (!item.is_distinct || seen.insert(round).second);
            });
            if (position() > options_.most_values) throw TooLarge();
            note_part(count, index, begin);
        }
    }

    /// A connected graph starts with a tree, in which each vertex hangs on an earlier one.
    void write_edges(const FormatItem& item) {
        end_line();
        const Count vertices = count_for({item.vertices, item.vertices, true});
        const Count count = count_for(item.count);
        if ((vertices.value < 2 && count.value > 0) ||
            (item.is_connected && count.value < vertices.value - 1))
            throw DeadEnd();
        const auto labels = shuffled(item.first_vertex, item.first_vertex + vertices.value - 1, vertices);
        std::set<std::pair<std::int64_t, std::int64_t>> edges;
        for (std::int64_t index = 0; index < count.value; ++index) {
            const std::size_t begin = position();
            const bool is_of_tree = item.is_connected && index + 1 < vertices.value;
            insist([&] {
                const auto next = static_cast<std::uint64_t>(index + 1);
                std::int64_t from =
                    labels[is_of_tree ? chooser_.parent_of(next) : chooser_.pick(labels.size() - 1)];
                std::int64_t to = labels[is_of_tree ? next : chooser_.pick(labels.size() - 1)];
                if (item.is_ordered ? from > to : chooser_.pick(1) == 1) std::swap(from, to);
                if (!item.has_lists) put(std::to_string(from) + " " + std::to_string(to));
                if (!item.is_directed && from > to) std::swap(from, to);
                return from != to && (item.is_multi || edges.emplace(from, to).second);
            });
            write_all(item.bodies[0]);
            end_line();
            note_part(count, item.kind == Kind::Tree ? index + 1 : index, begin);
        }
        if (item.has_lists) write_lists(item, labels.size(), edges);
    }

    void write_lists(const FormatItem& item, std::size_t vertices,
                     const std::set<std::pair<std::int64_t, std::int64_t>>& edges) {
        std::vector<std::vector<std::int64_t>> lists(vertices);
        for (const auto& [from, to] : edges) {
            lists[static_cast<std::size_t>(from - item.first_vertex)].push_back(to);
            if (!item.is_directed) lists[static_cast<std::size_t>(to - item.first_vertex)].push_back(from);
        }
        for (const auto& list : lists) {
            put(std::to_string(list.size()));
            for (const std::int64_t neighbour : list) put(std::to_string(neighbour));
            end_line();
        }
    }

    void write_item(const FormatItem& item) {
        switch (item.kind) {
            case Kind::Array: write_array(item); break;
            case Kind::Repeat: write_repeat(item); break;
            case Kind::Tree:
            case Kind::Graph: write_edges(item); break;
            case Kind::LineEnd: end_line(); break;
            case Kind::Where:
                if (!item.condition.holds(values_)) throw DeadEnd();
                break;
            default:
                if (const std::string token = make_value(item).second; item.is_printed) put(token);
        }
    }

    /// A condition that fails has the numbers in it drawn again.
    void write_all(std::span<const FormatItem> items) {
        while (!items.empty()) {
            std::size_t count = items[0].name.empty() ? 1 : items.size();
            while (count > 1 && !items[count - 1].condition.mentions(items[0].name)) --count;
            if (count == 1) {
                write_item(items[0]);
            } else {
                insist([&] {
                    for (const FormatItem& item : items.first(count)) write_item(item);
                    return true;
                });
            }
            items = items.subspan(count);
        }
    }

    const InputFormat& format_;
    Chooser chooser_;
    const GenerationOptions& options_;
    std::string text_;
    NamedValues values_;
    std::map<std::string, std::size_t> chosen_at_;
    /// By the position of their count, and their index.
    std::map<std::pair<std::size_t, std::int64_t>, std::vector<std::pair<std::size_t, std::size_t>>> parts_;
    std::size_t dead_ends_ = 0;
};

}  // namespace

std::optional<MadeInput> make_input(const InputFormat& format, Chooser chooser,
                                    const GenerationOptions& options) {
    try {
        return InputWriter(format, std::move(chooser), options).write();
    } catch (const DeadEnd&) {
        return std::nullopt;
    } catch (const TooLarge&) {
        return std::nullopt;
    }
}

std::optional<MadeInput> random_input(const InputFormat& format, std::uint64_t seed, InputScale scale,
                                      const GenerationOptions& options) {
    constexpr std::uint64_t tries = 40;
    for (std::uint64_t attempt = 0; attempt < tries; ++attempt) {
        if (auto made = make_input(format, Chooser((seed * tries) + attempt, scale), options)) return made;
        scale.size = scale.size > 10 ? scale.size / 3 : scale.size + 1;
        scale.fills_up &= attempt < tries / 2;
    }
    return std::nullopt;
}

std::string input_for_test(const InputFormat& format, const std::vector<std::string>& arguments,
                           const Location& where) {
    const auto seed = arguments.empty() ? std::nullopt : parse_integer(arguments[0]);
    if (!seed) throw InputError(where, "expected a seed after 'format', as in 'format 1 n=100'");
    GenerationOptions options{.most_values = 20'000'000};
    for (std::size_t index = 1; index < arguments.size(); ++index) {
        const std::string name = arguments[index].substr(0, arguments[index].find('='));
        if (std::ranges::count(format.names, name) == 0 || name == arguments[index])
            throw InputError(where, "expected NAME=7 or NAME=2..9 with a name from the format, found '" +
                                        arguments[index] + "'");
        const Span span = InputFormat(arguments[index].substr(name.size() + 1), where).items[0].values;
        options.ranges[name] = {span.low.value({}), span.high.value({})};
    }
    const auto made = random_input(format, static_cast<std::uint64_t>(*seed), {.size = 1'000'000}, options);
    if (!made)
        throw InputError(
            where, "the format has no input with these values, or none with fewer than 20 million numbers");
    return made->text;
}

}  // namespace judge
