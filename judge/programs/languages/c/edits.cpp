#include <algorithm>

#include "base/text.hpp"
#include "programs/languages/c/c.hpp"

namespace judge {
namespace {

class CExpressionEditor {
public:
    CExpressionEditor(const Structure& code, const CDialect& dialect, CandidateList& list)
        : code_(code), dialect_(dialect), list_(list) {
        for (std::size_t at = 1; at < code.tokens.size(); ++at) {
            const Token& token = code.tokens[at];
            if (token.kind == Token::Kind::Number && numbers_.size() < 8) numbers_.emplace(token.text);
            if (token.text.starts_with('\'') && characters_.size() < 8) characters_.emplace(token.text);
            if (is_one_of(code.word(at - 1), ". ->") && code.word(at + 1) != "(" && dialect.is_c &&
                fields_.size() < 8)
                fields_.emplace(token.text);
        }
    }

    void edit_condition(TokenRange range) {
        if (range.empty()) return;
        edit_expression(range);
        list_.vary_operands(range, "&& ||", Mistake::Condition, rank::plausible);
        const std::string text = code_.text_of(range);
        std::string inclusive;
        std::string other_joint;
        for (std::size_t at = range.first; at < range.end; ++at) {
            const std::string word(code_.word(at));
            if (word == "=") list_.replace(at, "==", Mistake::Comparison, rank::first);
            inclusive +=
                (is_one_of(word, "< >") ? word + "=" : replace_all(replace_all(word, "<=", "<"), ">=", ">")) +
                " ";
            other_joint += (word == "&&" ? "||" : replace_all(word, "||", "&&")) + " ";
        }
        if (code_.mentions(range, "&& ||")) {
            list_.replace(range, inclusive, Mistake::Comparison, rank::likely);
            list_.replace(range, other_joint, Mistake::Condition, rank::likely);
        }
        list_.replace(range, "!(" + text + ")", Mistake::Condition, rank::possible);
        for (const Variable* variable : numbers_known_at(range.first)) {
            for (const std::string value : {"0", "1"}) {
                const std::string name(variable->name);
                list_.replace(range, "(" + text + ") && " + name + " != " + value, Mistake::MissingCase,
                              rank::last);
                list_.replace(range, "(" + text + ") || " + name + " == " + value, Mistake::MissingCase,
                              rank::last);
            }
        }
    }

    void edit_expression(TokenRange range) {
        for (std::size_t at = range.first; at < range.end; ++at) {
            edit_operator(at);
            if (code_.tokens[at].kind == Token::Kind::Number) edit_number(at);
            if (code_.tokens[at].kind == Token::Kind::Literal) edit_literal(at);
            if (const Variable* variable = code_.variable_at(at)) edit_variable(at, *variable, range);
            if (is_one_of(code_.word(at - 1), ". ->") && fields_.contains(std::string(code_.word(at)))) {
                for (const auto& field : fields_) list_.replace(at, field, Mistake::Name, rank::plausible);
            }
            if (code_.word(at) == "(") edit_brackets(at);
        }
    }

    /// For the whole of what is assigned or returned.
    void edit_value(TokenRange range) {
        if (range.empty()) return;
        const std::string text = "(" + code_.text_of(range) + ")";
        list_.replace(range, dialect_.absolute_value + text, Mistake::Value, rank::unlikely);
        list_.replace(range, "-" + text, Mistake::Value, rank::unlikely);
        list_.replace(range, text + " + 1", Mistake::OffByOne, rank::unlikely);
        list_.replace(range, text + " - 1", Mistake::OffByOne, rank::unlikely);
        list_.vary_operands(range, "+ -", Mistake::Value, rank::possible);
        for (const Variable* variable : numbers_known_at(range.first)) {
            list_.replace(range, std::string(variable->name), Mistake::Value, rank::rare);
            list_.replace(range, text + " + " + std::string(variable->name), Mistake::Value, rank::last);
        }
    }

private:
    [[nodiscard]] std::vector<const Variable*> numbers_known_at(std::size_t at) const {
        std::vector<const Variable*> known;
        for (const Variable& variable : code_.variables) {
            if (variable.scope.holds(at) && variable.indirections == 0 && holds_numbers(variable))
                known.push_back(&variable);
        }
        return known;
    }

    [[nodiscard]] bool ends_operand(std::size_t at) const {
        return is_one_of(code_.word(at), ") ]") ||
               (code_.tokens[at].kind != Token::Kind::Symbol && code_.word(at) != "return");
    }

    void edit_operator(std::size_t at) {
        const std::string_view word = code_.word(at);
        list_.exchange_within(at, "< <=", Mistake::Comparison, rank::first);
        list_.exchange_within(at, "> >=", Mistake::Comparison, rank::first);
        list_.exchange_within(at, "< <= > >= == !=", Mistake::Comparison, rank::likely);
        list_.exchange_within(at, "&& ||", Mistake::Condition, rank::very_likely);
        for (const char* words : {"++ --", "= += -= *="})
            list_.exchange_within(at, words, Mistake::Operator, rank::likely);
        for (const char* words : {"min max", "break continue", "true false", "abs fabs", "floor ceil round"})
            list_.exchange_within(at, words, Mistake::Name, rank::very_likely);
        if (word == "!") list_.replace(at, "", Mistake::Condition, rank::likely);
        if (word == "==") list_.replace(at, "=", Mistake::Operator, rank::unlikely);
        if (!ends_operand(at - 1)) {
            if (is_one_of(word, "* & -"))
                list_.replace(at, "", word == "-" ? Mistake::Operator : Mistake::Address, rank::plausible);
            return;
        }
        list_.exchange_within(at, "+ -", Mistake::Operator, rank::very_likely);
        if (word == "/") list_.replace(at, "* 1.0 /", Mistake::Type, rank::very_likely);
        if (word == "*") list_.replace(at, "* " + dialect_.long_one + " *", Mistake::Type, rank::likely);
        list_.exchange_within(at, "+ - * / %", Mistake::Operator, rank::plausible);
    }

    void edit_number(std::size_t at) {
        list_.vary_number(at);
        for (const auto& number : numbers_) list_.replace(at, number, Mistake::Constant, rank::unlikely);
        for (const Variable* variable : numbers_known_at(at))
            list_.replace(at, std::string(variable->name), Mistake::Value, rank::unlikely);
    }

    void edit_literal(std::size_t at) {
        const std::string text(code_.word(at));
        if (text.starts_with('\'')) {
            for (const auto& character : characters_)
                list_.replace(at, character, Mistake::Constant, rank::possible);
            return;
        }
        for (auto percent = text.find('%'); percent != std::string::npos;
             percent = text.find('%', percent + 1)) {
            const std::size_t first = text.find_first_not_of("0123456789.", percent + 1);
            const std::size_t last = text.find_first_not_of('l', first);
            if (last == std::string::npos) return;
            for (const char* conversion : {"d", "f", "lf", "lld", "c", "s"})
                list_.replace(at, text.substr(0, first) + conversion + text.substr(last + 1), Mistake::Format,
                              rank::possible);
            if (code_.word(at - 2) == "scanf")
                list_.replace(at, text.substr(0, percent) + " " + text.substr(percent), Mistake::Format,
                              rank::likely);
        }
    }

    void edit_brackets(std::size_t open) {
        const TokenRange inside{open + 1, code_.after(open) - 1};
        if (inside.empty()) return;
        if (!code_.is_name(open - 1)) {
            list_.vary_operands(inside, "&& ||", Mistake::Condition, rank::possible);
            list_.vary_operands(inside, "-", Mistake::Value, rank::possible);
            return;
        }
        const auto arguments = code_.split(inside, ",");
        edit_addresses(code_.word(open - 1), inside, arguments);
        for (std::size_t second = 1; second < std::min<std::size_t>(arguments.size(), 8); ++second) {
            for (std::size_t first = code_.word(inside.first).starts_with('"') ? 1 : 0; first < second;
                 ++first)
                exchange(arguments[first], arguments[second]);
        }
        if (code_.word(open - 1) != "printf" || !contains(code_.word(inside.first), "%") ||
            arguments.size() > 1)
            return;
        for (const Variable* variable : numbers_known_at(open))
            list_.replace(inside, code_.text_of(inside) + ", " + std::string(variable->name), Mistake::Format,
                          rank::very_likely);
    }

    /// Who takes a value for an address in one argument often does so in the others too.
    void edit_addresses(std::string_view function, TokenRange inside,
                        const std::vector<TokenRange>& arguments) {
        std::vector<std::string> all_changed;
        for (const TokenRange argument : arguments) {
            std::string text = code_.text_of(argument);
            if (function == "scanf") {
                if (!text.starts_with('&') && !text.starts_with('"')) text.insert(0, "&");
            } else if (text.starts_with('*') || text.starts_with('&')) {
                text.erase(0, 1);
            } else if (text.ends_with(']') && contains(text, "[")) {
                text.erase(text.find('['));
            }
            list_.replace(argument, text, Mistake::Address,
                          function == "scanf" ? rank::first : rank::plausible);
            all_changed.push_back(text);
        }
        list_.replace(inside, join(all_changed, ", "), Mistake::Address,
                      function == "scanf" ? rank::first : rank::plausible);
    }

    void exchange(TokenRange left, TokenRange right) {
        list_.replace(
            {left.first, right.end},
            code_.text_of(right) + code_.text_of({left.end, right.first}) + " " + code_.text_of(left),
            Mistake::Order, rank::plausible);
    }

    void edit_variable(std::size_t at, const Variable& variable, TokenRange statement) {
        for (const Variable& other : code_.variables) {
            const bool is_alike =
                other.indirections == variable.indirections &&
                (other.type == variable.type || (holds_numbers(other) && holds_numbers(variable)));
            if (!is_alike || !other.scope.holds(at) || other.name == variable.name) continue;
            list_.replace(at, std::string(other.name), Mistake::Name,
                          other.type == variable.type ? rank::plausible : rank::unlikely);
            rename_in({at, statement.end}, variable.name, other.name);
        }
        TokenRange operand{at, at + 1};
        int indirections = variable.indirections;
        for (; code_.word(operand.end) == "["; operand.end = code_.after(operand.end)) --indirections;
        const bool is_changed = is_one_of(code_.word(operand.end), "= += -= *= /= %= ++ --") ||
                                is_one_of(code_.word(at - 1), "& ++ -- >>");
        if (is_changed || indirections != 0 || !holds_numbers(variable)) return;
        const bool needs_brackets =
            is_one_of(code_.word(at - 1), "* / % - )") || is_one_of(code_.word(operand.end), "* / %");
        for (const std::string step : {" - 1", " + 1"}) {
            const std::string text = code_.text_of(operand) + step;
            list_.replace(operand, needs_brackets ? "(" + text + ")" : text, Mistake::OffByOne, rank::likely);
        }
        for (const char* value : {"0", "1"}) list_.replace(operand, value, Mistake::Value, rank::rare);
        for (const Variable* other : numbers_known_at(at)) {
            for (const char* sign : {" % ", " - ", " + "})
                list_.replace(operand, "(" + code_.text_of(operand) + sign + std::string(other->name) + ")",
                              Mistake::Value, rank::last);
        }
    }

    /// Every use from the range's start on.
    void rename_in(TokenRange range, std::string_view from, std::string_view to) {
        std::string text(to);
        for (std::size_t at = range.first + 1; at < range.end; ++at) {
            text += code_.text.substr(code_.end_offset(at - 1), code_.offset(at) - code_.end_offset(at - 1));
            text += code_.word(at) == from ? to : code_.word(at);
        }
        if (code_.mentions({range.first + 1, range.end}, from))
            list_.replace(range, text, Mistake::Name, rank::possible);
    }

    const Structure& code_;
    const CDialect& dialect_;
    CandidateList& list_;
    std::set<std::string> numbers_;
    std::set<std::string> characters_;
    std::set<std::string> fields_;
};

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

bool holds_numbers(const Variable& variable) {
    return is_one_of(split_words(variable.type + " ?")[0],
                     "int long short unsigned signed char float double size_t ll");
}

void add_c_expression_edits(const Structure& code, const CDialect& dialect, CandidateList& list) {
    using enum Statement::Kind;
    CExpressionEditor editor(code, dialect, list);
    for (const Statement& statement : code.statements) {
        editor.edit_condition(statement.condition);
        editor.edit_expression(statement.start);
        editor.edit_expression(statement.step);
        if (statement.kind != Simple && statement.kind != Return && statement.kind != Jump) continue;
        const TokenRange expression{statement.whole.first, statement.whole.end - 1};
        editor.edit_expression(expression);
        const std::size_t sign = code.find(expression, "= += -= return");
        editor.edit_value({sign + 1, expression.end});
        if (code.word(sign) == "=")
            list.vary_operands(expression, "=", Mistake::ExtraStatement, rank::possible);
    }
    for (const Variable& variable : code.variables) {
        if (code.word(variable.initial_value.first) == "{") continue;
        editor.edit_expression(variable.initial_value);
    }
}

void add_c_statement_edits(const Structure& code, const CDialect& dialect, CandidateList& list) {
    CStatementEditor editor(code, dialect, list);
    for (const Variable& variable : code.variables) editor.edit_declaration(variable);
    for (const Statement& statement : code.statements) editor.edit(statement);
}

}  // namespace judge
