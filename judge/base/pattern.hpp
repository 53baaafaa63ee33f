#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace judge {

/// A regular expression of PCRE2. Copies are cheap, and safe to use from any thread.
class Pattern {
public:
    enum class Dialect : std::uint8_t {
        /// For any bytes. ^ and $ are a line's ends.
        Lines,
        /// For valid UTF-8, as a browser reads it.
        JavaScript,
    };

    struct Match {
        std::size_t begin = 0;
        std::size_t end = 0;
        /// The named groups that took part.
        std::map<std::string, std::string> groups;
    };

    /// Matches nothing.
    Pattern() = default;
    /// Throws invalid_argument, with the cause, if it is malformed.
    explicit Pattern(const std::string& text, Dialect dialect = Dialect::Lines);

    explicit operator bool() const { return code_ != nullptr; }
    /// Each of these throws JudgeError if the search would take too long.
    [[nodiscard]] std::optional<Match> find(std::string_view text, std::size_t from = 0) const;
    [[nodiscard]] std::vector<Match> find_all(std::string_view text) const;
    [[nodiscard]] bool is_in(std::string_view text) const { return find(text).has_value(); }

private:
    struct Code;
    std::shared_ptr<const Code> code_;
};

/// A pattern that matches just this text.
std::string as_literal_pattern(std::string_view text);

}  // namespace judge
