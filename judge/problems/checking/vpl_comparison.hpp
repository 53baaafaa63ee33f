#pragma once

#include <string>

namespace judge {

/// Moodle VPL's rules, where the form of the expected output says how to compare: "exact text", /a pattern/,
/// numbers alone, or else words that the output must end with. Throws JudgeError for a malformed pattern.
bool vpl_accepts(const std::string& answer, const std::string& output);

}  // namespace judge
