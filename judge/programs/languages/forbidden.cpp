#include "programs/languages/forbidden.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace judge {
namespace {

/// As in Haskell's "sort :: [a] -> [a]".
bool starts_a_signature(const std::vector<Token>& tokens, std::size_t at) {
    return tokens[at + 1].text == "::" && (at == 0 || tokens[at - 1].line < tokens[at].line);
}

bool defines(const std::vector<Token>& tokens, const std::string& name, const Notation& notation) {
    for (std::size_t at = 0; at + 1 < tokens.size(); ++at) {
        if (tokens[at].text != name) continue;
        if (notation.has(Notation::Feature::Signatures) && starts_a_signature(tokens, at)) return true;
        if (at > 0 && is_among(tokens[at - 1].text, notation.defining_words)) return true;
        if (at == 0 || tokens[at + 1].text != "(") continue;
        if (!is_one_of(tokens[at - 1].text, "void int long double float char bool boolean ] * > &")) continue;
        const auto end = std::find_if(tokens.begin() + static_cast<std::ptrdiff_t>(at), tokens.end(),
                                      [](const Token& token) { return is_one_of(token.text, "; { }"); });
        if (end != tokens.end() && end->text == "{" && is_one_of((end - 1)->text, ") const")) return true;
    }
    return false;
}

/// Whether this is a variable of the student's, as in "sort = []". A call or an alias is none.
bool is_own_variable(const std::vector<Token>& tokens, std::size_t at, bool is_assigned) {
    const bool is_called = at + 1 < tokens.size() && tokens[at + 1].text == "(";
    return is_assigned && !is_called && (at == 0 || tokens[at - 1].text != "=");
}

/// Whether the name belongs to an object or a module, and so is not the student's own of that spelling.
bool is_qualified(const std::vector<Token>& tokens, std::size_t at, const Notation& notation) {
    if (at < 2) return false;
    const std::string_view owner = tokens[at - 2].text;
    if (notation.has(Notation::Feature::OnlyModulesQualify))
        return tokens[at - 1].text == "." && owner[0] >= 'A' && owner[0] <= 'Z';
    return is_one_of(tokens[at - 1].text, ". ::") && !is_one_of(owner, "self this");
}

}  // namespace

std::optional<ForbiddenUse> find_forbidden_use(const std::string& text, const Notation& notation,
                                               const std::vector<std::string>& names) {
    const auto spelling = [&](const std::string& words) {
        return notation.has(Notation::Feature::AnyLetterCase) ? lowercase(words) : words;
    };
    const std::string code = spelling(text);
    const std::vector<Token> tokens = tokenize(code, notation, Lexing::AllThatMayBeCode);
    std::optional<ForbiddenUse> first;
    for (const auto& whole : names) {
        // Of std::sort or Arrays.sort, the last part is what a use has to have.
        const std::string name = spelling(whole.substr(whole.find_last_of(":.") + 1));
        const bool is_function = defines(tokens, name, notation);
        const auto assigns = [&](const Token& left, const Token& right) {
            return left.text == name && right.text == "=";
        };
        const bool is_assigned = std::ranges::adjacent_find(tokens, assigns) != tokens.end();
        for (std::size_t at = 0; at < tokens.size(); ++at) {
            if (tokens[at].text != name) continue;
            if (!is_qualified(tokens, at, notation) &&
                (is_function || is_own_variable(tokens, at, is_assigned)))
                continue;
            if (!first || tokens[at].line < first->line) first = {whole, tokens[at].line};
        }
    }
    return first;
}

}  // namespace judge
