#include "programs/languages/structure.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "programs/languages/c/c.hpp"
#include "programs/languages/python/python.hpp"

namespace judge {

Structure::Structure(std::string_view source_text, const Language& its_language)
    : text(source_text), language(its_language), tokens(language.tokens(text)) {
    std::erase_if(tokens, [](const Token& token) { return token.in_directive; });
    std::vector<std::size_t> open;
    for (std::size_t at = 0; at < tokens.size(); ++at) {
        ends_.push_back(at + 1);
        if (is_one_of(word(at), "( [ {")) open.push_back(at);
        if (!is_one_of(word(at), ") ] }") || open.empty()) continue;
        ends_[open.back()] = at + 1;
        open.pop_back();
    }
    language.syntax->read_statements(*this);
}

int Structure::line(std::size_t at) const {
    return tokens.empty() ? 1 : tokens[std::min(at, tokens.size() - 1)].line;
}

std::size_t Structure::offset(std::size_t at) const {
    return at < tokens.size() ? tokens[at].offset_in(text) : text.size();
}

std::string Structure::text_of(TokenRange range) const {
    if (range.empty()) return {};
    return std::string(text.substr(offset(range.first), end_offset(range.end - 1) - offset(range.first)));
}

std::size_t Structure::find(TokenRange range, std::string_view words) const {
    for (std::size_t at = range.first; at < range.end; at = after(at)) {
        if (is_one_of(word(at), words)) return at;
    }
    return range.end;
}

bool Structure::mentions(TokenRange range, std::string_view words) const {
    for (std::size_t at = range.first; at < range.end; ++at) {
        if (is_one_of(word(at), words)) return true;
    }
    return false;
}

std::vector<TokenRange> Structure::split(TokenRange range, std::string_view words) const {
    std::vector<TokenRange> parts;
    for (std::size_t first = range.first; first <= range.end;) {
        parts.push_back({first, find({first, range.end}, words)});
        first = parts.back().end + 1;
    }
    return parts;
}

const Variable* Structure::variable_at(std::size_t at) const {
    if (!is_name(at) || is_one_of(word(at - 1), ". ->")) return nullptr;
    const auto innermost = std::find_if(variables.rbegin(), variables.rend(), [&](const Variable& variable) {
        return variable.scope.holds(at) && variable.name == word(at);
    });
    return innermost == variables.rend() ? nullptr : &*innermost;
}

const Statement* Structure::enclosing(const Statement& statement, Statement::Kind kind) const {
    for (auto above = statement.parent; above; above = statements[*above].parent) {
        if (statements[*above].kind == kind) return &statements[*above];
    }
    return nullptr;
}

}  // namespace judge
