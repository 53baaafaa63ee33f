#include "problems/inputs/format.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace judge {

std::int64_t Bound::value(const NamedValues& values) const {
    if (kind == Kind::Constant) return constant;
    if (kind == Kind::Name) return values.contains(name) ? values.at(name) : 0;
    // A long double holds every 64-bit integer exactly.
    const auto left = static_cast<long double>(operands[0].value(values));
    const auto right = static_cast<long double>(operands[1].value(values));
    long double result = kind == Kind::Least ? std::min(left, right) : std::max(left, right);
    if (kind == Kind::Sum) result = left + right;
    if (kind == Kind::Difference) result = left - right;
    if (kind == Kind::Product) result = left * right;
    if (kind == Kind::Quotient) result = right == 0 ? 0 : left / right;
    return static_cast<std::int64_t>(std::clamp<long double>(result, INT64_MIN, INT64_MAX));
}

bool Bound::mentions(const std::string& wanted) const {
    return (kind == Kind::Name && name == wanted) ||
           std::ranges::any_of(operands, [&](const Bound& operand) { return operand.mentions(wanted); });
}

std::string with_decimals(std::int64_t units, int decimals) {
    std::string text = std::to_string(units);
    if (decimals == 0) return text;
    const std::size_t sign = units < 0 ? 1 : 0;
    const auto width = static_cast<std::size_t>(decimals);
    if (text.size() - sign <= width) text.insert(sign, width + 1 + sign - text.size(), '0');
    return text.insert(text.size() - width, ".");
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
