#include "programs/languages/c_outline.hpp"

#include <algorithm>
#include <span>

#include "base/text.hpp"
#include "programs/languages/tokens.hpp"

namespace judge {
namespace {

using Tokens = std::span<const Token>;

/// The position after the bracket that closes the one at `open`.
std::size_t after_closing(Tokens tokens, std::size_t open, std::string_view closer) {
    int depth = 0;
    for (std::size_t at = open; at < tokens.size(); ++at) {
        if (tokens[at].text == tokens[open].text) ++depth;
        if (tokens[at].text == closer && --depth == 0) return at + 1;
    }
    return tokens.size();
}

bool defines_main_at(Tokens tokens, std::size_t at) {
    constexpr std::size_t longest_heading = 64;
    const Tokens heading = tokens.subspan(at, std::min(longest_heading, tokens.size() - at));
    if (heading.size() < 4 || heading[0].text != "main" || heading[1].text != "(") return false;
    if (at > 0 && is_one_of(tokens[at - 1].text, ". -> ::")) return false;
    const std::size_t body = after_closing(heading, 1, ")");
    return body < heading.size() &&
           (heading[body].kind == Token::Kind::Word || is_one_of(heading[body].text, "{ -> #"));
}

std::vector<Reference> includes_in(std::string_view text, Tokens tokens) {
    constexpr std::size_t longest_path = 300;
    std::vector<Reference> includes;
    for (std::size_t at = 2; at < tokens.size(); ++at) {
        if (tokens[at - 2].text != "#" || tokens[at - 1].text != "include") continue;
        // The tokenizer would take the backslash of a Windows path for an escape.
        const auto rest =
            text.substr(static_cast<std::size_t>(tokens[at].text.data() - text.data()), longest_path);
        if (rest[0] != '"' && rest[0] != '<') continue;
        includes.push_back(
            {std::string(rest.substr(1, rest.find_first_of("\">\n", 1) - 1)),
             rest[0] == '"' ? Reference::Search::Anywhere : Reference::Search::IncludeFolders});
    }
    return includes;
}

bool has_word(Tokens tokens, std::string_view word) {
    return std::ranges::find(tokens, word, &Token::text) != tokens.end();
}

/// The function's qualified name and the types of its parameters.
std::string signature_of(Tokens heading, std::size_t name, std::size_t open) {
    std::size_t first = name;
    if (first > 0 && heading[first - 1].text == "~") --first;
    while (first >= 2 && heading[first - 1].text == "::") first -= 2;
    std::string signature;
    for (std::size_t at = first; at < heading.size() && heading[at].text != ":"; ++at) {
        const bool names_parameter = at > open + 1 && at + 1 < heading.size() &&
                                     heading[at - 1].text != "," && heading[at].kind == Token::Kind::Word &&
                                     is_one_of(heading[at + 1].text, ", ) [ =");
        if (!names_parameter) signature += heading[at].text;
    }
    return signature;
}

/// Collects what a file defines outside classes and functions, for other files to link with.
class DefinitionReader {
public:
    std::vector<Definition> read(Tokens code) {
        for (std::size_t at = 0; at < code.size(); ++at) {
            const std::string_view text = code[at].text;
            if (text == "{" && opens_namespace()) {
                namespaces_.emplace_back(statement_.back().text);
                statement_.clear();
            } else if (text == "{") {
                if (take_function()) statement_.clear();
                at = after_closing(code, at, "}") - 1;
            } else if (text == ";" || text == "}") {
                take_variables();
                statement_.clear();
                if (text == "}" && !namespaces_.empty()) namespaces_.pop_back();
            } else {
                statement_.push_back(code[at]);
            }
        }
        return found_;
    }

    /// The functions that no other file can supply.
    std::vector<std::string> private_names;

private:
    [[nodiscard]] bool opens_namespace() const {
        const bool is_linkage = statement_.size() == 2 && statement_[0].text == "extern";
        return namespaces_.size() < 100 && (is_linkage || has_word(statement_, "namespace"));
    }

    [[nodiscard]] bool is_private() const {
        const bool is_anonymous = std::ranges::count(namespaces_, "namespace") > 0;
        return is_anonymous || has_word(statement_, "static") || has_word(statement_, "inline");
    }

    /// Returns whether the statement so far is the heading of a function.
    bool take_function() {
        const auto position_of = [&](std::string_view text) {
            return static_cast<std::size_t>(std::ranges::find(statement_, text, &Token::text) -
                                            statement_.begin());
        };
        const std::size_t open = position_of("(");
        const std::size_t keyword = position_of("operator");
        if (open == 0 || open == statement_.size() || position_of("=") < std::min(open, keyword)) {
            // Without this, a statement of many brace groups would be searched again for each.
            if (statement_.size() > 200) statement_.clear();
            return false;
        }
        const std::size_t name = std::min(keyword, open - 1);
        if (is_private()) private_names.emplace_back(statement_[name].text);
        if (is_private() || statement_[name].text == "main") return true;
        const bool may_repeat = has_word(statement_, "template") || has_word(statement_, "constexpr");
        const std::string signature = join(namespaces_, "::") + "::" + signature_of(statement_, name, open);
        found_.push_back({std::string(statement_[name].text), may_repeat ? "" : signature});
        return true;
    }

    void take_variables() {
        if (statement_.empty() || is_private() ||
            is_one_of(statement_[0].text, "extern typedef using template"))
            return;
        for (std::size_t at = 1; at < statement_.size() && statement_[at].text != "("; ++at) {
            const bool ends_name = at + 1 == statement_.size() || is_one_of(statement_[at + 1].text, "= [ ,");
            if (ends_name && statement_[at].kind == Token::Kind::Word &&
                !is_one_of(statement_[at - 1].text, "struct class enum union = <"))
                found_.push_back({std::string(statement_[at].text)});
        }
    }

    std::vector<Token> statement_;
    std::vector<std::string> namespaces_;
    std::vector<Definition> found_;
};

}  // namespace

Outline outline_c(std::string_view text) {
    std::vector<Token> tokens = tokenize(text);
    Outline outline{.references = includes_in(text, tokens)};
    for (std::size_t at = 0; at < tokens.size(); ++at) {
        if (tokens[at].kind == Token::Kind::Word) outline.words.emplace(tokens[at].text);
        if (defines_main_at(tokens, at)) outline.start = Start::Yes;
    }
    std::erase_if(tokens, [](const Token& token) { return token.in_directive; });
    DefinitionReader reader;
    outline.definitions = reader.read(tokens);
    for (const auto& name : reader.private_names) outline.words.erase(name);
    return outline;
}

std::string with_main_renamed(std::string text) {
    const std::vector<Token> tokens = tokenize(text);
    for (std::size_t at = 0; at < tokens.size(); ++at) {
        if (defines_main_at(tokens, at))
            text[static_cast<std::size_t>(tokens[at].text.data() - text.data()) + 3] = '_';
    }
    return text;
}

}  // namespace judge
