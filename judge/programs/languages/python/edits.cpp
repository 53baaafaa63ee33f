#include <algorithm>

#include "base/text.hpp"
#include "programs/languages/python/python.hpp"

namespace judge {
namespace {

constexpr std::string_view python_keywords =
    "and as assert break class continue def del elif else except finally for from global if import in is "
    "lambda not or "
    "pass raise return try while with yield";

class PythonExpressionEditor {
public:
    PythonExpressionEditor(const Structure& code, CandidateList& list) : code_(code), list_(list) {
        for (const Statement& statement : code.statements) {
            if (statement.kind == Statement::Kind::Function) functions_.emplace(code.name_of(statement));
        }
    }

    void edit(const Statement& statement) {
        const TokenRange head = statement.head;
        if (statement.kind == Statement::Kind::Function) {
            list_.vary_operands({head.first + 3, code_.after(head.first + 2) - 1}, ",", Mistake::Order,
                                rank::unlikely);
            return;
        }
        const bool is_comment =
            head.end == head.first + 1 && code_.tokens[head.first].kind == Token::Kind::Literal;
        if (statement.kind == Statement::Kind::Declaration || is_comment) return;
        for (std::size_t at = head.first; at < head.end; ++at) {
            edit_operator(at, head);
            if (starts_operand(at)) edit_operand(at, head);
        }
        if (code_.word(head.first) != "for") edit_condition(statement.condition);
        const std::size_t sign = code_.find(head, "= += return");
        if (!statement.has_body()) edit_value({sign + 1, head.end});
    }

private:
    [[nodiscard]] bool ends_operand(std::size_t at) const {
        if (at >= code_.tokens.size() || is_one_of(code_.word(at), python_keywords)) return false;
        return code_.tokens[at].kind != Token::Kind::Symbol || is_one_of(code_.word(at), ") ] }");
    }

    [[nodiscard]] bool starts_operand(std::size_t at) const {
        if (is_one_of(code_.word(at), "( [ {"))
            return !ends_operand(at - 1) || code_.line(at - 1) != code_.line(at);
        return code_.tokens[at].kind != Token::Kind::Symbol && !is_one_of(code_.word(at), python_keywords) &&
               code_.word(at - 1) != ".";
    }

    void edit_operator(std::size_t at, TokenRange head) {
        const std::string_view word = code_.word(at);
        list_.exchange_within(at, "< <=", Mistake::Comparison, rank::first);
        list_.exchange_within(at, "> >=", Mistake::Comparison, rank::first);
        list_.exchange_within(at, "< <= > >= == !=", Mistake::Comparison, rank::very_likely);
        list_.exchange_within(at, "and or", Mistake::Condition, rank::very_likely);
        for (const char* words : {"/ //", "+ -", "= += -="})
            list_.exchange_within(at, words, Mistake::Operator, rank::likely);
        list_.exchange_within(at, "+ - * // % **", Mistake::Operator, rank::possible);
        for (const char* words : {"min max", "True False", "break continue pass", "int float",
                                  "list tuple set sorted", "append extend remove pop", "index count"})
            list_.exchange_within(at, words, Mistake::Name, rank::likely);
        if (word == "not") list_.replace(at, "", Mistake::Condition, rank::likely);
        if (word == "in" && code_.word(at - 1) != "not")
            list_.replace(at, "not in", Mistake::Condition, rank::likely);
        if (word == "is") list_.replace(at, "==", Mistake::Comparison, rank::very_likely);
        if (word == "==")
            list_.replace(at, code_.word(head.end - 1) == ":" ? "in" : "=", Mistake::Operator, rank::likely);
        if (code_.word(at - 1) == "." && code_.word(at + 1) != "(")
            list_.replace(at, std::string(word) + "()", Mistake::Operator, rank::likely);
        if (is_one_of(word, "sort sorted") && code_.word(at + 1) == "(") {
            const std::size_t close = code_.after(at + 1) - 1;
            list_.replace(close, close == at + 2 ? "reverse=True)" : ", reverse=True)", Mistake::Order,
                          rank::likely);
        }
        if (!is_one_of(word, "( [")) return;
        const TokenRange inside{at + 1, code_.after(at) - 1};
        const std::string text = code_.text_of(inside);
        list_.replace({at, inside.end + 1}, word == "(" ? "[" + text + "]" : "(" + text + ")", Mistake::Type,
                      rank::likely);
        list_.vary_operands(inside, ",", Mistake::Value, rank::possible);
        if (word == "(" && code_.word(at - 1) == "range")
            list_.replace(inside, "1, " + text, Mistake::OffByOne, rank::possible);
    }

    void edit_name(std::size_t at, TokenRange head) {
        const std::string name(code_.word(at));
        const bool is_called = code_.word(at + 1) == "(";
        const bool is_unknown = code_.variable_at(at) == nullptr && !functions_.contains(name) &&
                                !is_one_of(name, "True False None");
        if (is_called) {
            for (const auto& function : functions_)
                list_.replace(at, function, Mistake::Name,
                              functions_.contains(name) ? rank::plausible : rank::rare);
            return;
        }
        std::size_t next_use = at + 1;
        while (next_use < code_.tokens.size() && code_.word(next_use) != name) ++next_use;
        for (const auto& other : python_names_at(code_, at)) {
            list_.replace(at, other, Mistake::Name, is_unknown ? rank::first : rank::likely);
            if (next_use < code_.tokens.size() && (is_unknown || head.holds(next_use)))
                list_.add(
                    {{list_.replacing({at, at + 1}, other), list_.replacing({next_use, next_use + 1}, other)},
                     Mistake::Name,
                     is_unknown ? rank::first : rank::unlikely});
        }
    }

    /// An operand is a name, a constant or a bracket, with the calls, indices and attributes that follow it.
    void edit_operand(std::size_t first, TokenRange head) {
        if (code_.is_name(first)) edit_name(first, head);
        if (code_.tokens[first].kind == Token::Kind::Number) list_.vary_number(first);
        std::size_t end = code_.after(first);
        std::size_t last_part = end;
        while (end < head.end && is_one_of(code_.word(end), "( [ .")) {
            last_part = end;
            end = code_.word(end) == "." ? end + 2 : code_.after(end);
        }
        const TokenRange operand{first, std::min(end, head.end)};
        if (is_one_of(code_.word(end), "= += -=") || is_one_of(code_.word(first - 1), "for lambda") ||
            first == head.first)
            return;
        const std::string text = code_.text_of(operand);
        if (last_part < end)
            list_.replace(operand, code_.text_of({first, last_part}), Mistake::Value, rank::plausible);
        if (last_part < end && code_.word(last_part) == "(")
            list_.replace(operand, code_.text_of({last_part + 1, end - 1}), Mistake::Value, rank::plausible);
        for (const auto& value : python_values_at(code_, first))
            list_.replace(operand, value, Mistake::Value, rank::unlikely);
        if (code_.tokens[first].kind == Token::Kind::Number) return;
        for (const char* step : {" + 1", " - 1"})
            list_.replace(operand, text + step, Mistake::OffByOne, rank::likely);
        for (const char* shape : {"[@]", "(@,)", "list(@)", "tuple(@)", "int(@)", "str(@)"})
            list_.replace(operand, replace_all(shape, "@", text), Mistake::Type, rank::plausible);
        for (const char* shape :
             {"@[0]", "@[1]", "@[:]", "@[::-1]", "len(@)", "range(@)", "range(len(@))", "abs(@)"})
            list_.replace(operand, replace_all(shape, "@", text), Mistake::Value, rank::possible);
        if (last_part < end) return;
        for (const auto& name : python_names_at(code_, first)) {
            for (const auto& value :
                 {text + "[" + name + "]", name + "[" + text + "]", text + "[:" + name + "]"})
                list_.replace(operand, value, Mistake::Value, rank::rare);
        }
    }

    void edit_condition(TokenRange range) {
        if (range.empty()) return;
        const std::string text = code_.text_of(range);
        list_.vary_operands(range, "and or", Mistake::Condition, rank::plausible);
        list_.replace(range, "not (" + text + ")", Mistake::Condition, rank::possible);
        for (const auto& name : python_names_at(code_, range.first)) {
            for (const TokenRange part : code_.split(range, "and or")) {
                if (code_.mentions(part, name))
                    list_.replace(part, "len(" + name + ") == 0", Mistake::Condition, rank::plausible);
            }
            list_.replace(range, "not " + name + " or " + text, Mistake::MissingCase, rank::unlikely);
            list_.replace(range, name + " and (" + text + ")", Mistake::MissingCase, rank::unlikely);
        }
    }

    void edit_value(TokenRange range) {
        if (range.empty()) return;
        list_.vary_operands(range, "+ -", Mistake::Value, rank::possible);
        for (const auto& value : python_values_at(code_, range.first))
            list_.replace(range, value, Mistake::Value, rank::unlikely);
        if (code_.word(range.first + 1) != "." ||
            !is_one_of(code_.word(range.first + 2), "sort reverse append extend remove insert"))
            return;
        // These methods change the list, and give None.
        const std::string text = code_.text_of(range);
        const std::string subject(code_.word(range.first));
        const bool is_returned = code_.word(range.first - 1) == "return";
        list_.replace(
            {range.first - (is_returned ? 1 : 2), range.end},
            text + "; " + code_.text_of({range.first - (is_returned ? 1 : 2), range.first}) + " " + subject,
            Mistake::Value, rank::first);
    }

    const Structure& code_;
    CandidateList& list_;
    std::set<std::string> functions_;
};

class PythonStatementEditor {
public:
    PythonStatementEditor(const Structure& code, CandidateList& list) : code_(code), list_(list) {}

    void edit(const Statement& statement) {
        const std::size_t first = statement.whole.first;
        list_.exchange_within(first, "if elif", Mistake::Condition, rank::plausible);
        list_.exchange_within(first, "if while", Mistake::Condition, rank::possible);
        if (statement.kind == Kind::Simple) edit_call(statement);
        if (statement.kind == Kind::Function) guard_parameters(statement);
        if (!statement.is_in_block || statement.kind == Kind::Declaration) return;
        if (statement.has_body()) insert_at_end_of(statement);
        if (statement.kind == Kind::Function) return;
        const bool is_branch = is_one_of(code_.word(first), "else elif");
        list_.replace(statement.whole, is_branch ? "" : "pass", Mistake::ExtraStatement,
                      statement.has_body() ? rank::unlikely : rank::plausible);
        if (code_.word(first) == "elif")
            list_.replace(statement.head, "else:", Mistake::Condition, rank::possible);
        indent_otherwise(statement);
    }

private:
    using Kind = Statement::Kind;

    [[nodiscard]] std::string indentation(std::size_t token) const {
        return std::string(indentation_of(code_, token));
    }

    void edit_call(const Statement& statement) {
        const TokenRange whole = statement.whole;
        const std::string text = code_.text_of(whole);
        if (code_.find(whole, "= += -=") < whole.end || !code_.is_name(whole.first)) return;
        if (code_.word(whole.first) == "print")
            list_.replace(whole.first, "return ", Mistake::MissingReturn, rank::very_likely);
        list_.replace(whole, "return " + text, Mistake::MissingReturn, rank::plausible);
        for (const auto& name : python_names_at(code_, whole.first)) {
            if (code_.mentions(whole, name))
                list_.replace(whole, name + " = " + text, Mistake::MissingStatement, rank::plausible);
        }
    }

    void guard_parameters(const Statement& function) {
        std::size_t body = function.head.end;
        if (!function.has_body() || code_.line(body) == code_.line(body - 1)) return;
        if (code_.tokens[body].kind == Token::Kind::Literal && body + 1 < function.whole.end) ++body;
        for (const Variable& variable : code_.variables) {
            if (!variable.is_parameter || variable.scope.first != function.whole.first) continue;
            const std::string name(variable.name);
            for (const auto& test : {"not " + name, name + " == 1"}) {
                for (const std::string value : {"0", "[]", "False", "True", "1", "None"})
                    list_.add({{list_.inserting_before(
                                   body, "if " + test + ": return " + value + "\n" + indentation(body))},
                               Mistake::MissingCase,
                               rank::plausible});
            }
            list_.add({{list_.inserting_before(body, name + " = list(" + name + ")\n" + indentation(body))},
                       Mistake::Type,
                       rank::possible});
        }
    }

    void append(std::size_t last, const std::string& line, Mistake mistake, double cost) {
        list_.add({{{code_.end_offset(last), 0, "\n" + line, code_.line(last)}}, mistake, cost});
    }

    void insert_at_end_of(const Statement& block) {
        const std::size_t last = block.whole.end - 1;
        const std::string inside = indentation(block.head.end);
        const bool is_function = block.kind == Kind::Function;
        const bool is_in_loop = block.kind == Kind::Loop || code_.enclosing(block, Kind::Loop) != nullptr;
        if (is_in_loop) append(last, inside + "break", Mistake::MissingStatement, rank::possible);
        for (const auto& value : python_values_at(code_, last)) {
            append(last, inside + "return " + value, Mistake::MissingReturn,
                   is_function ? rank::likely : rank::unlikely);
            if (block.kind == Kind::If)
                append(last, indentation(block.whole.first) + "else: return " + value, Mistake::MissingCase,
                       rank::rare);
        }
        for (const auto& name : python_names_at(code_, last)) {
            if (is_in_loop) append(last, inside + name + " += 1", Mistake::MissingStatement, rank::possible);
            if (is_in_loop) append(last, inside + name + " -= 1", Mistake::MissingStatement, rank::rare);
            if (block.kind != Kind::Loop) continue;
            for (const char* value : {" = 0\n", " = []\n"}) {
                for (const std::size_t at : {block.whole.first, block.head.end})
                    list_.add({{list_.inserting_before(at, name + value + indentation(at))},
                               Mistake::InitialValue,
                               rank::unlikely});
            }
        }
    }

    /// Moves the statement, with its body, to another depth.
    void indent(TokenRange range, TokenRange replaced, const std::string& wanted, double cost) {
        const std::string own = indentation(replaced.first);
        Edit edit = list_.replacing(
            replaced,
            wanted + replace_all(code_.text_of(range), "\n" + indentation(range.first), "\n" + wanted));
        edit.offset -= own.size();
        edit.length += own.size();
        list_.add({{edit}, Mistake::Placement, cost});
    }

    void indent_otherwise(const Statement& statement) {
        for (const Statement& other : code_.statements) {
            if (!other.has_body()) continue;
            if (other.whole.end == statement.whole.first && other.kind != Kind::Function)
                indent(statement.whole, statement.whole, indentation(other.head.end), rank::plausible);
            const bool ends_it =
                other.whole.end == statement.whole.end && other.whole.first < statement.whole.first;
            if (!ends_it || other.kind == Kind::Function) continue;
            indent(statement.whole, statement.whole, indentation(other.whole.first), rank::very_likely);
            // What an "else" inside a loop does often belongs after the loop.
            if (statement.kind == Kind::Else)
                indent({statement.head.end, statement.whole.end}, statement.whole,
                       indentation(other.whole.first), rank::likely);
        }
    }

    const Structure& code_;
    CandidateList& list_;
};

}  // namespace

std::vector<std::string> python_names_at(const Structure& code, std::size_t token) {
    constexpr std::size_t most = 24;
    std::vector<std::string> names;
    for (auto variable = code.variables.rbegin(); variable != code.variables.rend() && names.size() < most;
         ++variable) {
        if (variable->scope.holds(token)) names.emplace_back(variable->name);
    }
    std::ranges::reverse(names);
    return names;
}

std::vector<std::string> python_values_at(const Structure& code, std::size_t token) {
    std::vector<std::string> values = python_names_at(code, token);
    for (const Variable& variable : code.variables) {
        if (variable.is_parameter && variable.scope.holds(token))
            values.push_back("len(" + std::string(variable.name) + ")");
    }
    values.insert(values.end(), {"0", "1", "[]", "True", "False"});
    return values;
}

void add_python_expression_edits(const Structure& code, CandidateList& list) {
    PythonExpressionEditor editor(code, list);
    for (const Statement& statement : code.statements) editor.edit(statement);
}

void add_python_statement_edits(const Structure& code, CandidateList& list) {
    PythonStatementEditor editor(code, list);
    for (const Statement& statement : code.statements) editor.edit(statement);
}

}  // namespace judge
