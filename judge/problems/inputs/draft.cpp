#include "problems/inputs/draft.hpp"

#include <algorithm>
#include <set>

#include "base/text.hpp"
#include "problems/inputs/generation.hpp"
#include "problems/inputs/validation.hpp"

namespace judge {
namespace {

void add_places(FormatItems& items, ValuePlace around, ValuePlaces& places) {
    using enum FormatItem::Kind;
    for (FormatItem& item : items) {
        if (item.kind <= OneOf && item.is_printed) {
            places.push_back(around);
            places.back().item = &item;
            if (around.list != nullptr && places.back().is_whole_number())
                around.visible.push_back(places.size() - 1);
            continue;
        }
        ValuePlace inside{
            .array = item.kind == Array ? &item : nullptr, .is_repeated = true, .visible = around.visible};
        if (item.kind == Tree || item.kind == Graph) places.insert(places.end(), 2, inside);
        for (FormatItems& body : item.bodies) {
            inside.list = item.kind == Repeat ? &body : nullptr;
            add_places(body, inside, places);
        }
    }
}

ValuePlaces places_in(FormatItems& items) {
    ValuePlaces places;
    add_places(items, {.list = &items}, places);
    return places;
}

void rename_in(Bound& bound, const std::map<std::string, std::string>& names) {
    if (names.contains(bound.name)) bound.name = names.at(bound.name);
    for (Bound& operand : bound.operands) rename_in(operand, names);
}

void rename_in(FormatItems& items, const std::map<std::string, std::string>& names) {
    for (FormatItem& item : items) {
        if (names.contains(item.name)) item.name = names.at(item.name);
        for (Bound* bound :
             {&item.values.low, &item.values.high, &item.count.low, &item.count.high, &item.vertices})
            rename_in(*bound, names);
        for (FormatItems& body : item.bodies) rename_in(body, names);
    }
}

std::string take_free_name(std::set<std::string>& taken) {
    for (int round = 1;; ++round) {
        for (const char letter : std::string_view("abcdfghuvwxyz")) {
            std::string name = letter + (round == 1 ? "" : std::to_string(round));
            if (taken.insert(name).second) return name;
        }
    }
}

}  // namespace

void ValuePlace::add_behind(FormatItem next) const {
    list->insert(list->begin() + (item - list->data()) + 1, std::move(next));
}

DraftFormat::DraftFormat(const InputFormat& format, const std::vector<std::string>& tests)
    : items_(format.items), tests_(tests) {
    std::set<std::string> taken(format.names.begin(), format.names.end());
    for (const ValuePlace& place : places()) {
        if (place.list != nullptr && place.is_whole_number() && place.name().empty())
            place.item->name = take_free_name(taken);
    }
}

ValuePlaces DraftFormat::places() {
    return places_in(items_);
}

std::optional<InputFormat> DraftFormat::fitting_format(const FormatItems& items) const {
    try {
        InputFormat format(describe_items(items), {});
        const auto fits = [&](const std::string& test) { return !objection_to(test, format); };
        return std::ranges::all_of(tests_, fits) ? std::optional(std::move(format)) : std::nullopt;
    } catch (const InputError&) {
        return std::nullopt;
    }
}

bool DraftFormat::allows(const Change& change) const {
    FormatItems changed = items_;
    change(places_in(changed));
    return fitting_format(changed).has_value();
}

bool DraftFormat::try_change(const Change& change) {
    FormatItems changed = items_;
    change(places_in(changed));
    return try_items(changed);
}

bool DraftFormat::try_items(const FormatItems& items) {
    const auto format = fitting_format(items);
    if (!format || !random_input(*format, 1, {.size = 4})) return false;
    items_ = items;
    return true;
}

void DraftFormat::rename(std::map<std::string, std::string> names) {
    std::set<std::string> wanted;
    for (const auto& [earlier, name] : names) wanted.insert(name);
    std::set<std::string> taken = wanted;
    for (const ValuePlace& place : places()) taken.insert(place.name());
    for (const ValuePlace& place : places()) {
        if (wanted.contains(place.name()) && !names.contains(place.name()))
            names[place.name()] = take_free_name(taken);
    }
    rename_in(items_, names);
}

Bound named_bound(const std::string& name, std::int64_t offset) {
    Bound value{.kind = Bound::Kind::Name, .name = name};
    if (offset == 0) return value;
    return combined(offset > 0 ? Bound::Kind::Sum : Bound::Kind::Difference, value,
                    {.constant = std::abs(offset)});
}

void raise_low_end(Span& span, const Bound& bound) {
    span = {combined(Bound::Kind::Most, span.low, bound), span.high};
}

void lower_high_end(Span& span, const Bound& bound) {
    span = {span.low, combined(Bound::Kind::Least, span.high, bound)};
}

}  // namespace judge
