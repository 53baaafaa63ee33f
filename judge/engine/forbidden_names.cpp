#include "engine/forbidden_names.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "programs/languages/arrangement.hpp"
#include "programs/languages/forbidden.hpp"
#include "programs/toolchain/self_built.hpp"

namespace judge {
namespace {

class UseFinder {
public:
    UseFinder(Engine& engine, Runner& runner, const Source& source, const Problem& problem)
        : engine_(engine), runner_(runner), source_(source), problem_(problem) {}

    /// Its file is null if there is none.
    SourcePlace find(const std::string& word) {
        if (!source_.language->traits().forbid_script.empty() && leading_name(word) == word)
            return first_place([&](const SourceFile& file) { return ask_script(file, word); });
        const SourcePlace mention = first_place(
            [&](const SourceFile& file) { return line_of_mention(file.text, notation_of(file), word); });
        const bool can_ask_compiler = (source_.language->traits().is_always_compiled && !source_.commands) ||
                                      is_self_built(*source_.language);
        return mention.file != nullptr && can_ask_compiler ? ask_compiler(word, mention) : mention;
    }

    SourcePlace find_joined_word() {
        return first_place([&](const SourceFile& file) {
            return language_of(file).traits().has_preprocessor
                       ? line_of_joined_word(file.text, notation_of(file))
                       : 0;
        });
    }

private:
    /// A project that builds itself has no one language.
    [[nodiscard]] const Language& language_of(const SourceFile& file) const {
        const Language* own =
            is_self_built(*source_.language) ? engine_.languages().for_source(file.name) : nullptr;
        return own != nullptr ? *own : *source_.language;
    }
    [[nodiscard]] const Notation& notation_of(const SourceFile& file) const {
        return language_of(file).notation;
    }

    SourcePlace first_place(const std::function<int(const SourceFile&)>& line_in) const {
        for (const SourceFile& file : source_.files) {
            if (file.origin != SourceFile::Origin::Author || !source_.is_source(file.name)) continue;
            if (const int line = line_in(file)) return {&file, line};
        }
        return {};
    }

    int ask_script(const SourceFile& file, const std::string& word) {
        if (!contains(file.text, word)) return 0;
        const Language& language = *source_.language;
        const std::string script =
            language_part(engine_.options().installation, language, language.traits().forbid_script);
        const auto program =
            engine_.build_own(runner_, source_from_text(language, script), "the search for forbidden names");
        const auto [report, output] = run_program(runner_, *program,
                                                  {.arguments = {word},
                                                   .input = Content::of(file.text),
                                                   .limits = {std::chrono::seconds(20), Bytes::gib(1)}});
        if (!report.succeeded()) return line_of_mention(file.text, language.notation, word);
        const auto words = split_words(output.text());
        return words.empty() ? 0 : static_cast<int>(parse_integer(words[0]).value_or(1));
    }

    Build build_renamed(const std::string& word, bool also_in_tests) {
        const std::string own_word = word + "_of_the_author";
        Source renamed = source_;
        for (SourceFile& file : renamed.files) {
            const bool is_wanted = file.origin == SourceFile::Origin::Author ||
                                   (also_in_tests && file.origin == SourceFile::Origin::Problem);
            if (!is_wanted || !source_.is_source(file.name)) continue;
            file.text = with_word_renamed(file.text, notation_of(file), word, own_word);
            // javac wants a class in a file of its name.
            const fs::path name = file.name;
            if (name.stem() == word && !language_of(file).traits().has_preprocessor)
                file.name = name.parent_path() / (own_word + name.extension().string());
        }
        return engine_.builder().build(runner_, renamed, problem_.compiler_limits);
    }

    /// Under another name, the author's own function or variable still builds, and the library's does not.
    /// The tests may call the author's by its name.
    SourcePlace ask_compiler(const std::string& word, SourcePlace mention) {
        const Build build = build_renamed(word, false);
        if (build.program || (source_.has_driver && build_renamed(word, true).program)) return {};
        for (const std::string& line : split_lines(build.message)) {
            const auto places = places_in(line, source_);
            if (!places.empty() && contains(line, "error: ")) return places[0];
        }
        return mention;
    }

    Engine& engine_;
    Runner& runner_;
    const Source& source_;
    const Problem& problem_;
};

void hold_for_use(SubmissionResult& result, SourcePlace place, const std::string& deed,
                  const std::string& because) {
    result.forbidden_use =
        fmt::format("line {} of {} {}", place.line, to_utf8(place.file->original_name), deed);
    Hint& hint =
        result.hints.emplace_back(Hint::plain("forbidden", "The grade is held, because " + because + "."));
    hint.file = place.file->original_name;
    hint.line = place.line;
}

}  // namespace

void look_for_forbidden_names(Engine& engine, Runner& runner, const Source& source, const Problem& problem,
                              SubmissionResult& result) {
    if (problem.course.forbidden_names.empty()) return;
    UseFinder finder(engine, runner, source, problem);
    for (const std::string& name : problem.course.forbidden_names) {
        const SourcePlace use = finder.find(last_part_of(name));
        if (use.file == nullptr) continue;
        hold_for_use(result, use, "uses " + name + ", which is forbidden here", name + " is forbidden here");
        return;
    }
    if (const SourcePlace joined = finder.find_joined_word(); joined.file != nullptr)
        hold_for_use(result, joined, "joins a name from parts, which could be a forbidden one",
                     "this could make a name that is forbidden here");
}

}  // namespace judge
