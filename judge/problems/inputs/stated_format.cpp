#include "problems/inputs/stated_format.hpp"

#include <algorithm>
#include <cmath>

#include "base/text.hpp"

namespace judge {
namespace {

constexpr std::int64_t largest_limit = 9'000'000'000'000'000'000;
/// A limit of 10^100 is no number that a format can hold, and any smaller one keeps it.
constexpr std::int64_t in_place_of_larger = 1'000'000'000'000'000'000;

/// The constants that a value lies between, each in one map by the value's name.
struct ConstantEnds {
    NamedValues lows;
    NamedValues highs;
    /// The values that must differ from that end, which matters for a real.
    std::set<std::string> open_lows;
    std::set<std::string> open_highs;
};

bool is_name(const Bound& bound) {
    return bound.kind == Bound::Kind::Name;
}

/// The least and the most that a bound can be, if its names have ends. It must rise or fall with them.
std::vector<std::int64_t> corners_of(const Bound& bound, const ConstantEnds& ends, bool wants_most) {
    std::vector<std::int64_t> corners;
    const auto names = bound.names();
    for (const NamedValues* values : {&ends.lows, &ends.highs}) {
        if (std::ranges::all_of(names, [&](const std::string& name) { return values->contains(name); }))
            corners.push_back(bound.value(*values));
        else if ((values == &ends.highs) == wants_most)
            return {};
    }
    return corners;
}

std::int64_t within_reach(std::int64_t end) {
    if (end > largest_limit) return in_place_of_larger;
    return end < -largest_limit ? -in_place_of_larger : end;
}

/// Follows chains such as 1 <= l <= r <= n <= 100.
ConstantEnds constant_ends(const std::vector<StatedRule>& rules) {
    ConstantEnds ends;
    const auto narrow = [&](const Bound& value, const Bound& other, bool is_high, bool is_open) {
        const auto corners = is_name(value) ? corners_of(other, ends, is_high) : std::vector<std::int64_t>();
        if (corners.empty()) return;
        const std::int64_t end =
            within_reach(is_high ? std::ranges::max(corners) : std::ranges::min(corners));
        const auto [kept, is_new] = (is_high ? ends.highs : ends.lows).emplace(value.name, end);
        if (!is_new && (is_high ? kept->second < end : kept->second > end)) return;
        auto& open = is_high ? ends.open_highs : ends.open_lows;
        if (kept->second != end) open.erase(value.name);
        if (is_open) open.insert(value.name);
        kept->second = end;
    };
    for (int round = 0; round < 4; ++round) {
        for (const auto& [condition, text] : rules) {
            if (condition.sign == Condition::Sign::Unequal) continue;
            const bool is_open = condition.sign == Condition::Sign::Less;
            narrow(condition.left, condition.right, true, is_open);
            narrow(condition.right, condition.left, false, is_open);
        }
    }
    return ends;
}

Span& span_of(FormatItem& item) {
    return item.kind == FormatItem::Kind::Word ? item.count : item.values;
}

void set_ends(const StatedValue& value, const ConstantEnds& ends, FormatItem& item) {
    const auto in_units_of_item = [&](const NamedValues& values, const std::set<std::string>& open,
                                      int inwards) {
        const long double units =
            static_cast<long double>(values.at(value.name)) * std::pow(10.0L, item.decimals);
        return Bound{.constant = static_cast<std::int64_t>(
                                     std::clamp<long double>(units, -largest_limit, largest_limit)) +
                                 (open.contains(value.name) ? inwards : 0)};
    };
    Span& span = span_of(item);
    // A length that the input has announced stays that one.
    if (item.kind == FormatItem::Kind::Word && !span.low.names().empty()) return;
    span.is_exact = false;
    if (ends.lows.contains(value.name)) span.low = in_units_of_item(ends.lows, ends.open_lows, 1);
    if (ends.highs.contains(value.name)) span.high = in_units_of_item(ends.highs, ends.open_highs, -1);
    if (value.has_bars && item.kind == FormatItem::Kind::Number && ends.highs.contains(value.name))
        span.low = {.constant = -span.high.constant};
}

bool takes_bounds(const StatedValue& value, const ValuePlace& place) {
    return place.item != nullptr && (place.item->kind == FormatItem::Kind::Number ||
                                     (place.item->kind == FormatItem::Kind::Word && value.has_bars));
}

struct FittedValue {
    std::string name;
    /// For each place.
    std::vector<int> fitness;
};

struct Matching {
    int fitness = 0;
    std::map<std::string, std::size_t> positions;
};

/// The best match in which values and places keep their order. Of equal ones, it takes the earliest places.
Matching match_in_order(const std::vector<FittedValue>& values) {
    const std::size_t places = values.empty() ? 0 : values[0].fitness.size();
    std::vector best(values.size() + 1, std::vector<int>(places + 1));
    for (std::size_t value = values.size(); value-- > 0;) {
        for (std::size_t place = places; place-- > 0;)
            best[value][place] = std::max({best[value + 1][place], best[value][place + 1],
                                           values[value].fitness[place] + best[value + 1][place + 1]});
    }
    Matching match{best[0][0]};
    for (std::size_t value = 0, place = 0; value < values.size() && place < places;) {
        const int fitness = values[value].fitness[place];
        if (fitness > 0 && best[value][place] == fitness + best[value + 1][place + 1]) {
            match.positions[values[value++].name] = place++;
        } else if (best[value][place] == best[value + 1][place]) {
            ++value;
        } else {
            ++place;
        }
    }
    return match;
}

/// A list of limits is not always in the order of the input, so one value may move if that fits clearly
/// better.
Matching best_match(const std::vector<FittedValue>& values) {
    Matching best = match_in_order(values);
    int to_beat = best.fitness + 3;
    for (std::ptrdiff_t from = 0; from < std::ssize(values); ++from) {
        for (std::ptrdiff_t to = 0; to < std::ssize(values); ++to) {
            std::vector<FittedValue> moved = values;
            moved.erase(moved.begin() + from);
            moved.insert(moved.begin() + to, values[static_cast<std::size_t>(from)]);
            if (Matching match = match_in_order(moved); match.fitness > to_beat) {
                to_beat = match.fitness;
                best = std::move(match);
            }
        }
    }
    return best;
}

class LimitMatcher {
public:
    LimitMatcher(const StatedLimits& limits, DraftFormat& draft)
        : limits_(limits), draft_(draft), ends_(constant_ends(limits.rules)) {}

    UseOfLimits apply() {
        match_values();
        std::map<std::string, std::string> names;
        for (const auto& [name, position] : positions_) {
            if (const std::string earlier = draft_.places()[position].name(); !earlier.empty())
                names[earlier] = name;
        }
        draft_.rename(names);
        for (const StatedValue& value : limits_.values) {
            if (!positions_.contains(value.name) || !has_ends(value)) continue;
            const std::size_t position = positions_.at(value.name);
            const auto change = [&](const ValuePlaces& places) {
                set_ends(value, ends_, *places[position].item);
            };
            if (!takes_bounds(value, draft_.places()[position]) || draft_.try_change(change)) {
                use_.stated_places.insert(position);
            } else {
                positions_.erase(value.name);
            }
        }
        for (const StatedRule& rule : limits_.rules)
            (apply_rule(rule.condition) ? use_.understood : use_.unread).push_back(rule.text);
        for (const Condition& rule : implied_bounds()) apply_rule(rule);
        append(use_.unread, limits_.unread);
        return use_;
    }

private:
    [[nodiscard]] bool has_ends(const StatedValue& value) const {
        return ends_.lows.contains(value.name) || ends_.highs.contains(value.name);
    }

    /// Whether its upper limit is another value, as a vertex's is.
    [[nodiscard]] bool is_below_a_value(const StatedValue& value) const {
        return std::ranges::any_of(limits_.rules, [&](const StatedRule& rule) {
            return rule.condition.left.name == value.name && !rule.condition.right.names().empty();
        });
    }

    /// Such as l <= n, from l <= r <= n. Without it, l would seldom leave room for r.
    [[nodiscard]] std::vector<Condition> implied_bounds() const {
        std::vector<Condition> implied;
        const auto is_order = [](const Condition& rule) {
            return rule.sign != Condition::Sign::Unequal && is_name(rule.left) && !rule.right.names().empty();
        };
        for (const StatedRule& first : limits_.rules) {
            for (const StatedRule& second : limits_.rules) {
                const Condition& low = first.condition;
                const Condition& high = second.condition;
                if (is_order(low) && is_order(high) && low.right.name == high.left.name &&
                    positions_.contains(low.left.name) && positions_.contains(low.right.name) &&
                    positions_.at(low.left.name) < positions_.at(low.right.name) &&
                    std::ranges::all_of(high.right.names(), [&](const std::string& name) {
                        return positions_.contains(name) &&
                               positions_.at(name) < positions_.at(low.left.name);
                    }))
                    implied.push_back({low.left, std::max(low.sign, high.sign), high.right});
            }
        }
        return implied;
    }

    /// How well a value fits a place, or 0 if it cannot be there.
    int fitness(const StatedValue& value, std::size_t position) {
        const ValuePlace place = draft_.places()[position];
        if (has_ends(value) && takes_bounds(value, place)) {
            if (!draft_.allows(
                    [&](const ValuePlaces& places) { set_ends(value, ends_, *places[position].item); }))
                return 0;
        } else if (has_ends(value) && (place.item != nullptr || !is_below_a_value(value))) {
            return 0;
        }
        int fitness = has_ends(value) ? 10 : 3;
        if (value.is_indexed) fitness += place.is_repeated ? 2 : -2;
        if (value.counts_something && place.item != nullptr && place.item->is_count) fitness += 4;
        return fitness;
    }

    void match_values() {
        const std::size_t places = std::min<std::size_t>(draft_.places().size(), 30);
        std::vector<FittedValue> values;
        for (const StatedValue& value : limits_.values) {
            if (values.size() == 30) break;
            values.push_back({value.name});
            for (std::size_t place = 0; place < places; ++place)
                values.back().fitness.push_back(fitness(value, place));
        }
        positions_ = best_match(values).positions;
    }

    /// The name in a rule that comes last in the input. Empty unless it can use all the others there.
    std::string last_name_in(const Condition& rule) {
        std::vector<std::string> names = rule.left.names();
        append(names, rule.right.names());
        for (std::string& name : names) {
            if (name.starts_with("sum(")) name = name.substr(4, name.size() - 5);
            if (!positions_.contains(name)) return {};
        }
        const std::string last =
            std::ranges::max(names, {}, [&](const std::string& name) { return positions_.at(name); });
        const ValuePlace place = draft_.places()[positions_.at(last)];
        const bool sees_all = std::ranges::all_of(names, [&](const std::string& name) {
            return name == last || place.item == nullptr ||
                   std::ranges::count(place.visible, positions_.at(name)) > 0;
        });
        return sees_all ? last : "";
    }

    /// Returns whether the format keeps the rule now.
    bool apply_rule(const Condition& rule) {
        const std::string last = last_name_in(rule);
        if (last.empty()) return false;
        const std::size_t position = positions_.at(last);
        const ValuePlace place = draft_.places()[position];
        const bool is_low = rule.right.name == last && !rule.left.mentions(last);
        const bool is_bound = rule.sign != Condition::Sign::Unequal &&
                              (is_low || (rule.left.name == last && !rule.right.mentions(last)));
        Bound other = is_low ? rule.left : rule.right;
        if (place.item == nullptr || (is_bound && other.names().empty())) return true;
        if (!place.is_whole_number()) return false;
        if (!is_bound)
            return place.list != nullptr && draft_.try_change([&](const ValuePlaces& places) {
                places[position].add_behind({.kind = FormatItem::Kind::Where, .condition = rule});
            });
        if (rule.sign == Condition::Sign::Less)
            other = combined(is_low ? Bound::Kind::Sum : Bound::Kind::Difference, other, {.constant = 1});
        const auto corners = corners_of(other, ends_, !is_low);
        return draft_.try_change([&](const ValuePlaces& places) {
            Span& span = places[position].item->values;
            Bound& end = is_low ? span.low : span.high;
            // A constant that only follows from this rule need not stay beside it.
            const bool says_all = !corners.empty() && end.names().empty() &&
                                  (is_low ? std::ranges::min(corners) >= end.value({})
                                          : std::ranges::max(corners) <= end.value({}));
            end = says_all ? other : combined(is_low ? Bound::Kind::Most : Bound::Kind::Least, end, other);
            span.is_exact = false;
        });
    }

    const StatedLimits& limits_;
    DraftFormat& draft_;
    ConstantEnds ends_;
    /// The place of each value that has one.
    std::map<std::string, std::size_t> positions_;
    UseOfLimits use_;
};

}  // namespace

UseOfLimits apply_stated_limits(const StatedLimits& limits, DraftFormat& draft) {
    return LimitMatcher(limits, draft).apply();
}

}  // namespace judge
