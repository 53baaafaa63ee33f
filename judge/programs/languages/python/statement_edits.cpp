#include <algorithm>

#include "base/text.hpp"
#include "programs/languages/python/python.hpp"

namespace judge {
namespace {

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

void add_python_statement_edits(const Structure& code, CandidateList& list) {
    PythonStatementEditor editor(code, list);
    for (const Statement& statement : code.statements) editor.edit(statement);
}

}  // namespace judge
