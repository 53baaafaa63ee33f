#include "programs/languages/others/others.hpp"

#include <algorithm>
#include <functional>

#include "programs/languages/language.hpp"

namespace judge {
namespace {

Start start_if(bool starts) {
    return starts ? Start::Yes : Start::No;
}

bool starts_a_line(std::string_view text, const std::string& words) {
    return text.starts_with(words) || contains(text, "\n" + words);
}

struct Rust : Syntax {
    Rust() : Syntax({.name = "rust"}) {}

    [[nodiscard]] Outline outline(const Language& language, const std::string& ending,
                                  std::string_view text) const override {
        Outline found = Syntax::outline(language, ending, text);
        const std::vector<Token> tokens = language.tokens(text);
        for (std::size_t at = 1; at < tokens.size(); ++at) {
            if (tokens[at - 1].text != "mod") continue;
            const std::string module(tokens[at].text);
            found.references.insert(found.references.end(), {{module + ending}, {module + "/mod" + ending}});
        }
        return found;
    }
};

struct Kotlin : Syntax {
    Kotlin() : Syntax({.name = "kotlin"}) {}

    [[nodiscard]] Companions companions(const Language& /*language*/) const override {
        return Companions::FolderAndBelow;
    }
};

struct CSharp : Syntax {
    CSharp() : Syntax({.name = "csharp"}) {}

    /// Statements outside any class are the program.
    static bool starts_with_a_statement(const std::vector<Token>& tokens) {
        bool is_in_using = false;
        for (const Token& token : tokens) {
            if (is_one_of(token.text, "using global")) is_in_using = true;
            if (!is_in_using && !token.in_directive) {
                return !is_one_of(token.text,
                                  "namespace class struct record enum interface delegate public internal "
                                  "static sealed abstract partial readonly file [");
            }
            if (token.text == ";") is_in_using = false;
        }
        return false;
    }

    [[nodiscard]] Outline outline(const Language& language, const std::string& /*ending*/,
                                  std::string_view text) const override {
        const std::vector<Token> tokens = language.tokens(text);
        const auto is_main = [](const Token& name, const Token& next) {
            return name.text == "Main" && next.text == "(";
        };
        const bool has_main = std::ranges::adjacent_find(tokens, is_main) != tokens.end();
        return {.start = start_if(has_main || starts_with_a_statement(tokens)), .words = words_in(text)};
    }

    [[nodiscard]] Companions companions(const Language& /*language*/) const override {
        return Companions::FolderAndBelow;
    }
};

/// Pascal ignores letter case, and Free Pascal finds a unit's file under any spelling only in lower case.
struct Pascal : Syntax {
    Pascal() : Syntax({.name = "pascal"}) {}

    [[nodiscard]] Outline outline(const Language& language, const std::string& /*ending*/,
                                  std::string_view text) const override {
        const std::string code = lowercase(without_bom(text));
        const std::vector<Token> tokens = language.tokens(code);
        return {.start = start_if(tokens.empty() || tokens[0].text != "unit"), .words = words_in(code)};
    }

    [[nodiscard]] std::string module_name(const std::string& stem) const override { return lowercase(stem); }
    [[nodiscard]] std::string usable_name(const std::string& name) const override { return lowercase(name); }
};

struct Haskell : Syntax {
    Haskell() : Syntax({.name = "haskell"}) {}

    [[nodiscard]] Outline outline(const Language& /*language*/, const std::string& /*ending*/,
                                  std::string_view text) const override {
        return {.start = start_if(starts_a_line(text, "main ") || starts_a_line(text, "main=")),
                .words = words_in(text)};
    }
};

struct OCaml : Syntax {
    OCaml() : Syntax({.name = "ocaml"}) {}

    [[nodiscard]] Outline outline(const Language& /*language*/, const std::string& /*ending*/,
                                  std::string_view text) const override {
        const bool acts = starts_a_line(text, "let ()") || starts_a_line(text, "let _ ");
        return {.start = acts ? Start::Perhaps : Start::No, .words = words_in(text)};
    }

    /// Every module that is linked also runs, so one that nothing names would be a second program.
    [[nodiscard]] Companions companions(const Language& /*language*/) const override {
        return Companions::NamedModules;
    }

    [[nodiscard]] std::string module_name(const std::string& stem) const override {
        std::string module = stem;
        if (!module.empty())
            module[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(module[0])));
        return module;
    }

    /// The names pass through a shell, and a module's name has no spaces.
    [[nodiscard]] std::string usable_name(const std::string& name) const override {
        std::string stem = fs::path(name).stem();
        std::ranges::replace_if(stem, std::not_fn(is_word_byte), '_');
        return stem + fs::path(name).extension().string();
    }
};

struct Ruby : Syntax {
    Ruby() : Syntax({.name = "ruby"}) {}

    [[nodiscard]] Outline outline(const Language& language, const std::string& ending,
                                  std::string_view text) const override {
        Outline found = Syntax::outline(language, ending, text);
        std::string_view previous;
        for (const Token& token : tokenize(text, language.notation, Lexing::AllThatMayBeCode)) {
            if (is_one_of(token.text, "gets STDIN")) found.start = Start::Yes;
            if (previous == "require_relative" && token.kind == Token::Kind::Literal &&
                token.text.size() > 2) {
                const std::string path(token.text.substr(1, token.text.size() - 2));
                found.references.insert(found.references.end(), {{path}, {path + ending}});
            }
            if (token.text != "(") previous = token.text;
        }
        return found;
    }
};

}  // namespace

std::vector<const Syntax*> other_syntaxes() {
    static const Syntax javascript({.name = "javascript", .settings_file = "package.json"});
    static const Rust rust;
    static const Kotlin kotlin;
    static const CSharp csharp;
    static const Pascal pascal;
    static const Haskell haskell;
    static const OCaml ocaml;
    static const Ruby ruby;
    return {&javascript, &rust, &kotlin, &csharp, &pascal, &haskell, &ocaml, &ruby};
}

}  // namespace judge
