#include "programs/languages/syntax.hpp"

#include <algorithm>

#include "programs/languages/arrangement.hpp"
#include "programs/languages/harness.hpp"

namespace judge {
namespace {

bool calls_or_defines(const std::vector<Token>& tokens, std::string_view function) {
    const auto is_it = [&](const Token& name, const Token& next) {
        return name.text == function && next.text == "(";
    };
    return std::ranges::adjacent_find(tokens, is_it) != tokens.end();
}

Start start_of_script(const std::set<std::string>& words, const std::vector<Token>& tokens) {
    if (words.contains("stdin") || words.contains("readFileSync")) return Start::Yes;
    const bool is_library = tokens.empty() || words.contains("exports") || words.contains("export");
    return is_library ? Start::No : Start::Perhaps;
}

/// A string such as "./stack" may leave out the file's ending.
std::vector<Reference> relative_paths_among(const std::vector<Token>& tokens, const std::string& ending) {
    std::vector<Reference> references;
    for (const Token& token : tokens) {
        if (token.kind != Token::Kind::Literal || token.text.size() <= 3 || token.text[1] != '.') continue;
        const std::string path(token.text.substr(1, token.text.size() - 2));
        for (const auto& spelling : {path, path + ending, path + "/index" + ending})
            references.push_back({spelling});
    }
    return references;
}

/// Where all sources are linked, a student's main would run beside the driver, or clash with it.
void require_one_start(const Source& source, const ProgramPath& program) {
    const Language& language = *source.language;
    if (language.is_interpreted() || !language.compiles_all_sources()) return;
    for (const auto& file : source.files) {
        if (file.is_driver || !file.is_compiled || language.outline(file.name, file.text).start == Start::No)
            continue;
        throw InputError({program.path}, file.original_name + " starts a program of its own, which in " +
                                             language.name + " cannot give way to the teacher's driver");
    }
}

}  // namespace

Arguments expand(const Arguments& pattern, const Placeholders& values) {
    Arguments result;
    for (std::string argument : pattern) {
        if (const auto whole = values.find(argument); whole != values.end()) {
            append(result, whole->second);
            continue;
        }
        for (const auto& [name, words] : values) {
            if (contains(argument, name)) argument = replace_all(argument, name, join(words, " "));
        }
        result.push_back(std::move(argument));
    }
    return result;
}

Outline Syntax::outline(const Language& language, const std::string& ending, std::string_view text) const {
    const std::vector<Token> tokens = language.tokens(text);
    Outline outline{.references = relative_paths_among(tokens, ending), .words = words_in(text)};
    if (language.is_interpreted()) {
        outline.start = start_of_script(outline.words, tokens);
    } else if (calls_or_defines(tokens, "main")) {
        outline.start = Start::Yes;
    }
    return outline;
}

Companions Syntax::companions(const Language& language) const {
    return language.compiles_all_sources() ? Companions::SameFolder : Companions::Mentioned;
}

void Syntax::arrange(Source& source, const ProgramPath& program) const {
    if (source.has_driver) require_one_start(source, program);
    source.entry = entry_file_of(source, program);
}

Arguments Syntax::compile_command(const Source& source, const Placeholders& values) const {
    return expand(source.language->compile, values);
}

void Syntax::add_driver(HarnessWriter& writer) const {
    writer.rename_for_teachers_code();
    writer.put_teachers_main_first();
    writer.add_secret(writer.teachers[0]).is_driver = true;
    writer.add_teachers_files_from(1);
}

std::vector<Source> Syntax::shared_parts(const Source& /*source*/) const {
    return {};
}

}  // namespace judge
