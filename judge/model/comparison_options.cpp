#include "model/comparison_options.hpp"

#include <fmt/format.h>

#include <cmath>
#include <stdexcept>

#include "base/names.hpp"

namespace judge {
namespace {

const NameTable<bool ComparisonOptions::*> comparison_switches{
    {"case_sensitive", &ComparisonOptions::case_sensitive},
    {"space_change_sensitive", &ComparisonOptions::space_change_sensitive},
    {"final_newline_optional", &ComparisonOptions::final_newline_optional},
    {"prompts", &ComparisonOptions::allows_prompts}};

void set_tolerance(Tolerance& tolerance, const std::string& name, std::optional<double> value) {
    const bool absolute = name != "float_relative_tolerance";
    const bool relative = name != "float_absolute_tolerance";
    if (!value || *value < 0) throw std::invalid_argument(name + " must be followed by a number, 0 or more");
    if ((absolute && tolerance.absolute) || (relative && tolerance.relative))
        throw std::invalid_argument(name + " sets a tolerance that is already set");
    if (absolute) tolerance.absolute = value;
    if (relative) tolerance.relative = value;
}

}  // namespace

bool Tolerance::accepts(double expected, double actual) const {
    if (!std::isfinite(expected)) return false;
    const double error = std::abs(actual - expected);
    return (absolute && error <= *absolute) || (relative && error <= *relative * std::abs(expected));
}

ComparisonOptions ComparisonOptions::with(const Arguments& arguments) const {
    ComparisonOptions options = *this;
    for (std::size_t at = 0; at < arguments.size(); ++at) {
        const std::string& name = arguments[at];
        if (const auto field = value_named(comparison_switches, name)) {
            options.*(*field) = true;
        } else if (is_one_of(name, "float_tolerance float_absolute_tolerance float_relative_tolerance")) {
            set_tolerance(options.tolerance, name,
                          ++at < arguments.size() ? parse_number(arguments[at]) : std::nullopt);
        } else {
            throw std::invalid_argument("the default comparison has no option '" + name +
                                        "'; it has case_sensitive, space_change_sensitive, float_tolerance, "
                                        "float_absolute_tolerance and float_relative_tolerance");
        }
    }
    return options;
}

Arguments ComparisonOptions::as_arguments() const {
    Arguments arguments;
    for (const auto& [name, field] : comparison_switches) {
        if (this->*field) arguments.push_back(name);
    }
    const auto add = [&](const char* name, std::optional<double> value) {
        if (value) append(arguments, {name, fmt::format("{}", *value)});
    };
    if (tolerance.absolute == tolerance.relative) {
        add("float_tolerance", tolerance.absolute);
    } else {
        add("float_absolute_tolerance", tolerance.absolute);
        add("float_relative_tolerance", tolerance.relative);
    }
    return arguments;
}

}  // namespace judge
