#include "problems/inputs/format.hpp"

#include <algorithm>
#include <cmath>

#include "base/text.hpp"

namespace judge {

namespace {

/// A long double holds every 64-bit integer exactly, and so 2^63 too.
long double exact_value(const Bound& bound, const NamedValues& values) {
    using enum Bound::Kind;
    if (bound.kind == Constant) return static_cast<long double>(bound.constant);
    if (bound.kind == Name)
        return values.contains(bound.name) ? static_cast<long double>(values.at(bound.name)) : 0;
    const long double left = exact_value(bound.operands[0], values);
    const long double right = exact_value(bound.operands[1], values);
    long double result = bound.kind == Least ? std::min(left, right) : std::max(left, right);
    if (bound.kind == Sum) result = left + right;
    if (bound.kind == Difference) result = left - right;
    if (bound.kind == Product) result = left * right;
    if (bound.kind == Quotient) result = right == 0 ? 0 : left / right;
    if (bound.kind == Remainder) result = right == 0 ? 0 : std::fmod(left, right);
    if (bound.kind == Power) result = right < 0 ? 0 : std::round(std::pow(left, right));
    return std::trunc(std::clamp(result, -0x1p63L, 0x1p63L));
}

}  // namespace

std::int64_t Bound::value(const NamedValues& values) const {
    if (kind == Kind::Constant) return constant;
    return static_cast<std::int64_t>(std::min<long double>(exact_value(*this, values), INT64_MAX));
}

bool Bound::mentions(const std::string& wanted) const {
    return (kind == Kind::Name && (name == wanted || name == sum_of(wanted))) ||
           std::ranges::any_of(operands, [&](const Bound& operand) { return operand.mentions(wanted); });
}

std::vector<std::string> Bound::names() const {
    std::vector<std::string> found;
    if (kind == Kind::Name) found.push_back(name);
    for (const Bound& operand : operands) append(found, operand.names());
    return found;
}

Bound combined(Bound::Kind kind, Bound left, Bound right) {
    return {.kind = kind, .operands = {std::move(left), std::move(right)}};
}

bool Condition::holds(const NamedValues& values) const {
    const std::int64_t one = left.value(values);
    const std::int64_t other = right.value(values);
    if (sign == Sign::AtMost) return one <= other;
    if (sign == Sign::Less) return one < other;
    return (one == other) == (sign == Sign::Equal);
}

std::string with_decimals(std::int64_t units, int decimals) {
    std::string text = std::to_string(units);
    if (decimals == 0) return text;
    const std::size_t sign = units < 0 ? 1 : 0;
    const auto width = static_cast<std::size_t>(decimals);
    if (text.size() - sign <= width) text.insert(sign, width + 1 + sign - text.size(), '0');
    return text.insert(text.size() - width, ".");
}

void note_number(const InputFormat& format, const FormatItem& number, std::int64_t value,
                 NamedValues& values) {
    if (number.name.empty()) return;
    values[number.name] = value;
    if (!format.has_sums) return;
    std::int64_t& sum = values[sum_of(number.name)];
    sum = combined(Bound::Kind::Sum, {.constant = sum}, {.constant = value}).value({});
}

std::string number_as_written(std::int64_t units, const FormatItem& number) {
    std::string text = with_decimals(units, number.decimals);
    return units >= 0 && text.size() < number.digits ? text.insert(0, number.digits - text.size(), '0')
                                                     : text;
}

std::optional<std::int64_t> in_units(std::string_view number, int decimals) {
    const std::size_t point = std::min(number.find('.'), number.size());
    const std::string_view whole = number.substr(0, point);
    const std::string_view fraction = number.substr(std::min(point + 1, number.size()));
    const std::string_view digits = whole.substr(whole.starts_with('-') ? 1 : 0);
    const auto width = static_cast<std::size_t>(decimals);
    if (digits.empty() || !is_digit(digits[0]) || (digits.size() > 1 && digits[0] == '0') ||
        fraction.size() > width || (decimals == 0 && point < number.size()))
        return std::nullopt;
    return parse_integer(std::string(whole).append(fraction).append(width - fraction.size(), '0'));
}

}  // namespace judge
