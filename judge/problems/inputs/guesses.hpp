#pragma once

#include "problems/inputs/format.hpp"

namespace judge {

/// Formats for a problem that has none, from its tests and its statement.
struct FormatGuesses {
    /// The safest first: within the tests' ranges, then beyond them, then without the rules that may be
    /// chance, then far beyond.
    std::vector<InputFormat> stages;
    /// The position of the one that stands for them all.
    std::size_t usual = 0;
    /// Whether the last has limits that are only common in contests.
    bool goes_far = false;
    /// The statement's rules that they keep, and what they could not take from it.
    std::vector<std::string> understood;
    std::vector<std::string> unread;
};

/// Empty if no format fits the tests. The statement may be empty.
std::optional<FormatGuesses> guess_formats(const std::vector<std::string>& tests, std::string_view statement);

}  // namespace judge
