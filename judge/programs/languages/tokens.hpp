#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "base/yaml.hpp"

namespace judge {

/// How a language writes comments, strings and names. The head of languages.yaml explains each field.
struct Notation {
    enum class Feature : std::uint8_t {
        Directives,
        ContinuedComments,
        Patterns,
        PercentStrings,

        AnyLetterCase,
    };

    std::string line_comment;
    std::vector<std::string> not_comments;
    std::string no_comment_after;
    std::map<std::string, std::string> block_comments;
    std::vector<std::string> quotes{"\""};
    std::vector<std::string> long_quotes;
    std::vector<std::string> prefixes;
    std::vector<std::string> raw_quotes;
    std::vector<std::string> raw_prefixes;
    std::vector<std::string> fenced_prefixes;
    std::string code_opener;
    std::vector<std::string> code_quotes;
    std::vector<std::string> code_prefixes;
    std::string signs_in_names;
    std::vector<std::string> operators{"<=>", "<<=", ">>=", "...", "->", "++", "--", "<<",
                                       ">>",  "<=",  ">=",  "==",  "!=", "&&", "||", "+=",
                                       "-=",  "*=",  "/=",  "%=",  "&=", "|=", "^=", "::"};

    std::set<Feature> features;

    static Notation read(const Yaml& yaml);
    [[nodiscard]] bool has(Feature feature) const { return features.contains(feature); }
};

struct Token {
    enum class Kind : std::uint8_t { Word, Number, Literal, Symbol };
    Kind kind = Kind::Symbol;
    /// A view into the source.
    std::string_view text;
    int line = 0;
    /// Whether it is part of a preprocessor line.
    bool in_directive = false;

    [[nodiscard]] std::size_t offset_in(std::string_view source) const {
        return static_cast<std::size_t>(text.data() - source.data());
    }
};

enum class Lexing : std::uint8_t {
    /// Each string is one token.
    WholeStrings,
    /// Code inside a string, as in f"{a + b}", is split like any other. So is all that follows a string or a
    /// comment whose end is not found.
    AllThatMayBeCode,
};

/// Splits a source, dropping comments. Any bytes are accepted.
std::vector<Token> tokenize(std::string_view source, const Notation& notation,
                            Lexing lexing = Lexing::WholeStrings);

/// Whether a byte can be part of a name in some language.
bool is_word_byte(char byte);
/// The name with which a text starts, or empty.
std::string leading_name(std::string_view text);
/// Every word of a text, also those in comments and strings.
std::set<std::string> words_in(std::string_view text);

}  // namespace judge
