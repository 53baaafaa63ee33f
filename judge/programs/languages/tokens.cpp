#include "programs/languages/tokens.hpp"

#include <algorithm>
#include <cctype>

#include "base/text.hpp"

namespace judge {
namespace {

class Lexer {
public:
    Lexer(std::string_view source, const Notation& notation, Lexing lexing)
        : source_(source),
          rest_(source),
          notation_(notation),
          seeks_all_code_(lexing == Lexing::AllThatMayBeCode) {}

    std::vector<Token> read() && {
        while (!rest_.empty()) {
            if (starts_a_name(rest_[0])) {
                read_word_or_number();
            } else if (is_lost_ || !(skip_comment() || read_literal())) {
                read_space_or_symbol();
            }
        }
        return std::move(tokens_);
    }

private:
    using enum Notation::Feature;

    struct String {
        std::string closer;
        bool spans_lines = false;
        bool is_raw = false;
        bool holds_code = false;
        /// Of the code in it that is being read.
        int open_braces = 0;
    };

    [[nodiscard]] bool starts_a_name(char byte) const {
        return byte == '$' ? contains(notation_.signs_in_names, "$") : is_word_byte(byte);
    }

    [[nodiscard]] bool opens(std::string_view opener) const {
        return !opener.empty() && rest_.starts_with(opener);
    }

    /// The first of these that the rest starts with, or null.
    [[nodiscard]] const std::string* opener_among(const std::vector<std::string>& openers) const {
        const auto found = std::ranges::find_if(openers, [&](const std::string& one) { return opens(one); });
        return found == openers.end() ? nullptr : &*found;
    }

    [[nodiscard]] std::string_view already_read() const {
        return source_.substr(0, source_.size() - rest_.size());
    }

    [[nodiscard]] bool directly_follows_one_of(std::string_view bytes) const {
        return !already_read().empty() && bytes.find(already_read().back()) != std::string_view::npos;
    }

    void skip(std::size_t length) {
        const std::string_view text = rest_.substr(0, length);
        line_ += static_cast<int>(std::ranges::count(text, '\n'));
        rest_.remove_prefix(text.size());
    }

    void take(Token::Kind kind, std::size_t length) {
        tokens_.push_back({kind, rest_.substr(0, length), line_, in_directive_});
        skip(length);
    }

    [[nodiscard]] std::size_t end_of_line_comment() const {
        const auto is_continued = [&](std::size_t end) {
            return rest_.substr(0, end).ends_with('\\') || rest_.substr(0, end).ends_with("\\\r");
        };
        std::size_t end = rest_.find('\n');
        while (notation_.has(ContinuedComments) && end != std::string_view::npos && is_continued(end))
            end = rest_.find('\n', end + 1);
        return end;
    }

    bool skip_comment() {
        // In f"{n:#x}", # starts no comment.
        if (!open_strings_.empty()) return false;
        if (opens(notation_.line_comment) && opener_among(notation_.not_comments) == nullptr &&
            !directly_follows_one_of(notation_.no_comment_after)) {
            skip(end_of_line_comment());
            return true;
        }
        for (const auto& [opener, closer] : notation_.block_comments) {
            if (!opens(opener)) continue;
            const std::size_t end = rest_.find(closer, opener.size());
            if (end != std::string_view::npos) {
                skip(end + closer.size());
            } else {
                is_lost_ = seeks_all_code_;
                skip(is_lost_ ? opener.size() : rest_.size());
            }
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

    /// Takes a string's text up to its end, or up to the code in it.
    void read_text(const String& string, std::size_t from) {
        std::size_t at = from;
        for (; at < rest_.size() && (string.spans_lines || rest_[at] != '\n'); ++at) {
            const std::string_view here = rest_.substr(at);
            if (here.starts_with(string.closer)) {
                take(Token::Kind::Literal, at + string.closer.size());
                return;
            }
            const bool is_escape = !string.is_raw && here[0] == '\\' && !here.starts_with("\\{");
            if (is_escape || here.starts_with("{{")) {
                at += here.starts_with("\\\r\n") ? 2U : 1U;
            } else if (seeks_all_code_ && string.holds_code && here.starts_with(notation_.code_opener)) {
                open_strings_.push_back(string);
                take(Token::Kind::Literal, at + notation_.code_opener.size());
                return;
            }
        }
        // A directive may hold a lone apostrophe, as in "#error don't".
        is_lost_ = seeks_all_code_ && !in_directive_;
        take(is_lost_ ? Token::Kind::Symbol : Token::Kind::Literal, is_lost_ ? from : at);
    }

    /// Makes the word that was read last the start of the next token.
    void unread_prefix(std::size_t length) {
        tokens_.pop_back();
        rest_ = source_.substr(already_read().size() - length);
    }

    bool read_string() {
        const std::string* long_quote = opener_among(notation_.long_quotes);
        const std::string* quote = long_quote != nullptr ? long_quote : opener_among(notation_.quotes);
        if (quote == nullptr) return false;
        const std::string prefix = prefix_of_string();
        const bool prefix_allows_code =
            notation_.code_prefixes.empty() || is_among(prefix, notation_.code_prefixes);
        String string{
            .closer = *quote,
            .spans_lines = long_quote != nullptr,
            .is_raw = is_among(*quote, notation_.raw_quotes) || is_among(prefix, notation_.raw_prefixes),
            .holds_code = is_among(*quote, notation_.code_quotes) && prefix_allows_code};
        std::size_t text_start = quote->size();
        constexpr std::size_t longest_fence = 18;
        const std::size_t bracket = rest_.substr(0, longest_fence).find('(');
        if (is_among(prefix, notation_.fenced_prefixes) && *quote == "\"" &&
            bracket != std::string_view::npos) {
            string = {.closer = ")" + std::string(rest_.substr(1, bracket - 1)) + *quote,
                      .spans_lines = true,
                      .is_raw = true};
            text_start = bracket + 1;
        }
        if (is_among(prefix, notation_.prefixes) && !tokens_.empty() &&
            tokens_.back().text.size() == prefix.size()) {
            unread_prefix(prefix.size());
            text_start += prefix.size();
        }
        read_text(string, text_start);
        return true;
    }

    /// A / that follows no value cannot divide.
    bool read_pattern() {
        if (rest_[0] != '/' || !notation_.has(Patterns) || tokens_.empty() ||
            !is_one_of(tokens_.back().text, "( , = ~ !"))
            return false;
        read_text({.closer = "/"}, 1);
        return true;
    }

    /// Directly after a value, as in n%q[i], the % takes a remainder.
    bool read_percent_string() {
        constexpr std::string_view openers = "([{";
        constexpr std::string_view closers = ")]}";
        if (rest_[0] != '%' || rest_.size() < 3 || !notation_.has(PercentStrings)) return false;
        const bool follows_a_word = !already_read().empty() && is_word_byte(already_read().back());
        if (follows_a_word || directly_follows_one_of(closers)) return false;
        const std::string_view letter = rest_.substr(1, 1);
        const std::size_t bracket = openers.find(rest_[2]);
        if (!is_one_of(letter, "q w Q W r") || bracket == std::string_view::npos) return false;
        read_text(
            {.closer = {closers[bracket]}, .spans_lines = true, .holds_code = is_one_of(letter, "Q W r")}, 3);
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
        return read_string() || read_pattern() || read_percent_string() || read_rest_of_string() ||
               read_character();
    }

    /// 1.5e-3, 1.f and 1'000 are one number each, but 3.times and 1..n are not.
    [[nodiscard]] bool continues_number(std::size_t at) const {
        const std::string_view after = rest_.substr(at + 1);
        if (rest_[at] == '+' || rest_[at] == '-') return contains("eEpP", rest_.substr(at - 1, 1));
        if (rest_[at] == '\'')
            return !after.empty() && std::isxdigit(static_cast<unsigned char>(after[0])) != 0;
        if (rest_[at] != '.') return starts_a_name(rest_[at]);
        const std::string name = leading_name(after);
        return !after.starts_with('.') && (name.size() < 2 || is_digit(name[0]) || is_digit(name[1]));
    }

    void read_word_or_number() {
        const bool is_number = is_digit(rest_[0]);
        const auto continues = [&](std::size_t at) {
            if (is_number) return continues_number(at);
            return starts_a_name(rest_[at]) || contains(notation_.signs_in_names, rest_.substr(at, 1));
        };
        std::size_t length = 1;
        while (length < rest_.size() && continues(length)) ++length;
        take(is_number ? Token::Kind::Number : Token::Kind::Word, length);
    }

    void read_space_or_symbol() {
        if (opens("\\\n") || opens("\\\r\n")) {
            skip(rest_.find('\n') + 1);
            return;
        }
        if (is_space(rest_[0])) {
            if (rest_[0] == '\n') in_directive_ = false;
            skip(1);
            return;
        }
        if (rest_[0] == '#' && notation_.has(Directives)) in_directive_ = true;
        if (!open_strings_.empty() && rest_[0] == '{') ++open_strings_.back().open_braces;
        if (!open_strings_.empty() && rest_[0] == '}') --open_strings_.back().open_braces;
        // Outside a string that was recognised, an escaped quote opens none.
        const bool is_escape = rest_[0] == '\\' && rest_.size() > 1 && contains("\"'`/#", rest_.substr(1, 1));
        const std::string* longer = opener_among(notation_.operators);
        const std::size_t length = longer != nullptr ? longer->size() : 1;
        take(Token::Kind::Symbol, is_escape ? 2 : length);
    }

    std::string_view source_;
    std::string_view rest_;
    const Notation& notation_;
    bool seeks_all_code_;
    int line_ = 1;
    bool in_directive_ = false;
    /// After a string or a comment whose end was not found, the next quote could open one or close one.
    bool is_lost_ = false;
    /// The strings whose code is being read, the innermost last.
    std::vector<String> open_strings_;
    std::vector<Token> tokens_;
};

}  // namespace

Notation Notation::read(const Yaml& yaml) {
    Notation notation;
    const std::map<std::string_view, std::string*> texts{{"line_comment", &notation.line_comment},
                                                         {"no_comment_after", &notation.no_comment_after},
                                                         {"code_opener", &notation.code_opener},
                                                         {"signs_in_names", &notation.signs_in_names}};
    const std::map<std::string_view, std::vector<std::string>*> lists{
        {"not_comments", &notation.not_comments},       {"quotes", &notation.quotes},
        {"long_quotes", &notation.long_quotes},         {"prefixes", &notation.prefixes},
        {"raw_quotes", &notation.raw_quotes},           {"raw_prefixes", &notation.raw_prefixes},
        {"fenced_prefixes", &notation.fenced_prefixes}, {"code_quotes", &notation.code_quotes},
        {"code_prefixes", &notation.code_prefixes},     {"operators", &notation.operators}};
    const NameTable<Feature> feature_names{{"directives", Feature::Directives},
                                           {"continued-comments", Feature::ContinuedComments},
                                           {"patterns", Feature::Patterns},
                                           {"percent-strings", Feature::PercentStrings},

                                           {"any-letter-case", Feature::AnyLetterCase}};
    std::vector<std::string_view> known{"block_comments", "features"};
    for (const auto& [key, text] : texts) {
        known.push_back(key);
        *text = yaml[key].text_or("");
    }
    for (const auto& [key, words] : lists) {
        known.push_back(key);
        if (yaml[key]) *words = yaml[key].words();
    }
    yaml.allow_keys(known);
    for (const auto& entry : yaml["block_comments"].entries())
        notation.block_comments[entry.key()] = entry.text();
    for (const auto& item : yaml["features"].items()) notation.features.insert(item.one_of(feature_names));
    std::ranges::stable_sort(notation.operators, std::greater(), &std::string::size);
    return notation;
}

std::vector<Token> tokenize(std::string_view source, const Notation& notation, Lexing lexing) {
    return Lexer(source, notation, lexing).read();
}

bool is_word_byte(char byte) {
    return std::isalnum(static_cast<unsigned char>(byte)) != 0 || byte == '_' || byte == '$' ||
           static_cast<unsigned char>(byte) >= 0x80;
}

std::string leading_name(std::string_view text) {
    return {text.begin(), std::ranges::find_if_not(text, is_word_byte)};
}

std::set<std::string> words_in(std::string_view text) {
    std::string spaced(text);
    std::ranges::replace_if(spaced, std::not_fn(is_word_byte), ' ');
    const auto words = split_words(spaced);
    return {words.begin(), words.end()};
}

}  // namespace judge
