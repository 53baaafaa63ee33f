#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "model/comparison_options.hpp"

namespace judge {

/// A word, a number with its sign, a comparison such as <=, or a run of any one other character.
struct PrintedToken {
    enum class Kind : std::uint8_t { Word, Number, Symbol };
    std::string_view text;
    Kind kind = Kind::Symbol;

    /// Whether no space stands between this and a later token of the same text.
    [[nodiscard]] bool touches(const PrintedToken& next) const { return text.end() == next.text.begin(); }
    /// Whether an output may have this token where the answer has `expected`.
    [[nodiscard]] bool passes_for(const PrintedToken& expected, const ComparisonOptions& options) const;
};

/// Reads a text's tokens one by one. The text must outlive them.
class PrintedTokens {
public:
    explicit PrintedTokens(std::string_view text) : text_(text) {}
    std::optional<PrintedToken> next();

private:
    std::string_view text_;
    std::size_t at_ = 0;
};

std::vector<PrintedToken> printed_tokens(std::string_view text);

/// The words, in lower case, and the numbers of a text. "Sum=-5." has "sum" and "-5".
std::vector<std::string> words_and_numbers(std::string_view text);

}  // namespace judge
