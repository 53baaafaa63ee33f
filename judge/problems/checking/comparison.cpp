#include "problems/checking/comparison.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <cstring>

#include "base/text.hpp"

namespace judge {
namespace {

// Longer tokens are compared as text. The format asks for 30 digits on each side of the point.
constexpr std::size_t longest_number = 4096;

/// Reads a file forwards through a fixed buffer.
class Cursor {
public:
    explicit Cursor(const Content& content)
        : file_(content.open()), buffer_(std::clamp<std::size_t>(content.size().size(), 1, 65536)) {}

    /// The bytes ahead that are in the buffer. Empty only at the end of the file.
    std::string_view ahead() {
        if (ahead_.empty()) refill();
        return ahead_;
    }
    void advance(std::size_t count = 1) { ahead_.remove_prefix(count); }
    [[nodiscard]] std::int64_t offset() const { return next_read_ - std::ssize(ahead_); }
    void seek(std::int64_t offset) {
        next_read_ = offset;
        ahead_ = {};
    }

    bool at_end() { return ahead().empty(); }
    bool at_space() { return !at_end() && is_space(ahead_[0]); }
    bool at_token() { return !at_end() && !is_space(ahead_[0]); }
    char take() {
        const char byte = ahead_[0];
        advance();
        return byte;
    }
    std::string take_token_start(std::size_t limit) {
        std::string token;
        while (token.size() < limit && at_token()) token += take();
        return token;
    }

private:
    void refill() {
        const ssize_t count = pread(file_.get(), buffer_.data(), buffer_.size(), next_read_);
        if (count < 0) throw_errno("cannot read an output or answer");
        next_read_ += count;
        ahead_ = {buffer_.data(), static_cast<std::size_t>(count)};
    }

    Fd file_;
    std::vector<char> buffer_;
    std::string_view ahead_;
    std::int64_t next_read_ = 0;
};

class Comparison {
public:
    Comparison(const Content& answer, const Content& output, const ComparisonOptions& options)
        : answer_(answer), output_(output), options_(options) {}

    /// The offsets in the answer and the output where they part.
    std::optional<std::pair<std::int64_t, std::int64_t>> find_mismatch() {
        if (skip_identical_start()) return std::nullopt;
        while (true) {
            if (!options_.space_change_sensitive) skip_equal_tokens();
            const bool same_space = pass_white_space();
            const std::pair offsets{answer_.offset(), output_.offset()};
            if (answer_.at_end() && output_.at_end()) return std::nullopt;
            if (!same_space || answer_.at_end() || output_.at_end() || !pass_token()) return offsets;
        }
    }

private:
    /// Returns whether the files are identical. If not, stops before the token in which they differ.
    bool skip_identical_start() {
        std::int64_t boundary = 0;
        while (!answer_.at_end() || !output_.at_end()) {
            const std::size_t length = std::min(answer_.ahead().size(), output_.ahead().size());
            const std::string_view block = answer_.ahead().substr(0, length);
            if (length == 0 || block != output_.ahead().substr(0, length)) {
                answer_.seek(boundary);
                output_.seek(boundary);
                return false;
            }
            const auto last_space = std::find_if(block.rbegin(), block.rend(), is_space);
            if (last_space != block.rend()) boundary = answer_.offset() + (block.rend() - last_space);
            answer_.advance(length);
            output_.advance(length);
        }
        return true;
    }

    /// The common case in a tight loop: passes whole tokens with equal bytes, as far as both buffers reach.
    void skip_equal_tokens() {
        const std::string_view answer = answer_.ahead();
        const std::string_view output = output_.ahead();
        std::size_t left = 0;
        std::size_t right = 0;
        while (true) {
            while (left < answer.size() && is_space(answer[left])) ++left;
            while (right < output.size() && is_space(output[right])) ++right;
            const std::size_t room = std::min(answer.size() - left, output.size() - right);
            std::size_t length = 0;
            while (length + 8 <= room && std::memcmp(&answer[left + length], &output[right + length], 8) == 0)
                length += 8;
            while (length < room && answer[left + length] == output[right + length]) ++length;
            const bool ends_a_token =
                length < room && is_space(answer[left + length]) && is_space(output[right + length]);
            while (!ends_a_token && length > 0 && !is_space(answer[left + length - 1])) --length;
            if (length == 0) break;
            left += length;
            right += length;
        }
        answer_.advance(left);
        output_.advance(right);
    }

    bool pass_white_space() {
        if (options_.space_change_sensitive) {
            while (answer_.at_space() && output_.at_space() && answer_.ahead()[0] == output_.ahead()[0]) {
                answer_.advance();
                output_.advance();
            }
            return !answer_.at_space() && !output_.at_space();
        }
        while (answer_.at_space()) answer_.advance();
        while (output_.at_space()) output_.advance();
        return true;
    }

    bool pass_token() {
        if (options_.tolerance.is_given()) {
            const std::string expected = answer_.take_token_start(longest_number);
            const std::string actual = output_.take_token_start(longest_number);
            const auto number = answer_.at_token() ? std::nullopt : parse_number(expected);
            if (number)
                return !output_.at_token() && (expected == actual || is_close(*number, parse_number(actual)));
            if (!std::ranges::equal(expected, actual, [&](char one, char other) { return same(one, other); }))
                return false;
        }
        while (answer_.at_token() && output_.at_token()) {
            if (!same(answer_.take(), output_.take())) return false;
        }
        return !answer_.at_token() && !output_.at_token();
    }

    [[nodiscard]] bool same(char one, char other) const {
        return one == other || (!options_.case_sensitive && ascii_lower(one) == ascii_lower(other));
    }

    [[nodiscard]] bool is_close(double expected, std::optional<double> actual) const {
        return actual && options_.tolerance.accepts(expected, *actual);
    }

    Cursor answer_;
    Cursor output_;
    ComparisonOptions options_;
};

constexpr std::int64_t context_bytes = 30;

/// Moves the marks of two long tokens up to where they differ, so that the excerpts show it.
void skip_shared_token_start(const Content& answer, const Content& output,
                             std::pair<std::int64_t, std::int64_t>& offsets) {
    Cursor expected(answer);
    Cursor actual(output);
    expected.seek(offsets.first);
    actual.seek(offsets.second);
    std::int64_t shared = 0;
    for (std::int64_t length = 0; expected.at_token() && actual.at_token(); ++length) {
        if (!is_utf8_continuation(expected.ahead()[0])) shared = length;
        if (expected.take() != actual.take()) break;
    }
    if (shared < context_bytes) return;
    offsets.first += shared;
    offsets.second += shared;
}

Excerpt excerpt_at(const Content& content, std::int64_t offset) {
    Cursor cursor(content);
    Excerpt excerpt;
    std::int64_t line_start = 0;
    while (cursor.offset() < offset && !cursor.at_end()) {
        const char byte = cursor.take();
        if (!is_utf8_continuation(byte)) ++excerpt.column;
        if (byte != '\n') continue;
        ++excerpt.line;
        excerpt.column = 1;
        line_start = cursor.offset();
    }
    cursor.seek(std::max(line_start, offset - context_bytes));
    if (cursor.offset() > line_start) excerpt.before = "…";
    while (cursor.offset() < offset && !cursor.at_end() && is_utf8_continuation(cursor.ahead()[0]))
        cursor.advance();
    while (cursor.offset() < offset && !cursor.at_end()) excerpt.before += cursor.take();

    const auto take_while = [&](const auto& condition) {
        std::string text;
        while (!cursor.at_end() && condition(text) &&
               std::ssize(text) < context_bytes + (is_utf8_continuation(cursor.ahead()[0]) ? 3 : 0)) {
            text += cursor.take();
        }
        return text;
    };
    const bool marks_space = cursor.at_space();
    excerpt.marked =
        take_while([&](const std::string& text) { return marks_space ? text.empty() : cursor.at_token(); });
    if (!marks_space && cursor.at_token()) excerpt.marked += "…";
    if (excerpt.marked != "\n" && !excerpt.marked.ends_with("…")) {
        excerpt.after = take_while([](const std::string& text) { return !text.ends_with('\n'); });
        if (!excerpt.after.ends_with('\n') && !cursor.at_end()) excerpt.after += "…";
    }
    for (std::string* text : {&excerpt.before, &excerpt.marked, &excerpt.after}) *text = to_utf8(*text);
    return excerpt;
}

std::string name_of(const Excerpt& excerpt) {
    if (excerpt.marked.empty()) return "the end of the output";
    if (excerpt.marked == " ") return "a space";
    if (excerpt.marked == "\n") return "a line break";
    if (excerpt.marked == "\t") return "a tab";
    return "\"" + printable(excerpt.marked) + "\"";
}

}  // namespace

std::optional<Difference> first_difference(const Content& answer, const Content& output,
                                           const ComparisonOptions& options) {
    auto offsets = Comparison(answer, output, options).find_mismatch();
    if (!offsets) return std::nullopt;
    skip_shared_token_start(answer, output, *offsets);
    return Difference{excerpt_at(answer, offsets->first), excerpt_at(output, offsets->second)};
}

std::string describe(const Difference& difference) {
    return fmt::format("output line {}: expected {}, found {}", difference.actual.line,
                       name_of(difference.expected), name_of(difference.actual));
}

}  // namespace judge
