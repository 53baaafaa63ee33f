#include "programs/languages/other_outline.hpp"

#include <algorithm>
#include <functional>

#include "base/text.hpp"
#include "programs/languages/code_tokens.hpp"

namespace judge {

namespace {

bool is_pascal(const std::string& ending) {
    return is_one_of(ending, pascal_endings);
}

/// Whether the first word after any comments is `unit`. The text is in lower case.
bool is_pascal_unit(std::string_view text) {
    const std::vector<Token> tokens = code_tokens(text, notation_of(Syntax::Other, ".pas"));
    return !tokens.empty() && tokens[0].text == "unit";
}

/// Whether a C# file has statements outside any class, which are then the program.
bool starts_with_a_statement(const std::vector<Token>& tokens) {
    bool is_in_using = false;
    for (const Token& token : tokens) {
        if (is_one_of(token.text, "using global")) is_in_using = true;
        if (!is_in_using && !token.in_directive) {
            return !is_one_of(token.text,
                              "namespace class struct record enum interface delegate public internal "
                              "static sealed abstract partial readonly file [");
        }
        if (token.text == ";") is_in_using = false;
    }
    return false;
}

Start start_of_compiled(std::string_view text, const std::vector<Token>& tokens, const std::string& ending) {
    const auto starts_a_line = [&](const std::string& word) {
        return text.starts_with(word) || contains(text, "\n" + word);
    };
    const auto has_function = [&](std::string_view wanted) {
        const auto is_it = [&](const Token& name, const Token& next) {
            return name.text == wanted && next.text == "(";
        };
        return std::ranges::adjacent_find(tokens, is_it) != tokens.end();
    };
    const auto as_start = [](bool starts) { return starts ? Start::Yes : Start::No; };
    if (ending == ".ml")
        return starts_a_line("let ()") || starts_a_line("let _ ") ? Start::Perhaps : Start::No;
    if (ending == ".cs") return as_start(starts_with_a_statement(tokens) || has_function("Main"));
    if (ending == ".hs") return as_start(starts_a_line("main ") || starts_a_line("main="));
    if (is_pascal(ending)) return as_start(!is_pascal_unit(lowercase(without_bom(text))));
    return as_start(has_function("main"));
}

Start start_of_script(const std::set<std::string>& words, const std::vector<Token>& tokens,
                      const std::string& ending) {
    const auto is_gets = [](const Token& token) {
        return !token.in_directive && is_one_of(token.text, "gets STDIN");
    };
    if (words.contains("stdin") || words.contains("readFileSync")) return Start::Yes;
    if (ending == ".rb" && std::ranges::any_of(tokens, is_gets)) return Start::Yes;
    return tokens.empty() || words.contains("exports") || words.contains("export") ? Start::No
                                                                                   : Start::Perhaps;
}

std::vector<Reference> references_among(const std::vector<Token>& tokens, const std::string& ending) {
    std::vector<Reference> references;
    for (std::size_t at = 0; at + 1 < tokens.size(); ++at) {
        const std::string next(tokens[at + 1].text);
        if (tokens[at].text == "mod" && ending == ".rs") {
            references.push_back({next + ending});
            references.push_back({next + "/mod" + ending});
        }
        if (tokens[at + 1].kind != Token::Kind::Literal || next.size() < 3) continue;
        const bool is_relative = next.size() > 3 && next[1] == '.';
        if (!is_relative && tokens[at].text != "require_relative") continue;
        const std::string path = next.substr(1, next.size() - 2);
        for (const auto& spelling : {path, path + ending, path + "/index" + ending})
            references.push_back({spelling});
    }
    return references;
}

}  // namespace

std::set<std::string> words_anywhere(std::string_view text) {
    std::string spaced(text);
    std::ranges::replace_if(spaced, std::not_fn(is_word_byte), ' ');
    const auto words = split_words(spaced);
    return {words.begin(), words.end()};
}

Outline outline_of_other(std::string_view text, const std::string& ending, bool is_script) {
    const std::string kind = lowercase(ending);
    const std::vector<Token> tokens = tokenize(text, Syntax::Other);
    Outline outline{.references = references_among(tokens, kind),
                    .words = words_anywhere(is_pascal(kind) ? lowercase(text) : text)};
    outline.start =
        is_script ? start_of_script(outline.words, tokens, kind) : start_of_compiled(text, tokens, kind);
    return outline;
}

}  // namespace judge
