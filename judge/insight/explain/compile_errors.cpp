#include "insight/explain/compile_errors.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "engine/test_run.hpp"
#include "insight/repair/failing_program.hpp"
#include "problems/kinds/kinds.hpp"
#include "programs/languages/structure.hpp"
#include "programs/languages/tokens.hpp"

namespace judge {
namespace {

/// A name counts only if the teacher's code has it, so a program cannot put a test's values into a hint.
std::vector<Hint> hints_for(const std::set<std::string>& names, const Source& source,
                            std::string teachers_text) {
    for (const auto& file : source.files) {
        if (file.origin == SourceFile::Origin::Problem) teachers_text += "\n" + file.text;
    }
    const std::vector<Token> tokens = source.language->tokens(teachers_text);
    std::set<std::string> asked;
    for (std::size_t at = 0; at < tokens.size(); ++at) {
        // A macro could make an error of any argument, such as the name of a secret test.
        const bool is_argument = at + 1 < tokens.size() && is_one_of(tokens[at + 1].text, ", )");
        if (tokens[at].kind == Token::Kind::Word &&
            !(is_argument && source.language->traits().has_preprocessor))
            asked.emplace(tokens[at].text);
    }
    std::vector<std::string> missing;
    for (const auto& name : names) {
        if (asked.contains(name) && !is_digit(name[0]) && missing.size() < 3)
            missing.push_back("'" + name + "'");
    }
    if (missing.empty()) return {};
    return {Hint::plain("missing-function", "The tests use " + join(missing, " and ") +
                                                ", which the program does not define. Check the spelling and "
                                                "the parameters against the assignment.")};
}

std::vector<std::string> missing_headers(const Source& source, const std::string& compiler_message) {
    // g++ names the header for most of the library, but not for these.
    constexpr std::array<std::pair<const char*, const char*>, 5> unprompted{
        {{"algorithm",
          "sort stable_sort reverse unique next_permutation max_element min_element lower_bound upper_bound "
          "count"},
         {"cmath", "sqrt pow fabs floor ceil log sin cos round hypot"},
         {"numeric", "accumulate iota gcd lcm"},
         {"iomanip", "setprecision setw setfill"},
         {"queue", "priority_queue"}}};
    std::set<std::string> headers;
    for (const auto& line : split_lines(with_plain_quotes(compiler_message))) {
        const auto open = line.rfind('<');
        if ((contains(line, "did you forget to '#include <") || contains(line, "adding '#include <")) &&
            open != std::string::npos) {
            headers.insert(line.substr(open + 1, line.find('>', open) - open - 1));
        }
        for (const auto& [header, names] : unprompted) {
            const auto is_missing = [&](const std::string& name) {
                return contains(line, "'" + name + "' was not declared") ||
                       contains(line, "'" + name + "' is not a member of 'std'");
            };
            if (std::ranges::any_of(split_words(names), is_missing)) headers.insert(header);
        }
    }
    // With the header present, the cause is another one, such as a missing "std::".
    std::erase_if(headers, [&](const std::string& header) {
        return std::ranges::any_of(source.files, [&](const SourceFile& file) {
            return contains(file.text, "<" + header + ">") || contains(file.text, "<bits/stdc++.h>");
        });
    });
    return {headers.begin(), headers.end()};
}

bool is_error_line(const std::string& line) {
    return contains(line, "error: ") || contains(line, "Error: ") || contains(line, "error[") ||
           contains(line, "undefined reference");
}

/// For an error that arises where the teacher's code calls one of the student's functions.
std::optional<PossibleCause> wrong_signature(const RuleBook& book, const Source& source,
                                             const std::string& whole_message,
                                             const std::string& own_message) {
    if (!source.has_driver || !source.language->traits().has_statements) return std::nullopt;
    const auto is_own_error = [&](const std::string& line) {
        return is_error_line(line) && !places_in(line, source).empty() && !contains(line, "conflicting") &&
               !contains(line, "ambiguating");
    };
    if (std::ranges::any_of(split_lines(own_message), is_own_error)) return std::nullopt;
    auto cause = book.first_for(RuleBook::Section::Signature, source, whole_message);
    const SourceFile* file = main_file_of(source);
    if (!cause || file == nullptr) return cause;
    const Structure code(file->text, *source.language);
    const std::set<std::string> said = words_in(with_plain_quotes(whole_message));
    std::vector<const Statement*> functions;
    for (const Statement& statement : code.statements) {
        if (statement.kind == Statement::Kind::Function && code.name_of(statement) != "main")
            functions.push_back(&statement);
    }
    if (functions.size() > 1)
        std::erase_if(functions,
                      [&](const Statement* one) { return !said.contains(std::string(code.name_of(*one))); });
    if (functions.size() == 1) cause->at({file, code.line(functions[0]->whole.first)});
    return cause;
}

PossibleCause first_error(const RuleBook& book, const Source& source, const std::string& message) {
    const auto lines = split_lines(message);
    const auto error = std::ranges::find_if(lines, is_error_line);
    const std::string said = error == lines.end() ? "" : *error;
    // What leads up to an error names the line that used a template, and in Python the only line.
    auto places = places_in(said, source);
    const bool is_in_own_file = !places.empty();
    if (!is_in_own_file && !contains(said, "undefined reference"))
        places = places_in(join({lines.begin(), error}, "\n"), source);
    // Of other compilers we know no more than that the first place is the best.
    const bool knows_compiler = source.language->traits().has_statements;
    if (places.empty() && !knows_compiler) places = places_in(message, source);
    const bool is_in_library =
        !is_in_own_file && source.language->traits().has_preprocessor && contains(said, "/include/");
    const std::string words = contains(said, "rror: ") ? clip(said.substr(said.find("rror: ") + 6), 160) : "";
    PossibleCause cause{Hint::plain(
        "compile-error",
        is_in_library
            ? "The compiler stops inside a library, because of how this line uses it. Check the types here."
            : "The compiler stops here" + (words.empty() ? "." : ": " + words))};
    if (!is_in_library) cause = book.first_for(RuleBook::Section::CompileError, source, said).value_or(cause);
    if (cause.hint.line == 0 && !places.empty()) cause.at(knows_compiler ? places.back() : places.front());
    return cause;
}

}  // namespace

std::vector<Hint> explain_missing_names(const Source& source, const std::string& compiler_message) {
    if (!source.has_driver) return {};
    const std::string message = replace_all(compiler_message, "’", "'");
    std::set<std::string> own_words;
    for (const auto& file : source.files) {
        if (file.origin == SourceFile::Origin::Author) own_words.merge(words_in(file.text));
    }
    std::set<std::string> names;
    for (const char* lead : {"undefined reference to `", "undefined reference to '", "error: ‘",
                             "has no member named ‘", "symbol:   method ", "symbol:   class "}) {
        for (auto at = message.find(lead); at != std::string::npos; at = message.find(lead, at + 1)) {
            const std::string name =
                leading_name(std::string_view(message).substr(at + std::string_view(lead).size()));
            if (!own_words.contains(name) || std::string_view(lead).starts_with("undefined"))
                names.insert(name);
        }
    }
    return hints_for(names, source, "");
}

std::vector<Hint> explain_missing_names(const Source& source, const Harness& harness,
                                        const std::vector<std::string>& messages) {
    std::set<std::string> names;
    for (const auto& message : messages) {
        if (message.starts_with(missing_name_prefix))
            names.insert(message.substr(missing_name_prefix.size()));
    }
    // Of the calls, only what is called: their arguments are secret.
    std::string called;
    for (const auto& call : harness.calls) {
        const auto tokens = source.language->tokens(call.text);
        for (std::size_t at = 1; at < tokens.size(); ++at) {
            if (tokens[at].text == "(") called += " " + std::string(tokens[at - 1].text);
        }
    }
    return hints_for(names, source, called);
}

PossibleCauses causes_from_compile_error(const RuleBook& book, const Source& source,
                                         const std::string& whole_message, const std::string& message) {
    PossibleCauses causes;
    for (const Hint& hint : explain_missing_names(source, whole_message)) causes.push_back({hint});
    if (!causes.empty()) return causes;
    if (const auto signature = wrong_signature(book, source, whole_message, message)) return {*signature};
    const PossibleCause error = first_error(book, source, message);
    if (source.entry.ends_with(".C")) causes.push_back(book.cause_named("capital-c"));
    std::vector<std::string> includes;
    for (const auto& header : missing_headers(source, message))
        includes.push_back("#include <" + header + ">");
    if (!includes.empty()) {
        causes.push_back(
            {Hint::plain("missing-header",
                         "Add " + join(includes, " and ") +
                             ". Some compilers bring that in through other headers; this one does not.")});
        if (is_one_of(error.hint.kind, "unknown-name compile-error")) {
            causes.back().hint.file = error.hint.file;
            causes.back().hint.line = error.hint.line;
        }
    }
    if (error.hint.line > 0 || error.hint.kind != "compile-error") causes.push_back(error);
    return causes;
}

}  // namespace judge
