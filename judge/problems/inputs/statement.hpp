#pragma once

#include "problems/inputs/format.hpp"

namespace judge {

/// A value that a statement has a name for.
struct StatedValue {
    std::string name;
    /// As with a_i.
    bool is_indexed = false;
    /// As with |s|, which is a word's length or a number's size.
    bool has_bars = false;
    /// As with "n lines".
    bool counts_something = false;
};

struct StatedRule {
    Condition condition;
    std::string text;
};

/// What a problem's statement says about its input.
struct StatedLimits {
    /// In the order in which it first mentions them.
    std::vector<StatedValue> values;
    std::vector<StatedRule> rules;
    /// What looks like a limit or a promise, and gave no rule.
    std::vector<std::string> unread;
    /// The part about the input, without its markup.
    std::string text;
};

/// Takes text, Markdown, HTML or LaTeX: a whole statement, or some lines of one.
StatedLimits read_stated_limits(std::string_view statement);

}  // namespace judge
