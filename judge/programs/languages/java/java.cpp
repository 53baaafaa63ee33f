#include "programs/languages/java/java.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "base/hash.hpp"
#include "programs/languages/c/c.hpp"
#include "programs/languages/harness.hpp"
#include "programs/languages/tokens.hpp"

namespace judge {
namespace {

/// `scopes` has, for each open brace, the class that it is the body of, or nothing.
void add_main(const std::vector<std::string>& scopes, JavaClasses& outline) {
    if (scopes.empty()) {
        outline.is_compact = true;
    } else if (!scopes.back().empty()) {
        outline.main_classes.push_back(scopes.back());
    }
}

bool starts_a_class(std::string_view word) {
    return word == "class" || word == "interface" || word == "enum" || word == "record";
}

void add_teachers_jars(HarnessWriter& writer) {
    for (const fs::path& file : writer.harness.files) {
        if (file.extension() == ".jar") writer.libraries.push_back(fs::canonical(file));
    }
}

bool has_plain_name(const std::string& binary_name, const std::string& plain) {
    return ("." + binary_name).ends_with("." + plain);
}

/// The binary name of a source's public class, or else of its first.
std::string chief_class_of(const Language& language, const SourceFile& file) {
    const JavaClasses classes = java_classes_in(language.tokens(file.text));
    for (const std::string& name : classes.top_classes) {
        if (has_plain_name(name, classes.public_class)) return name;
    }
    return classes.top_classes.empty() ? "Main" : classes.top_classes[0];
}

std::string package_line_for(const std::string& binary_name) {
    return contains(binary_name, ".") ? "package " + binary_name.substr(0, binary_name.rfind('.')) + ";" : "";
}

/// half(-9) is a static method of the student's main class.
std::string with_class_named(const std::string& call, const std::string& name, const Language& language,
                             const std::set<std::string>& preludes_words) {
    const std::vector<Token> tokens = language.tokens(call);
    std::string result = call;
    for (std::size_t next = tokens.size(); next > 1; --next) {
        const Token& word = tokens[next - 2];
        const bool is_bare = next == 2 || !is_one_of(tokens[next - 3].text, ". new");
        const bool is_called = word.kind == Token::Kind::Word && tokens[next - 1].text == "(" &&
                               !is_one_of(word.text, "for if while switch");
        if (is_bare && is_called && !preludes_words.contains(std::string(word.text)))
            result.insert(word.offset_in(call), name + ".");
    }
    return result;
}

/// A method may have 64 KiB of code, and a class 65,535 constants. So each call is a method, in one of
/// several classes. `methods` has them by their keys, and `call(key)` finds one.
std::string classes_of_calls(const std::map<std::string, std::string>& methods) {
    constexpr Bytes largest_class = Bytes::kib(48);
    std::string classes;
    std::string choice;
    for (auto next = methods.begin(); next != methods.end();) {
        std::string body;
        std::string cases;
        std::string last_key;
        for (; next != methods.end() && body.size() < largest_class.size(); ++next) {
            last_key = next->first;
            body += next->second;
            cases += fmt::format("if (key.equals(\"{0}\")) return call_{0}();\n", last_key);
        }
        classes += fmt::format(
            "static class Calls{} {{\n{}static Object judgeCall(String key) throws Throwable {{\n{}return "
            "null;\n}}\n}}\n",
            last_key, body, cases);
        choice += fmt::format("if (key.compareTo(\"{0}\") <= 0) return Calls{0}.judgeCall(key);\n", last_key);
    }
    return classes + "static Object judgeCall(String key) throws Throwable {\n" + choice + "return null;\n}";
}

/// javac wants each file named after its public class, whatever a download has made of the name.
JavaClasses name_after_public_class(SourceFile& file, const Source& source) {
    JavaClasses classes = java_classes_in(source.language->tokens(file.text));
    if (classes.is_compact) {
        classes.public_class = "Program" + std::to_string(&file - source.files.data());
        classes.main_classes = {classes.public_class};
    }
    const std::string name = fs::path(file.name).replace_filename(classes.public_class + ".java");
    if (!classes.public_class.empty() && name.size() < 250 && !has_file(source.files, name)) file.name = name;
    return classes;
}

/// Unless it says so, an annotation is gone by the time that the cases run.
void keep_weights_until_run(std::string& text) {
    const std::size_t at = text.find("@interface GradedTest");
    if (at != std::string::npos && !contains(text, "Retention"))
        text.insert(at, "@java.lang.annotation.Retention(java.lang.annotation.RetentionPolicy.RUNTIME) ");
}

struct JavaSyntax : Syntax {
    using Origin = SourceFile::Origin;

    JavaSyntax()
        : Syntax({.name = "java",
                  .is_always_compiled = true,
                  .has_statements = true,
                  .has_calls = true,
                  .warning_flags = {"-Xlint:all"},
                  // A method may have 64 KiB of code.
                  .switches = SwitchStyle{.probe_prefix = "JudgeProbes.",
                                          .is_strict = true,
                                          .probes_part = "JudgeProbes.java",
                                          .candidates_in_a_build = 200}}) {}

    [[nodiscard]] Outline outline(const Language& language, const std::string& /*ending*/,
                                  std::string_view text) const override {
        const std::vector<Token> tokens = language.tokens(text);
        const JavaClasses classes = java_classes_in(tokens);
        Outline found{.start = classes.main_classes.empty() && !classes.is_compact ? Start::No : Start::Yes};
        for (const auto& name : classes.top_classes)
            found.definitions.push_back({name.substr(name.rfind('.') + 1), name});
        for (const Token& token : tokens) {
            if (token.kind == Token::Kind::Word) found.words.emplace(token.text);
        }
        // Reflection names a class inside a string.
        if (found.words.contains("forName")) found.words = words_in(text);
        for (const auto& own : classes.class_names) found.words.erase(own);
        return found;
    }

    [[nodiscard]] Companions companions(const Language& /*language*/) const override {
        return Companions::None;
    }

    void read_statements(Structure& code) const override { read_c_statements(code); }

    void add_edits(const Structure& code, CandidateList& list) const override {
        const CDialect dialect{.absolute_value = "Math.abs", .long_one = "1L"};
        add_c_expression_edits(code, dialect, list);
        add_c_statement_edits(code, dialect, list);
    }

    /// The entry is a class.
    void arrange(Source& source, const ProgramPath& program) const override {
        const bool names_a_file =
            std::ranges::count(source.files, program.entry, &SourceFile::original_name) > 0;
        const auto may_start = [&](const SourceFile& file) {
            if (source.has_driver) return file.is_driver;
            return !names_a_file || file.original_name == program.entry;
        };
        std::vector<std::string> mains;
        for (auto& file : source.files) {
            if (!file.is_compiled) continue;
            if (file.origin == Origin::Problem) keep_weights_until_run(file.text);
            const JavaClasses classes = name_after_public_class(file, source);
            if (!may_start(file)) continue;
            // The class that the file is named after comes before its helpers.
            for (const auto& main : classes.main_classes)
                mains.insert(has_plain_name(main, classes.public_class) ? mains.begin() : mains.end(), main);
        }
        const std::string wanted = program.entry.empty() || names_a_file ? "Main" : program.entry;
        const auto found = std::ranges::find_if(
            mains, [&](const std::string& main) { return has_plain_name(main, wanted); });
        if (!mains.empty()) source.entry = found != mains.end() ? *found : mains.front();
    }

    void add_driver(HarnessWriter& writer) const override {
        writer.put_teachers_main_first();
        writer.add(writer.teachers[0].name, writer.teachers[0].text, Origin::Problem).is_driver = true;
        writer.add_teachers_files_from(1);
        add_teachers_jars(writer);
    }

    void add_calls(HarnessWriter& writer) const override {
        const std::string students_class = chief_class_of(writer.language, writer.files[0]);
        const std::string prelude = writer.teachers.empty() ? "" : writer.teachers[0].text;
        const auto preludes_words = writer.language.outline("Prelude.java", prelude).words;
        std::map<std::string, std::string> methods;
        for (const Call& call : writer.harness.calls) {
            const auto [steps, expression] =
                split_call(with_class_named(call.text, students_class, writer.language, preludes_words),
                           writer.language);
            const std::string key = digest_of(call.text).hex;
            methods[key] =
                fmt::format("/* {} */ static Object call_{}() throws Throwable {{ {} return {}; }}\n",
                            call.place, key, steps, expression);
        }
        const std::string package = package_line_for(students_class);
        writer.add("JudgeRuntime.java", writer.part("JudgeRuntime.java", {{"@PACKAGE@", package}}),
                   Origin::Judge);
        const std::string text = writer.part(
            "JudgeCalls.java",
            {{"@PACKAGE@", package}, {"@PRELUDE@", prelude}, {"@CALLS@", classes_of_calls(methods)}});
        writer.add("JudgeCalls.java", text, Origin::Problem).is_driver = true;
    }

    void add_probes(Source& source, std::size_t main, const std::string& probes) const override {
        source.files[main].text += probes;
        source = source.with_flags({"-nowarn", "-XDstringConcat=inline"});
    }
};

}  // namespace

JavaClasses java_classes_in(const std::vector<Token>& tokens) {
    const auto text = [&](std::size_t at) { return at < tokens.size() ? tokens[at].text : ""; };
    JavaClasses outline;
    std::string package;
    std::vector<std::string> scopes;
    std::string next_class;
    bool is_public = false;
    for (std::size_t at = 0; at < tokens.size() && scopes.size() < 1000; ++at) {
        const std::string_view word = text(at);

        if (word == "package" && scopes.empty()) {
            while (++at < tokens.size() && text(at) != ";") package += text(at);
            package += '.';
        } else if (starts_a_class(word) && text(at - 1) != "." && !text(at + 1).empty() &&
                   is_word_byte(text(at + 1)[0])) {
            next_class = (scopes.empty() ? package : scopes.back() + "$") + std::string(text(at + 1));
            outline.class_names.emplace(text(at + 1));
            if (scopes.empty()) outline.top_classes.push_back(next_class);
            if (scopes.empty() && is_public) outline.public_class = text(at + 1);
            is_public = false;
        } else if (word == "{") {
            scopes.push_back(std::exchange(next_class, {}));
        } else if (word == "}" && !scopes.empty()) {
            scopes.pop_back();
        } else if (word == "public" && scopes.empty()) {
            is_public = true;
        } else if (word == "void" && text(at + 1) == "main") {
            add_main(scopes, outline);
        }
    }
    return outline;
}

const Syntax& java_syntax() {
    static const JavaSyntax syntax;
    return syntax;
}

}  // namespace judge
