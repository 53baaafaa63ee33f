#include "programs/languages/notation.hpp"

#include <array>
#include <utility>

#include "base/text.hpp"

namespace judge {
namespace {

constexpr BlockComment c_comment{"/*", "*/"};

constexpr Notation python_notation{.line_comment = "#",
                                   .quotes = "\" '",
                                   .long_quotes = R"(""" ''')",
                                   .code_opener = "{",
                                   .code_quotes = R"(" ' """ ''')",
                                   .code_prefixes = "f fr rf t tr rt",
                                   .defining_words = "def"};

constexpr std::array<std::pair<std::string_view, Notation>, 9> notations_by_ending{{
    {".js .mjs .cjs",
     {.line_comment = "//",
      .block_comments = {c_comment},
      .quotes = "\" '",
      .long_quotes = "`",
      .has_patterns = true,
      .code_opener = "${",
      .code_quotes = "`",
      .defining_words = "function"}},
    {".rs",
     {.line_comment = "//",
      .block_comments = {c_comment},
      .raw_prefixes = "r r# r## br br# br##",
      .defining_words = "fn"}},
    {".go",
     {.line_comment = "//",
      .block_comments = {c_comment},
      .long_quotes = "`",
      .raw_quotes = "`",
      .defining_words = "func"}},
    {".kt",
     {.line_comment = "//",
      .block_comments = {c_comment},
      .long_quotes = R"(""")",
      .raw_quotes = R"(""")",
      .code_opener = "${",
      .code_quotes = R"(" """)",
      .defining_words = "fun"}},
    {".cs",
     {.line_comment = "//",
      .block_comments = {c_comment},
      .long_quotes = R"(""")",
      .raw_quotes = R"(""")",
      .raw_prefixes = "@ $@ @$",
      .code_opener = "{",
      .code_quotes = R"(" """)",
      .code_prefixes = "$ $@ @$"}},
    {pascal_endings,
     {.line_comment = "//",
      .block_comments = {{{"{", "}"}, {"(*", "*)"}}},
      .quotes = "'",
      .raw_quotes = "'",
      .defining_words = "procedure function",
      .ignores_case = true}},
    {".hs",
     {.line_comment = "--",
      .block_comments = {{{"{-", "-}"}}},
      .has_signatures = true,
      .is_functional = true}},
    {".ml", {.block_comments = {{{"(*", "*)"}}}, .defining_words = "let rec and", .is_functional = true}},
    {".rb",
     {.line_comment = "#",
      .block_comments = {{{"\n=begin", "\n=end"}}},
      .quotes = "\" '",
      .has_patterns = true,
      .has_percent_strings = true,
      .code_opener = "#{",
      .code_quotes = "\"",
      .defining_words = "def"}},
}};

}  // namespace

Notation notation_of(Syntax syntax, std::string_view ending) {
    if (syntax == Syntax::Python) return python_notation;
    for (const auto& [endings, notation] : notations_by_ending) {
        if (is_one_of(lowercase(ending), endings)) return notation;
    }
    return {};
}

}  // namespace judge
