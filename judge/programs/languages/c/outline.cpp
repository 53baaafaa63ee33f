#include "programs/languages/outline.hpp"

#include <algorithm>
#include <span>

#include "base/files.hpp"
#include "base/text.hpp"
#include "programs/languages/arrangement.hpp"
#include "programs/languages/c/c.hpp"
#include "programs/languages/tokens.hpp"

namespace judge {
namespace {

using Tokens = std::span<const Token>;

/// The position after the bracket that closes the one at `open`.
std::size_t after_closing(Tokens tokens, std::size_t open, std::string_view closer) {
    int depth = 0;
    for (std::size_t at = open; at < tokens.size(); ++at) {
        if (tokens[at].text == tokens[open].text) ++depth;
        if (tokens[at].text == closer && --depth == 0) return at + 1;
    }
    return tokens.size();
}

bool defines_main_at(Tokens tokens, std::size_t at) {
    constexpr std::size_t longest_heading = 64;
    const Tokens heading = tokens.subspan(at, std::min(longest_heading, tokens.size() - at));
    if (heading.size() < 4 || heading[0].text != "main" || heading[1].text != "(") return false;
    if (at > 0 && is_one_of(tokens[at - 1].text, ". -> ::")) return false;
    const std::size_t body = after_closing(heading, 1, ")");
    return body < heading.size() &&
           (heading[body].kind == Token::Kind::Word || is_one_of(heading[body].text, "{ -> #"));
}

std::vector<Reference> includes_in(std::string_view text, Tokens tokens) {
    constexpr std::size_t longest_path = 300;
    std::vector<Reference> includes;
    for (std::size_t at = 2; at < tokens.size(); ++at) {
        if (tokens[at - 2].text != "#" || tokens[at - 1].text != "include") continue;
        // The tokenizer would take the backslash of a Windows path for an escape.
        const auto rest = text.substr(tokens[at].offset_in(text), longest_path);
        if (rest[0] != '"' && rest[0] != '<') continue;
        includes.push_back(
            {std::string(rest.substr(1, rest.find_first_of("\">\n", 1) - 1)),
             rest[0] == '"' ? Reference::Search::Anywhere : Reference::Search::IncludeFolders});
    }
    return includes;
}

bool has_word(Tokens tokens, std::string_view word) {
    return std::ranges::find(tokens, word, &Token::text) != tokens.end();
}

/// The function's qualified name and the types of its parameters.
std::string signature_of(Tokens heading, std::size_t name, std::size_t open) {
    std::size_t first = name;
    if (first > 0 && heading[first - 1].text == "~") --first;
    while (first >= 2 && heading[first - 1].text == "::") first -= 2;
    std::string signature;
    for (std::size_t at = first; at < heading.size() && heading[at].text != ":"; ++at) {
        const bool names_parameter = at > open + 1 && at + 1 < heading.size() &&
                                     heading[at - 1].text != "," && heading[at].kind == Token::Kind::Word &&
                                     is_one_of(heading[at + 1].text, ", ) [ =");
        if (!names_parameter) signature += heading[at].text;
    }
    return signature;
}

/// Collects what a file defines outside classes and functions, for other files to link with.
class DefinitionReader {
public:
    std::vector<Definition> read(Tokens code) {
        for (std::size_t at = 0; at < code.size(); ++at) {
            const std::string_view text = code[at].text;
            if (text == "{" && opens_namespace()) {
                namespaces_.emplace_back(statement_.back().text);
                statement_.clear();
            } else if (text == "{") {
                if (take_function()) statement_.clear();
                at = after_closing(code, at, "}") - 1;
            } else if (text == ";" || text == "}") {
                take_variables();
                statement_.clear();
                if (text == "}" && !namespaces_.empty()) namespaces_.pop_back();
            } else {
                statement_.push_back(code[at]);
            }
        }
        return found_;
    }

    /// The functions that no other file can supply.
    std::vector<std::string> private_names;

private:
    [[nodiscard]] bool opens_namespace() const {
        const bool is_linkage = statement_.size() == 2 && statement_[0].text == "extern";
        return namespaces_.size() < 100 && (is_linkage || has_word(statement_, "namespace"));
    }

    [[nodiscard]] bool is_private() const {
        const bool is_anonymous = std::ranges::count(namespaces_, "namespace") > 0;
        return is_anonymous || has_word(statement_, "static") || has_word(statement_, "inline");
    }

    /// Returns whether the statement so far is the heading of a function.
    bool take_function() {
        const auto position_of = [&](std::string_view text) {
            return static_cast<std::size_t>(std::ranges::find(statement_, text, &Token::text) -
                                            statement_.begin());
        };
        const std::size_t open = position_of("(");
        const std::size_t keyword = position_of("operator");
        if (open == 0 || open == statement_.size() || position_of("=") < std::min(open, keyword)) {
            // Without this, a statement of many brace groups would be searched again for each.
            if (statement_.size() > 200) statement_.clear();
            return false;
        }
        const std::size_t name = std::min(keyword, open - 1);
        if (is_private()) private_names.emplace_back(statement_[name].text);
        if (is_private() || statement_[name].text == "main") return true;
        const bool may_repeat = has_word(statement_, "template") || has_word(statement_, "constexpr");
        const std::string signature = join(namespaces_, "::") + "::" + signature_of(statement_, name, open);
        found_.push_back({std::string(statement_[name].text), may_repeat ? "" : signature});
        return true;
    }

    void take_variables() {
        if (statement_.empty() || is_private() ||
            is_one_of(statement_[0].text, "extern typedef using template"))
            return;
        for (std::size_t at = 1; at < statement_.size() && statement_[at].text != "("; ++at) {
            const bool ends_name = at + 1 == statement_.size() || is_one_of(statement_[at + 1].text, "= [ ,");
            if (ends_name && statement_[at].kind == Token::Kind::Word &&
                !is_one_of(statement_[at - 1].text, "struct class enum union = <"))
                found_.push_back({std::string(statement_[at].text)});
        }
    }

    std::vector<Token> statement_;
    std::vector<std::string> namespaces_;
    std::vector<Definition> found_;
};

/// Every line and column stays where it was.
std::string with_main_renamed(const Language& language, std::string text) {
    const std::vector<Token> tokens = language.tokens(text);
    for (std::size_t at = 0; at < tokens.size(); ++at) {
        if (defines_main_at(tokens, at)) text[tokens[at].offset_in(text) + 3] = '_';
    }
    return text;
}

/// Empty if no file can stand where the compiler will look.
std::optional<SourceFile> forwarding_header(const Source& source, const Reference& include,
                                            const std::string& from, const std::string& target) {
    const bool is_quoted = include.search == Reference::Search::Anywhere;
    const fs::path place =
        ((is_quoted ? fs::path(from).parent_path() : "") / include.path).lexically_normal();
    if (place.is_absolute() || *place.begin() == ".." || place.native().size() > 200) return std::nullopt;
    if (!place.has_filename() || target.find_first_of("\"\n") != std::string::npos) return std::nullopt;
    const auto is_in_the_way = [&](const SourceFile& file) {
        return is_within(place, file.name) || is_within(file.name, place);
    };
    if (std::ranges::any_of(source.files, is_in_the_way)) return std::nullopt;
    const std::string path = ("/" / fs::path(target)).lexically_relative("/" / place.parent_path());
    return SourceFile{.name = place,
                      .original_name = place,
                      .text = "#include \"" + path + "\"\n",
                      .origin = SourceFile::Origin::Judge,
                      .is_compiled = false};
}

}  // namespace

Outline outline_c(const Language& language, std::string_view text) {
    std::vector<Token> tokens = language.tokens(text);
    Outline outline{.references = includes_in(text, tokens)};
    for (std::size_t at = 0; at < tokens.size(); ++at) {
        if (tokens[at].kind == Token::Kind::Word) outline.words.emplace(tokens[at].text);
        if (defines_main_at(tokens, at)) outline.start = Start::Yes;
    }
    std::erase_if(tokens, [](const Token& token) { return token.in_directive; });
    DefinitionReader reader;
    outline.definitions = reader.read(tokens);
    for (const auto& name : reader.private_names) outline.words.erase(name);
    return outline;
}

namespace {

/// The framework starts the program, in its own header or in the first of the teacher's files with a main.
void drop_main_of_tests(const Source& source, std::vector<std::size_t>& mains) {
    const auto is_teachers = [&](std::size_t position) {
        return source.files[position].origin != SourceFile::Origin::Author;
    };
    std::erase_if(mains, [&](std::size_t position) {
        return is_teachers(position) && !source.files[position].is_compiled;
    });
    if (const auto first = std::ranges::find_if(mains, is_teachers); first != mains.end()) mains.erase(first);
}

/// A weak main compiles just as its author saw it. One that is included cannot be weak.
void make_main_give_way(SourceFile& file, const Language& language) {
    file.text =
        file.is_compiled ? file.text + "\n\n#pragma weak main\n" : with_main_renamed(language, file.text);
}

}  // namespace

void prepare_c_project(Source& source) {
    constexpr std::size_t most_files = 2000;
    std::vector<std::string> names;
    std::vector<std::size_t> reached;
    for (const auto& file : source.files) {
        if (file.is_compiled) reached.push_back(names.size());
        names.push_back(file.name);
    }
    const FileIndex index(names);
    std::vector<std::size_t> second_mains;
    for (std::size_t next = 0; next < reached.size(); ++next) {
        const std::string& from = names[reached[next]];
        const Outline outline = outline_c(*source.language, source.files[reached[next]].text);
        if (outline.start == Start::Yes && from != source.entry) second_mains.push_back(reached[next]);
        for (const auto& include : outline.references) {
            const auto found = index.find(include, from);
            if (!found || found->file == reached[next]) continue;
            if (names[found->file] != source.entry) source.files[found->file].is_compiled = false;
            if (std::ranges::count(reached, found->file) == 0) reached.push_back(found->file);
            if (found->is_exact || source.files.size() > most_files) continue;
            if (auto header = forwarding_header(source, include, from, names[found->file]))
                source.files.push_back(*std::move(header));
        }
    }
    const auto entry = std::ranges::find(source.files, source.entry, &SourceFile::name);
    if (source.tests_language) {
        drop_main_of_tests(source, second_mains);
    } else if (outline_c(*source.language, entry->text).start != Start::Yes) {
        return;
    }
    for (const std::size_t position : second_mains)
        make_main_give_way(source.files[position], *source.language);
}

}  // namespace judge
