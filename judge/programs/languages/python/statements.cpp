#include <algorithm>

#include "base/text.hpp"
#include "programs/languages/python/python.hpp"

namespace judge {
namespace {

Statement::Kind kind_of_python_statement(std::string_view word) {
    using enum Statement::Kind;
    if (is_one_of(word, "if elif")) return If;
    if (is_one_of(word, "for while")) return Loop;
    if (is_one_of(word, "class try except finally with async")) return Block;
    if (is_one_of(word, "return raise")) return Return;
    if (is_one_of(word, "break continue pass")) return Jump;
    if (is_one_of(word, "import from global nonlocal @")) return Declaration;
    if (word == "else") return Else;
    return word == "def" ? Function : Simple;
}

/// A line goes on inside brackets, and after a backslash.
std::size_t end_of_logical_line(const Structure& code, std::size_t first) {
    for (std::size_t at = code.after(first); at < code.tokens.size(); at = code.after(at)) {
        const std::size_t gap_start = code.end_offset(at - 1);
        const std::string_view gap = code.text.substr(gap_start, code.offset(at) - gap_start);
        if (contains(gap, "\n") && !trim(gap).starts_with('\\')) return at;
    }
    return code.tokens.size();
}

void add_logical_line(Structure& code, TokenRange line, std::optional<std::size_t> parent) {
    using enum Statement::Kind;
    Statement statement{.kind = kind_of_python_statement(code.word(line.first)),
                        .whole = line,
                        .head = line,
                        .parent = parent};
    const bool opens_body = statement.kind == If || statement.kind == Else || statement.kind == Loop ||
                            statement.kind == Function || statement.kind == Block;
    const std::size_t colon = code.find(line, ":");
    if (opens_body) statement.head.end = std::min(colon + 1, line.end);
    if (statement.kind == If || statement.kind == Loop)
        statement.condition = {(code.word(line.first) == "for" ? code.find(line, "in") : line.first) + 1,
                               colon};
    code.statements.push_back(statement);
    const TokenRange rest{statement.head.end, line.end};
    if (rest.empty()) return;
    code.statements.push_back({.kind = kind_of_python_statement(code.word(rest.first)),
                               .whole = rest,
                               .head = rest,
                               .parent = code.statements.size() - 1,
                               .is_in_block = false});
}

void add_python_variable(Structure& code, std::size_t at, const Statement* function, bool is_parameter) {
    const TokenRange scope = function != nullptr ? function->whole : TokenRange{0, code.tokens.size()};
    const Variable* known = code.variable_at(at);
    if (!code.is_name(at) || code.word(at - 1) == "." ||
        (known != nullptr && known->scope.first == scope.first && known->is_local == (function != nullptr)))
        return;
    code.variables.push_back({.name = code.word(at),
                              .scope = scope,
                              .end_of_name = at + 1,
                              .is_parameter = is_parameter,
                              .is_local = function != nullptr});
}

void add_python_variables(Structure& code, const Statement& statement) {
    const TokenRange head = statement.head;
    if (statement.kind == Statement::Kind::Function) {
        for (const TokenRange part : code.split({head.first + 3, code.after(head.first + 2) - 1}, ","))
            add_python_variable(code, part.first, &statement, true);
        return;
    }
    const Statement* function = code.enclosing(statement, Statement::Kind::Function);
    const std::size_t equals = code.find(head, "=");
    bool is_target = equals < head.end;
    for (std::size_t at = head.first; at < head.end; ++at) {
        if (is_one_of(code.word(at), "for lambda")) {
            is_target = true;
        } else if (is_one_of(code.word(at), "in : = [ .")) {
            is_target = false;
        } else if (is_target && !is_one_of(code.word(at + 1), "[ . (")) {
            add_python_variable(code, at, function, false);
        }
    }
}

}  // namespace

std::string_view indentation_of(const Structure& structure, std::size_t token) {
    const std::string_view line =
        structure.text.substr(structure.text.rfind('\n', structure.offset(token)) + 1);
    return line.substr(0, line.find_first_not_of(" \t"));
}

void read_python_statements(Structure& structure) {
    std::vector<std::size_t> open;
    for (std::size_t first = 0; first < structure.tokens.size();) {
        const TokenRange line{first, end_of_logical_line(structure, first)};
        const std::size_t depth = indentation_of(structure, first).size();
        while (!open.empty() &&
               indentation_of(structure, structure.statements[open.back()].whole.first).size() >= depth)
            open.pop_back();
        for (const std::size_t outer : open) structure.statements[outer].whole.end = line.end;
        const std::optional<std::size_t> parent = open.empty() ? std::nullopt : std::optional(open.back());
        if (structure.word(line.end - 1) == ":" && open.size() < deepest_statement)
            open.push_back(structure.statements.size());
        add_logical_line(structure, line, parent);
        first = line.end;
    }
    for (const Statement& statement : structure.statements) add_python_variables(structure, statement);
}

}  // namespace judge
