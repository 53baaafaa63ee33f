#pragma once

#include <string>

#include "base/content.hpp"
#include "model/comparison_options.hpp"

namespace judge {

/// Moodle VPL's rules, where the form of the expected output says how to compare: "exact text", /a pattern/,
/// numbers alone, or else words that the output must end with. Throws JudgeError for a malformed pattern.
bool vpl_accepts(const std::string& answer, const std::string& output);

/// Whether GitHub Classroom or Moodle VPL, as `style` says, would accept the output. Throws JudgeError for a
/// regular expression that is malformed or cannot be decided.
bool is_accepted_in_style(ComparisonOptions::Style style, const Content& answer, const Content& output);

/// Why such a platform rejects an output, in words.
std::string rejection_in_style(ComparisonOptions::Style style);

}  // namespace judge
