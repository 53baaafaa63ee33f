#include <algorithm>

#include "base/text.hpp"
#include "programs/languages/c/c.hpp"

namespace judge {
namespace {

class CStatementReader {
public:
    explicit CStatementReader(Structure& structure) : code_(structure) {}

    /// What stands outside functions: in a file, a class or a namespace.
    void read_members(TokenRange range, int depth) {
        for (std::size_t first = range.first; first < range.end && depth < deepest_statement;) {
            if (code_.word(first + 1) == ":") first += 2;
            const std::size_t stop = code_.find({first, range.end}, "; { =");
            std::size_t end = code_.after(stop);
            if (code_.word(stop) != "{") {
                end = code_.find({stop, range.end}, ";") + 1;
                declare({first, end - 1}, {.scope = range});
            } else if (const std::size_t open = code_.find({first, stop}, "("); open < stop) {
                read_function({first, end}, open, stop);
            } else {
                read_members({stop + 1, end - 1}, depth + 1);
            }
            first = end;
        }
    }

private:
    using Kind = Statement::Kind;

    struct Place {
        std::size_t parent = 0;
        std::size_t end_of_block = 0;
        int depth = 0;
        bool is_in_block = true;
    };

    std::size_t add(const Statement& statement) {
        code_.statements.push_back(statement);
        return code_.statements.size() - 1;
    }

    void read_function(TokenRange whole, std::size_t open, std::size_t brace) {
        for (const TokenRange part : code_.split({open + 1, code_.after(open) - 1}, ","))
            declare(part, {.scope = whole, .is_parameter = true, .is_local = true});
        read_block(brace, add({.kind = Kind::Function, .whole = whole, .head = {whole.first, brace}}), 0);
    }

    void read_block(std::size_t brace, std::size_t parent, int depth) {
        const Place place{parent, code_.after(brace) - 1, depth + 1};
        for (std::size_t at = brace + 1; at < place.end_of_block && depth < deepest_statement;)
            at = read_statement(at, place);
    }

    /// Adds the statement and what its body holds. Returns its end.
    std::size_t read_with_body(Statement statement, const Place& place) {
        const std::size_t body = statement.head.end;
        statement.parent = place.parent;
        statement.is_in_block = place.is_in_block;
        const std::size_t index = add(statement);
        std::size_t end = code_.after(body);
        if (code_.word(body) == "{") {
            read_block(body, index, place.depth);
        } else if (body < place.end_of_block && place.depth < deepest_statement) {
            end = read_statement(body, {index, place.end_of_block, place.depth + 1, false});
        }
        code_.statements[index].whole = {statement.head.first, std::min(end, place.end_of_block)};
        return end;
    }

    std::size_t read_for(std::size_t first, const Place& place) {
        Statement loop{.kind = Kind::Loop, .head = {first, code_.after(first + 1)}};
        const auto parts = code_.split({first + 2, loop.head.end - 1}, ";");
        if (parts.empty()) return first + 1;
        const std::size_t first_variable = code_.variables.size();
        const bool declares =
            declare({parts[0].first, parts.size() == 1 ? code_.find(parts[0], ":") : parts[0].end},
                    {.scope = {first, place.end_of_block}, .is_local = true});
        const std::size_t end_of_variables = code_.variables.size();
        if (parts.size() == 3) {
            if (!declares) loop.start = parts[0];
            loop.condition = parts[1];
            loop.step = parts[2];
        }
        const std::size_t end = read_with_body(loop, place);
        for (std::size_t index = first_variable; index < end_of_variables; ++index)
            code_.variables[index].scope.end = end;
        return end;
    }

    std::size_t read_if(std::size_t first, const Place& place) {
        const std::size_t body = code_.after(first + 1);
        const std::size_t end = read_with_body(
            {.kind = Kind::If, .head = {first, body}, .condition = {first + 2, body - 1}}, place);
        if (code_.word(end) != "else") return end;
        return read_with_body({.kind = Kind::Else, .head = {end, end + 1}},
                              {place.parent, place.end_of_block, place.depth, false});
    }

    std::size_t read_do(std::size_t first, const Place& place) {
        const std::size_t index = code_.statements.size();
        const std::size_t keyword = read_with_body({.kind = Kind::Loop, .head = {first, first + 1}}, place);
        if (code_.word(keyword) != "while") return keyword;
        const std::size_t semicolon = code_.after(keyword + 1);
        code_.statements[index].condition = {keyword + 2, semicolon - 1};
        code_.statements[index].whole.end = semicolon + 1;
        return semicolon + 1;
    }

    std::size_t read_statement(std::size_t first, const Place& place) {
        const std::string_view word = code_.word(first);
        const bool has_brackets = code_.word(first + 1) == "(";
        const std::size_t body = has_brackets ? code_.after(first + 1) : first + 1;
        if (word == "{") return read_with_body({.kind = Kind::Block, .head = {first, first}}, place);
        if (word == "if" && has_brackets) return read_if(first, place);
        if (word == "for" && has_brackets) return read_for(first, place);
        if (word == "do") return read_do(first, place);
        if (word == "while" && has_brackets)
            return read_with_body(
                {.kind = Kind::Loop, .head = {first, body}, .condition = {first + 2, body - 1}}, place);
        if (word == "case" || (code_.is_name(first) && code_.word(first + 1) == ":"))
            return code_.find({first, place.end_of_block}, ": ->") + 1;
        // This covers switch, try and catch, and a macro that stands for the head of a loop.
        if (code_.is_name(first) && code_.word(body) == "{" && word != "return")
            return read_with_body({.kind = Kind::Block, .head = {first, body}}, place);

        const std::size_t semicolon = code_.find({first, place.end_of_block}, ";");
        if (semicolon == place.end_of_block) return semicolon;
        Kind kind = Kind::Simple;
        if (is_one_of(word, "return throw")) {
            kind = Kind::Return;
        } else if (is_one_of(word, "break continue goto")) {
            kind = Kind::Jump;
        } else if (declare({first, semicolon}, {.scope = {first, place.end_of_block}, .is_local = true}) ||
                   is_one_of(word, "typedef using struct class enum auto")) {
            kind = Kind::Declaration;
        }
        const TokenRange whole{first, semicolon + 1};
        add({.kind = kind,
             .whole = whole,
             .head = whole,
             .parent = place.parent,
             .is_in_block = place.is_in_block});
        return whole.end;
    }

    [[nodiscard]] std::size_t after_angle_brackets(TokenRange range) const {
        std::size_t at = range.first;
        for (int depth = 0; at < range.end && (at == range.first || depth > 0); ++at) {
            if (code_.word(at) == "<") ++depth;
            if (is_one_of(code_.word(at), "> >>")) depth -= static_cast<int>(code_.word(at).size());
        }
        return at;
    }

    /// Empty unless the range starts with something that could be a type.
    [[nodiscard]] TokenRange type_in(TokenRange range) const {
        while (is_one_of(code_.word(range.first),
                         "const static final public private struct constexpr register volatile"))
            ++range.first;
        std::size_t at = range.first;
        while (is_one_of(code_.word(at), "unsigned signed short long int char float double")) ++at;
        if (at > range.first) return {range.first, at};
        if (!code_.is_name(at) || is_one_of(code_.word(at), "delete new else typedef using assert"))
            return {};
        for (++at; is_one_of(code_.word(at), ":: .") && code_.is_name(at + 1);) at += 2;
        return {range.first, code_.word(at) == "<" ? after_angle_brackets({at, range.end}) : at};
    }

    /// Adds the variables that the range declares, if it does. `common` has what they all share.
    bool declare(TokenRange range, const Variable& common) {
        const TokenRange type = type_in(range);
        if (type.empty()) return false;
        int array_levels = 0;
        std::size_t names = type.end;
        for (; code_.word(names) == "[" && code_.word(names + 1) == "]"; names += 2) ++array_levels;
        bool found = false;
        for (const TokenRange part : code_.split({names, range.end}, ",")) {
            Variable variable = common;
            variable.type = code_.text_of(type);
            variable.indirections = array_levels;
            if (!read_declarator(part, variable)) return found;
            code_.variables.push_back(variable);
            found = true;
        }
        return found;
    }

    bool read_declarator(TokenRange part, Variable& variable) const {
        std::size_t at = part.first;
        for (; is_one_of(code_.word(at), "* &"); ++at) variable.indirections += code_.word(at) == "*" ? 1 : 0;
        if (at >= part.end || !code_.is_name(at)) return false;
        variable.name = code_.word(at);
        variable.scope.first = at;
        for (++at; at < part.end && code_.word(at) == "["; at = code_.after(at)) ++variable.indirections;
        variable.end_of_name = at;
        if (at < part.end && code_.word(at) == "=") variable.initial_value = {at + 1, part.end};
        return at >= part.end || is_one_of(code_.word(at), variable.is_local ? "= ( {" : "= {");
    }

    Structure& code_;
};

}  // namespace

void read_c_statements(Structure& structure) {
    CStatementReader(structure).read_members({0, structure.tokens.size()}, 0);
}

}  // namespace judge
