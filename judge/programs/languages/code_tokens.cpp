#include "programs/languages/code_tokens.hpp"

#include <algorithm>
#include <optional>

#include "base/text.hpp"

namespace judge {
namespace {

class CodeReader {
public:
    CodeReader(std::string_view source, const Notation& notation)
        : source_(source),
          rest_(source),
          notation_(notation),
          quotes_(split_words(notation.quotes)),
          long_quotes_(split_words(notation.long_quotes)) {}

    std::vector<Token> read() && {
        while (!rest_.empty()) {
            if (!is_lost_ && (skip_comment() || read_literal())) continue;
            if (is_space(rest_[0])) {
                skip(1);
            } else if (starts_a_name(rest_[0])) {
                read_word();
            } else {
                read_symbol();
            }
        }
        return std::move(tokens_);
    }

private:
    struct String {
        std::string_view quote;
        bool spans_lines = false;
        bool is_raw = false;
        bool holds_code = false;
        /// Of the code in it that is being read.
        int open_braces = 0;
    };

    /// Haskell's print$sort is three tokens.
    static bool starts_a_name(char byte) { return is_word_byte(byte) && byte != '$'; }

    void skip(std::size_t length) {
        const std::string_view text = rest_.substr(0, length);
        line_ += static_cast<int>(std::ranges::count(text, '\n'));
        rest_.remove_prefix(text.size());
    }

    void take(Token::Kind kind, std::size_t length) {
        tokens_.push_back({.kind = kind, .text = rest_.substr(0, length), .line = line_});
        skip(length);
    }

    [[nodiscard]] std::string_view already_read() const {
        return source_.substr(0, source_.size() - rest_.size());
    }

    [[nodiscard]] bool directly_follows_one_of(std::string_view bytes) const {
        return !already_read().empty() && bytes.find(already_read().back()) != std::string_view::npos;
    }

    /// Haskell's --> is an operator, and Ruby's # is text in #{a}, %(# a) and ?#.
    [[nodiscard]] bool only_looks_like_a_line_comment() const {
        if (notation_.is_functional) return rest_.starts_with("-->");
        return notation_.code_opener == "#{" &&
               (rest_.starts_with("#{") || directly_follows_one_of("([{?$/"));
    }

    bool skip_comment() {
        // In f"{n:#x}", # starts no comment.
        if (!open_strings_.empty()) return false;
        const auto opens = [&](std::string_view opener) {
            return !opener.empty() && rest_.starts_with(opener);
        };
        if (opens(notation_.line_comment) && !only_looks_like_a_line_comment()) {
            skip(rest_.find('\n'));
            return true;
        }
        for (const auto& [opener, closer] : notation_.block_comments) {
            if (!opens(opener)) continue;
            const std::size_t end = rest_.find(closer, opener.size());
            is_lost_ = end == std::string_view::npos;
            skip(is_lost_ ? opener.size() : end + closer.size());
            return true;
        }
        return false;
    }

    /// What stands directly before a quote, in lower case.
    [[nodiscard]] std::string prefix_of_string() const {
        const auto is_in_prefix = [](char byte) { return is_word_byte(byte) || byte == '@' || byte == '#'; };
        const std::string_view before = already_read();
        std::size_t start = before.size();
        while (start > 0 && is_in_prefix(before[start - 1])) --start;
        return lowercase(before.substr(start));
    }

    [[nodiscard]] std::optional<String> string_that_starts() const {
        const auto starts = [&](std::string_view quote) { return rest_.starts_with(quote); };
        const auto string_in = [&](std::string_view quote, bool spans_lines) {
            const std::string prefix = prefix_of_string();
            const bool prefix_allows_code =
                notation_.code_prefixes.empty() || is_one_of(prefix, notation_.code_prefixes);
            return String{
                .quote = quote,
                .spans_lines = spans_lines,
                .is_raw = is_one_of(quote, notation_.raw_quotes) || is_one_of(prefix, notation_.raw_prefixes),
                .holds_code = is_one_of(quote, notation_.code_quotes) && prefix_allows_code};
        };
        if (const auto quote = std::ranges::find_if(long_quotes_, starts); quote != long_quotes_.end())
            return string_in(*quote, true);
        if (const auto quote = std::ranges::find_if(quotes_, starts); quote != quotes_.end())
            return string_in(*quote, false);
        // A / that follows no value cannot divide.
        if (notation_.has_patterns && starts("/") && !tokens_.empty() &&
            is_one_of(tokens_.back().text, "( , = ~ !"))
            return String{.quote = "/"};
        return std::nullopt;
    }

    /// Takes a string's text up to its end, or up to the code in it.
    void read_text(const String& string, std::size_t from) {
        for (std::size_t at = from; at < rest_.size() && (string.spans_lines || rest_[at] != '\n'); ++at) {
            const std::string_view here = rest_.substr(at);
            if (here.starts_with(string.quote)) {
                take(Token::Kind::Literal, at + string.quote.size());
                return;
            }
            const bool is_escape = !string.is_raw && here[0] == '\\' && !here.starts_with("\\{");
            if (is_escape || here.starts_with("{{")) {
                at += here.starts_with("\\\r\n") ? 2U : 1U;
            } else if (string.holds_code && here.starts_with(notation_.code_opener)) {
                open_strings_.push_back(string);
                take(Token::Kind::Literal, at + notation_.code_opener.size());
                return;
            }
        }
        is_lost_ = true;
        take(Token::Kind::Symbol, from);
    }

    bool read_string() {
        const auto string = string_that_starts();
        if (string) read_text(*string, string->quote.size());
        return string.has_value();
    }

    /// Directly after a value, as in n%q[i], the % takes a remainder.
    bool read_percent_string() {
        constexpr std::string_view openers = "([{";
        constexpr std::string_view closers = ")]}";
        if (!notation_.has_percent_strings || rest_.size() < 3 || rest_[0] != '%') return false;
        const bool follows_a_word = !already_read().empty() && is_word_byte(already_read().back());
        if (follows_a_word || directly_follows_one_of(closers)) return false;
        const std::string_view letter = rest_.substr(1, 1);
        const std::size_t bracket = openers.find(rest_[2]);
        if (!is_one_of(letter, "q w Q W r") || bracket == std::string_view::npos) return false;
        const String string{.quote = closers.substr(bracket, 1),
                            .spans_lines = true,
                            .holds_code = is_one_of(letter, "Q W r")};
        read_text(string, 3);
        return true;
    }

    /// At the } that ends the code in a string.
    bool read_rest_of_string() {
        if (rest_[0] != '}' || open_strings_.empty() || open_strings_.back().open_braces > 0) return false;
        const String string = open_strings_.back();
        open_strings_.pop_back();
        read_text(string, 1);
        return true;
    }

    /// Any other ' is a symbol, as in the type 'a.
    bool read_character() {
        const std::size_t closer = rest_.starts_with("'\\") ? 3 : 2;
        if (rest_[0] != '\'' || closer >= rest_.size() || rest_[closer] != '\'') return false;
        take(Token::Kind::Literal, closer + 1);
        return true;
    }

    bool read_literal() {
        return read_string() || read_percent_string() || read_rest_of_string() || read_character();
    }

    void read_word() {
        const auto is_in_name = [&](char byte) {
            return starts_a_name(byte) || (notation_.is_functional && byte == '\'');
        };
        take(Token::Kind::Word,
             static_cast<std::size_t>(std::ranges::find_if_not(rest_, is_in_name) - rest_.begin()));
    }

    void read_symbol() {
        if (!open_strings_.empty() && rest_[0] == '{') ++open_strings_.back().open_braces;
        if (!open_strings_.empty() && rest_[0] == '}') --open_strings_.back().open_braces;
        // Outside a string that was recognised, an escaped quote opens none.
        const bool is_escape = rest_[0] == '\\' && rest_.size() > 1 && contains("\"'`/#", rest_.substr(1, 1));
        take(Token::Kind::Symbol, is_escape ? 2 : symbol_length(rest_));
    }

    std::string_view source_;
    std::string_view rest_;
    Notation notation_;
    std::vector<std::string> quotes_;
    std::vector<std::string> long_quotes_;
    int line_ = 1;
    /// After a string or a comment whose end was not found, the next quote could open one or close one.
    bool is_lost_ = false;
    /// The strings whose code is being read, the innermost last.
    std::vector<String> open_strings_;
    std::vector<Token> tokens_;
};

}  // namespace

std::vector<Token> code_tokens(std::string_view source, const Notation& notation) {
    return CodeReader(source, notation).read();
}

}  // namespace judge
