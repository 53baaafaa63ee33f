#include <algorithm>

#include "base/text.hpp"
#include "programs/languages/c/c.hpp"

namespace judge {
namespace {

class CStatementEditor {
public:
    CStatementEditor(const Structure& code, const CDialect& dialect, CandidateList& list)
        : code_(code), dialect_(dialect), list_(list) {}

    void edit_declaration(const Variable& variable) {
        const TokenRange name{variable.scope.first, variable.end_of_name};
        const bool is_array = code_.word(name.first + 1) == "[";
        if (variable.is_parameter || !holds_numbers(variable) || !dialect_.is_c) return;
        if (is_array) {
            const TokenRange size{name.first + 2, code_.after(name.first + 1) - 1};
            const bool is_fixed = parse_integer(code_.text_of(size)).has_value();
            list_.replace(size, code_.text_of(size) + (is_fixed ? " * 10 + 1" : " + 1"), Mistake::Size,
                          rank::likely);
            if (!is_fixed) list_.replace(size, "1000", Mistake::Size, rank::likely);
        }
        if (!variable.is_local || !is_one_of(code_.word(name.end), ", ;")) return;
        if (is_array) list_.replace(name, code_.text_of(name) + " = {0}", Mistake::InitialValue, rank::first);
        if (variable.indirections > 0) return;
        list_.replace(name, code_.text_of(name) + " = 0", Mistake::InitialValue, rank::first);
        list_.replace(name, code_.text_of(name) + " = 1", Mistake::InitialValue, rank::likely);
    }

    void edit(const Statement& statement) {
        const std::size_t first = statement.whole.first;
        if (statement.kind == Kind::Function) guard_parameters(statement);
        if (statement.parent && statement.is_in_block)
            insert_before(first, code_.statements[*statement.parent]);
        if (statement.has_body() && code_.word(statement.head.end) == "{" &&
            code_.word(statement.whole.end - 1) == "}")
            insert_before(statement.whole.end - 1, statement);
        if (statement.kind == Kind::If) {
            if (code_.word(first - 1) == "else")
                list_.replace({first - 1, first + 1}, "if", Mistake::Condition, rank::possible);
            if (follows_if(statement)) list_.replace(first, "else if", Mistake::Condition, rank::plausible);
            if (code_.word(statement.whole.end) != "else")
                list_.replace(first, "while", Mistake::Condition, rank::rare);
        }
        if (statement.kind != Kind::Simple && statement.kind != Kind::Jump && statement.kind != Kind::Return)
            return;
        if (code_.word(first) == ";") {
            if (!statement.is_in_block) list_.replace(first, "", Mistake::ExtraStatement, rank::first);
            return;
        }
        if (follows_if(statement))
            list_.replace({first - 1, first}, std::string(code_.word(first - 1)) + " else",
                          Mistake::Condition, rank::unlikely);
        if (statement.kind == Kind::Return && code_.statements[*statement.parent].kind == Kind::Function)
            return;
        list_.add({{removal_of(statement)}, Mistake::ExtraStatement, rank::likely});
        if (statement.kind == Kind::Simple && !statement.is_in_block) {
            for (const std::string jump : {"break;", "return 0;"})
                list_.replace(statement.whole, "{ " + code_.text_of(statement.whole) + " " + jump + " }",
                              Mistake::MissingStatement, rank::unlikely);
        }
        move_out_of_bodies(statement);
    }

private:
    using Kind = Statement::Kind;

    [[nodiscard]] Edit removal_of(const Statement& statement) const {
        return list_.replacing(statement.whole, statement.is_in_block ? "" : ";");
    }

    [[nodiscard]] bool follows_if(const Statement& statement) const {
        return std::ranges::any_of(code_.statements, [&](const Statement& other) {
            return other.kind == Kind::If && other.whole.end == statement.whole.first;
        });
    }

    void insert(std::size_t at, const std::string& text, Mistake mistake, double cost) {
        list_.add({{list_.inserting_before(at, text + " ")}, mistake, cost});
    }

    void insert_before(std::size_t at, const Statement& parent) {
        const bool is_in_loop = parent.kind == Kind::Loop || code_.enclosing(parent, Kind::Loop) != nullptr;
        if (is_in_loop) insert(at, "break;", Mistake::MissingStatement, rank::possible);
        const bool is_at_end = at + 1 == parent.whole.end;
        if (is_at_end && dialect_.is_c) {
            for (const char* text : {"return 0;", "return 1;"})
                insert(at, text, Mistake::MissingReturn, rank::unlikely);
            insert(at, R"(printf("\n");)", Mistake::Text, rank::unlikely);
        }
        for (const Variable& variable : code_.variables) {
            if (!variable.scope.holds(at) || variable.indirections > 0 || !holds_numbers(variable)) continue;
            const std::string name(variable.name);
            const bool starts_round = is_in_loop && at == parent.head.end + 1;
            insert(at, name + " = 0;", Mistake::InitialValue,
                   starts_round ? rank::plausible : rank::unlikely);
            insert(at, name + " = 1;", Mistake::InitialValue, rank::rare);
            if (is_in_loop)
                insert(at, name + "++;", Mistake::MissingStatement, is_at_end ? rank::unlikely : rank::last);
            if (is_at_end && parent.kind == Kind::Function)
                insert(at, "return " + name + ";", Mistake::MissingReturn, rank::possible);
        }
    }

    void guard_parameters(const Statement& function) {
        for (const Variable& variable : code_.variables) {
            if (!function.head.holds(variable.scope.first) || variable.indirections > 0 ||
                !holds_numbers(variable))
                continue;
            for (const char* test : {" == 0", " == 1", " < 2"}) {
                for (const char* value : {" 0", " 1", ""})
                    insert(function.head.end + 1,
                           "if (" + std::string(variable.name) + test + ") return" + value + ";",
                           Mistake::MissingCase, rank::unlikely);
            }
        }
    }

    /// Also into the loop that follows, and past the next statement.
    void move_out_of_bodies(const Statement& statement) {
        const auto move_before = [&](std::size_t at) {
            list_.add(
                {{removal_of(statement), list_.inserting_before(at, code_.text_of(statement.whole) + " ")},
                 Mistake::Placement,
                 rank::possible});
        };
        for (const Statement& other : code_.statements) {
            if (other.kind == Kind::Function) continue;
            const bool is_around = other.has_body() && other.whole.holds(statement.whole.first);
            const bool is_later_sibling =
                other.parent == statement.parent && other.whole.first >= statement.whole.end;
            const bool is_next = is_later_sibling && other.whole.first == statement.whole.end;
            const bool is_previous =
                other.parent == statement.parent && other.whole.end == statement.whole.first;
            if ((is_around || is_previous) && other.is_in_block) move_before(other.whole.first);
            if ((is_around || is_next) && code_.word(other.whole.end) != "else") move_before(other.whole.end);
            if (!other.has_body() || code_.word(other.head.end) != "{") continue;
            if (is_later_sibling && other.kind == Kind::Loop) move_before(other.head.end + 1);
            if (is_previous) move_before(other.whole.end - 1);
        }
    }

    const Structure& code_;
    const CDialect& dialect_;
    CandidateList& list_;
};

}  // namespace

void add_c_statement_edits(const Structure& code, const CDialect& dialect, CandidateList& list) {
    CStatementEditor editor(code, dialect, list);
    for (const Variable& variable : code.variables) editor.edit_declaration(variable);
    for (const Statement& statement : code.statements) editor.edit(statement);
}

}  // namespace judge
