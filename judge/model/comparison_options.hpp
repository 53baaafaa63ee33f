#pragma once

#include <optional>

#include "base/text.hpp"

namespace judge {

/// How far a number may be from the answer. Either bound is enough.
struct Tolerance {
    std::optional<double> absolute;
    std::optional<double> relative;

    [[nodiscard]] bool is_given() const { return absolute || relative; }
    [[nodiscard]] bool accepts(double expected, double actual) const;
};

/// How an output is compared where the problem has no checker.
struct ComparisonOptions {
    /// Other platforms have rules of their own, which their tests are judged by. The other fields are for
    /// Tokens.
    enum class Style : std::uint8_t { Tokens, ClassroomExact, ClassroomIncluded, ClassroomRegex, Vpl };

    Style style = Style::Tokens;
    bool case_sensitive = false;
    bool space_change_sensitive = false;
    /// For an answer that was typed into a YAML file, where it is unclear whether its line ends.
    bool final_newline_optional = false;
    bool allows_prompts = false;
    Tolerance tolerance;

    /// These options and the arguments of the Problem Package Format's default output validator. Throws
    /// invalid_argument for those that the format does not allow.
    [[nodiscard]] ComparisonOptions with(const Arguments& arguments) const;
    /// Such arguments for all but the style.
    [[nodiscard]] Arguments as_arguments() const;
};

/// Stands between the right outputs of one VPL case.
constexpr std::string_view vpl_output_separator = "\noutput=";

}  // namespace judge
