#include "problems/inputs/kept_rules.hpp"

#include <algorithm>

#include "base/pattern.hpp"
#include "base/text.hpp"

namespace judge {
namespace {

using PlaceKind = FormatItem::Kind;

bool depends_on(const Span& span, const std::string& name) {
    return span.low.mentions(name) || span.high.mentions(name);
}

void keep_order(DraftFormat& draft, std::size_t position) {
    const ValuePlaces places = draft.places();
    const ValuePlace& place = places[position];
    if (position == 0 || place.list == nullptr || !place.is_whole_number() ||
        places[position - 1].list != place.list || places[position - 1].item + 1 != place.item)
        return;
    const std::string earlier = places[position - 1].name();
    if (earlier.empty() || place.item->values.is_exact || places[position - 1].item->values.is_exact ||
        depends_on(place.item->values, earlier))
        return;
    const Condition differs{named_bound(earlier), Condition::Sign::Unequal, named_bound(place.name())};
    const bool is_repeated = place.is_repeated;
    for (const int gap : {1, 0}) {
        if ((gap == 0 || is_repeated) && (draft.try_change([&](const ValuePlaces& own) {
                raise_low_end(own[position].item->values, named_bound(earlier, gap));
            }) || draft.try_change([&](const ValuePlaces& own) {
                lower_high_end(own[position].item->values, named_bound(earlier, -gap));
            })))
            return;
    }
    if (is_repeated)
        draft.try_change([&](const ValuePlaces& own) {
            own[position].add_behind({.kind = PlaceKind::Where, .condition = differs});
        });
}

void keep_below_counts(DraftFormat& draft, std::size_t position) {
    const ValuePlace place = draft.places()[position];
    if (!place.is_whole_number() || place.item->is_count || place.item->values.is_exact ||
        !place.item->values.high.names().empty())
        return;
    const bool starts_at_zero = place.item->values.low.value({}) == 0;
    for (const std::size_t earlier : place.visible) {
        const ValuePlace count = draft.places()[earlier];
        if (!count.item->is_count) continue;
        const std::string name = count.name();
        for (const int gap : {1, 0}) {
            if ((gap == 0 || starts_at_zero) && draft.try_change([&](const ValuePlaces& own) {
                    lower_high_end(own[position].item->values, named_bound(name, -gap));
                }))
                return;
        }
    }
}

void keep_even(DraftFormat& draft, std::size_t position) {
    const ValuePlace place = draft.places()[position];
    if (place.list == nullptr) return;
    if (place.is_whole_number() && !place.item->values.is_exact) {
        const Condition is_even{combined(Bound::Kind::Remainder, named_bound(place.name()), {.constant = 2}),
                                Condition::Sign::Equal};
        draft.try_change([&](const ValuePlaces& own) {
            own[position].add_behind({.kind = PlaceKind::Where, .condition = is_even});
        });
    } else if (place.item->kind == PlaceKind::Word && !place.item->count.is_exact) {
        draft.try_change([&](const ValuePlaces& own) {
            FormatItem word = *own[position].item;
            const std::string half = "half" + std::to_string(position + 1);
            *own[position].item = {.name = half,
                                   .values = {{.constant = (word.count.low.value({}) + 1) / 2},
                                              {.constant = word.count.high.value({}) / 2}},
                                   .is_printed = false};
            const Bound length = combined(Bound::Kind::Product, {.constant = 2}, named_bound(half));
            word.count = {length, length, true};
            own[position].add_behind(word);
        });
    }
}

void keep_option(DraftFormat& draft, std::size_t position, bool FormatItem::* option) {
    if (const ValuePlace place = draft.places()[position]; place.array != nullptr && !(place.array->*option))
        draft.try_change([&](const ValuePlaces& own) { own[position].array->*option = true; });
}

/// Such as `repeat n { k:1..9; array(k, 1..9) }`, on one line for each round.
bool is_block_of_lists(const FormatItem& item) {
    return item.kind == PlaceKind::Repeat && item.count.is_exact &&
           item.count.low.kind == Bound::Kind::Name && item.bodies.size() == 1 &&
           item.bodies[0].size() == 2 && item.bodies[0][1].kind == PlaceKind::Array;
}

/// The most particular come first.
std::vector<FormatItems> graphs_on(const std::string& vertices) {
    std::vector<FormatItems> graphs;
    for (const char* shape : {"tree(V, lists", "let edges:V-1..2*V graph(V, edges, lists, connected",
                              "let edges:0..2*V graph(V, edges, lists"}) {
        for (const char* start : {")", ", from0)"}) {
            FormatItems items =
                InputFormat(replace_all(std::string("V:1 ") + shape + start, "V", vertices), {}).items;
            items.erase(items.begin());
            graphs.push_back(std::move(items));
        }
    }
    return graphs;
}

/// Calls `accept` with the whole format for each way to read one block of it as a graph, until that is true.
bool try_graphs(FormatItems& items, const std::function<bool()>& accept) {
    for (std::size_t index = 0; index < items.size(); ++index) {
        if (is_block_of_lists(items[index])) {
            const FormatItems plain = items;
            for (const FormatItems& graph : graphs_on(plain[index].count.low.name)) {
                items.insert(items.erase(items.begin() + static_cast<std::ptrdiff_t>(index)), graph.begin(),
                             graph.end());
                if (accept()) return true;
                items = plain;
            }
        }
        for (FormatItems& body : items[index].bodies) {
            if (try_graphs(body, accept)) return true;
        }
    }
    return false;
}

}  // namespace

void find_adjacency_lists(DraftFormat& draft) {
    FormatItems items = draft.items();
    try_graphs(items, [&] { return draft.try_items(items); });
}

void add_kept_rules(DraftFormat& draft, KeptRules which, const std::string& statement,
                    const std::set<std::size_t>& stated) {
    const auto is_mentioned = [&](const std::string& words) {
        return Pattern("(?i)(?<!not |necessarily |non-)\\b(?:" + words + ")\\b").is_in(statement);
    };
    const auto is_wanted = [&](const std::string& words) {
        return which == KeptRules::All || is_mentioned(words);
    };
    const bool mentions_even = is_mentioned("even(?! if| though)");
    const bool wants_distinct = is_wanted("distinct|unique|different|permutation");
    const bool wants_sorted = is_wanted("sorted|increasing|ascending|non-?decreasing");
    const bool wants_bounds = is_wanted("permutation|numbered");
    for (std::size_t position = 0; position < std::min<std::size_t>(draft.places().size(), 40); ++position) {
        if (draft.places()[position].item == nullptr) continue;
        if (which == KeptRules::All) keep_order(draft, position);
        if (wants_bounds && !stated.contains(position)) keep_below_counts(draft, position);
        if (wants_distinct) keep_option(draft, position, &FormatItem::is_distinct);
        if (wants_sorted) keep_option(draft, position, &FormatItem::is_sorted);
        // Half of all numbers are even, so without a word of it only a size is tried.
        const FormatItem& item = *draft.places()[position].item;
        if (mentions_even || (which == KeptRules::All && (item.is_count || item.kind == PlaceKind::Word)))
            keep_even(draft, position);
    }
}

}  // namespace judge
