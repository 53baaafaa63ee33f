#pragma once

#include <optional>

#include "programs/languages/language.hpp"
#include "programs/languages/outline.hpp"
#include "programs/languages/tokens.hpp"

namespace judge {

/// The tokens from `first` up to, and without, `end`.
struct TokenRange {
    std::size_t first = 0;
    std::size_t end = 0;

    [[nodiscard]] bool empty() const { return first >= end; }
    [[nodiscard]] bool holds(std::size_t at) const { return first <= at && at < end; }
};

struct Statement {
    enum class Kind : std::uint8_t { Simple, Declaration, Return, Jump, If, Else, Loop, Function, Block };

    Kind kind = Kind::Simple;
    /// With its body. An `else` is a statement of its own.
    TokenRange whole;
    /// Up to the body.
    TokenRange head;
    /// Of an `if` or a loop. In Python's `for`, what it goes through.
    TokenRange condition;
    /// The first and the last part of C's `for`.
    TokenRange start;
    TokenRange step;
    /// The statement whose body holds it.
    std::optional<std::size_t> parent;
    /// Whether another statement could be put before it, with no braces or line break to add.
    bool is_in_block = true;

    [[nodiscard]] bool has_body() const { return head.end < whole.end; }
};

struct Variable {
    std::string_view name;
    /// From the name in its declaration to where it is no longer known.
    TokenRange scope;
    /// Such as "long long". Empty in Python.
    std::string type;
    /// How many stars and pairs of square brackets it has.
    int indirections = 0;
    TokenRange initial_value;
    /// The token after the name and its square brackets.
    std::size_t end_of_name = 0;
    bool is_parameter = false;
    bool is_local = false;
};

/// The statements and variables of a source, if its syntax has them. It is read without a compiler, so it may
/// err. It holds views into the text. What is nested more than 100 deep is left out.
struct Structure {
    Structure(std::string_view source_text, const Language& its_language);

    std::string_view text;
    const Language& language;
    /// Without preprocessor lines.
    std::vector<Token> tokens;
    /// In the order in which they start. In C and Java, only functions and what they hold.
    std::vector<Statement> statements;
    std::vector<Variable> variables;

    /// Empty outside the source.
    [[nodiscard]] std::string_view word(std::size_t at) const {
        return at < tokens.size() ? tokens[at].text : "";
    }
    [[nodiscard]] bool is_name(std::size_t at) const {
        return at < tokens.size() && tokens[at].kind == Token::Kind::Word;
    }
    [[nodiscard]] int line(std::size_t at) const;
    /// Where a token starts and ends in the text.
    [[nodiscard]] std::size_t offset(std::size_t at) const;
    [[nodiscard]] std::size_t end_offset(std::size_t at) const { return offset(at) + word(at).size(); }
    [[nodiscard]] std::string text_of(TokenRange range) const;

    /// The token after this one, or if it opens a bracket, after the one that closes that.
    [[nodiscard]] std::size_t after(std::size_t at) const { return at < ends_.size() ? ends_[at] : at + 1; }
    /// The first of these words outside brackets, or the range's end.
    [[nodiscard]] std::size_t find(TokenRange range, std::string_view words) const;
    /// Whether one of these words is in the range, at any depth.
    [[nodiscard]] bool mentions(TokenRange range, std::string_view words) const;
    /// The parts between these words, outside brackets.
    [[nodiscard]] std::vector<TokenRange> split(TokenRange range, std::string_view words) const;

    /// The variable that a token names, or null.
    [[nodiscard]] const Variable* variable_at(std::size_t at) const;
    /// The innermost statement of this kind around another, or null.
    [[nodiscard]] const Statement* enclosing(const Statement& statement, Statement::Kind kind) const;
    [[nodiscard]] std::string_view name_of(const Statement& function) const {
        return word(find(function.head, "(") - 1);
    }

private:
    std::vector<std::size_t> ends_;
};

constexpr int deepest_statement = 100;

}  // namespace judge
