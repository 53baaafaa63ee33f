#pragma once

#include <functional>

#include "problems/inputs/format.hpp"

namespace judge {

/// A number or a word of a format, or one end of its edges.
struct ValuePlace {
    /// Null for an end of an edge.
    FormatItem* item = nullptr;
    /// The array that it is an element of, or null.
    FormatItem* array = nullptr;
    /// The list of items that it stands in, or null if it is inside another item.
    FormatItems* list = nullptr;
    bool is_repeated = false;
    /// The positions of the earlier places whose names it can use.
    std::vector<std::size_t> visible;

    [[nodiscard]] bool is_whole_number() const {
        return item != nullptr && item->kind == FormatItem::Kind::Number && item->decimals == 0;
    }
    /// Empty unless others can use its value.
    [[nodiscard]] std::string name() const { return item != nullptr ? item->name : ""; }
    /// Puts an item behind this one, which needs a `list`. No place is valid after that.
    void add_behind(FormatItem next) const;
};

using ValuePlaces = std::vector<ValuePlace>;

/// An inferred format that is being made more exact. The tests always fit it.
class DraftFormat {
public:
    /// Gives every number that can have a name one. The tests must outlive this.
    DraftFormat(const InputFormat& format, const std::vector<std::string>& tests);

    /// In the order of the input. A change keeps their number and order, but they point into the draft as it
    /// is.
    [[nodiscard]] ValuePlaces places();
    [[nodiscard]] InputFormat format() const { return {describe_items(items_), {}}; }

    using Change = std::function<void(const ValuePlaces&)>;
    [[nodiscard]] bool allows(const Change& change) const;
    /// Makes the change if the tests still fit then, and inputs can still be made.
    bool try_change(const Change& change);
    /// The same for a change to the shape.
    bool try_items(const FormatItems& items);
    [[nodiscard]] const FormatItems& items() const { return items_; }
    /// Names that are not among the keys move out of the way.
    void rename(std::map<std::string, std::string> names);

private:
    [[nodiscard]] std::optional<InputFormat> fitting_format(const FormatItems& items) const;

    FormatItems items_;
    const std::vector<std::string>& tests_;
};

Bound named_bound(const std::string& name, std::int64_t offset = 0);

void raise_low_end(Span& span, const Bound& bound);
void lower_high_end(Span& span, const Bound& bound);

}  // namespace judge
