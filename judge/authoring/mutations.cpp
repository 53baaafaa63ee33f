#include "authoring/mutations.hpp"

#include <algorithm>
#include <map>

#include "base/text.hpp"
#include "programs/languages/tokens.hpp"

namespace judge {
namespace {

using Tokens = std::vector<Token>;

std::vector<std::string> replacements_for(const Token& token) {
    if (token.kind == Token::Kind::Number) {
        const auto value = parse_integer(token.text);
        if (!value || *value == INT64_MAX || std::to_string(*value) != token.text) return {};
        return *value == 0 ? std::vector<std::string>{"1"}
                           : std::vector{std::to_string(*value - 1), std::to_string(*value + 1)};
    }
    static const std::map<std::string_view, std::vector<std::string>> swaps{{"<", {"<=", ">"}},
                                                                            {"<=", {"<"}},
                                                                            {">", {">=", "<"}},
                                                                            {">=", {">"}},
                                                                            {"==", {"!="}},
                                                                            {"!=", {"=="}},
                                                                            {"+", {"-"}},
                                                                            {"-", {"+"}},
                                                                            {"*", {"+"}},
                                                                            {"/", {"*"}},
                                                                            {"%", {"/"}},
                                                                            {"+=", {"-=", "="}},
                                                                            {"-=", {"+="}},
                                                                            {"++", {"--"}},
                                                                            {"--", {"++"}},
                                                                            {"&&", {"||"}},
                                                                            {"||", {"&&"}},
                                                                            {"!", {" "}},
                                                                            {"true", {"false"}},
                                                                            {"false", {"true"}},
                                                                            {"min", {"max"}},
                                                                            {"max", {"min"}},
                                                                            {"break", {"continue"}},
                                                                            {"continue", {"break"}}};
    const auto found = swaps.find(token.text);
    return found == swaps.end() ? std::vector<std::string>{} : found->second;
}

/// Marks the brackets of the usual templates, whose mutants would only cost a failed build each.
std::vector<bool> template_brackets(const Tokens& tokens) {
    std::vector<bool> marks(tokens.size());
    int depth = 0;
    for (std::size_t at = 1; at < tokens.size(); ++at) {
        const std::string_view text = tokens[at].text;
        const bool opens =
            text == "<" &&
            is_one_of(tokens[at - 1].text,
                      "vector array pair tuple map set queue deque stack optional greater "
                      "priority_queue unordered_map unordered_set static_cast numeric_limits template");
        marks[at] = opens || (depth > 0 && text == ">");
        if (opens) ++depth;
        if (text == ">" || text == ">>") depth = std::max(0, depth - static_cast<int>(text.size()));
        if (text == ";") depth = 0;
    }
    return marks;
}

/// The position of the semicolon that ends an assignment, call or jump starting at `first`, or 0.
std::size_t statement_end(const Tokens& tokens, std::size_t first) {
    const std::string_view word = tokens[first].text;
    const std::string_view next = first + 1 < tokens.size() ? tokens[first + 1].text : "";
    const bool is_simple = is_one_of(word, "++ -- break continue") ||
                           (tokens[first].kind == Token::Kind::Word &&
                            is_one_of(next, "= += -= *= /= %= |= &= ^= ++ -- ( [ . ->") &&
                            !is_one_of(word, "if for while switch return auto catch"));
    int depth = 0;
    for (std::size_t at = first;
         is_simple && at < tokens.size() && depth >= 0 && tokens[at].line == tokens[first].line; ++at) {
        if (tokens[at].text == "(" || tokens[at].text == "{") ++depth;
        if (tokens[at].text == ")" || tokens[at].text == "}") --depth;
        if (tokens[at].text == ";") return depth == 0 ? at : 0;
    }
    return 0;
}

}  // namespace

std::string Mutation::description() const {
    return trim(replacement).empty() ? "dropped `" + original + "`"
                                     : "`" + original + "` to `" + replacement + "`";
}

std::vector<Mutation> mutations_of(std::string_view source) {
    Tokens tokens = tokenize(source);
    std::erase_if(tokens, [](const Token& token) { return token.in_directive; });
    const auto offset_of = [&](std::size_t at) {
        return static_cast<std::size_t>(tokens[at].text.data() - source.data());
    };
    const auto is_template = template_brackets(tokens);
    std::vector<Mutation> mutations;
    for (std::size_t at = 1; at < tokens.size(); ++at) {
        if (is_template[at]) continue;
        for (auto& replacement : replacements_for(tokens[at])) {
            mutations.push_back(
                {offset_of(at), std::string(tokens[at].text), std::move(replacement), tokens[at].line});
        }
        if (!is_one_of(tokens[at - 1].text, "; { } ) else")) continue;
        if (const std::size_t end = statement_end(tokens, at)) {
            mutations.push_back({offset_of(at),
                                 std::string(source.substr(offset_of(at), offset_of(end) - offset_of(at))),
                                 "", tokens[at].line});
        }
    }
    return mutations;
}

}  // namespace judge
