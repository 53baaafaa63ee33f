#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

namespace judge {

/// The words of an answer, in lower case.
using Wording = std::set<std::string>;
Wording wording_of(std::string_view text);

/// The kind of hint in rules.yaml that says how an output differs from the answer, if one does. `wordings`
/// are those of the problem's answers: an output in the words of another answer is a wrong result, not wrong
/// wording.
std::optional<std::string> pattern_in(const std::string& input, const std::string& answer,
                                      const std::string& output, const std::multiset<Wording>& wordings);

/// What to add or to remove, for an output that differs from the answer only in white space.
struct SpacingFix {
    /// Such as "Add a line break".
    std::string action;
    /// Such as `after "3,"`, which quotes the answer. Empty if `action` says where.
    std::string place;
};
SpacingFix spacing_fix(const std::string& answer, const std::string& output, bool is_exact);

/// The same for the value of a call.
std::optional<std::string> pattern_in_value(const std::string& answer, const std::string& value);

/// Guesses at the output without its prompts and debug lines, for the checker to confirm.
std::vector<std::string> without_chatter(const std::string& output, const std::string& answer);

}  // namespace judge
