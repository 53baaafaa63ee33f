#include "programs/toolchain/harness_files.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/files.hpp"
#include "base/hash.hpp"
#include "base/text.hpp"
#include "programs/languages/java_outline.hpp"
#include "programs/languages/tokens.hpp"
#include "programs/toolchain/arrangement.hpp"

namespace judge {
namespace {

using Origin = SourceFile::Origin;
using Substitutions = std::map<std::string, std::string>;

/// A compiler can read any file whose name it is given, so a secret one has a name that cannot be guessed.
std::string secret_name(const SourceFile& file) {
    return "hidden_" + digest_of(file.text).hex.substr(0, 24) + fs::path(file.name).extension().string();
}

/// "a; b; c" is the steps "a; b;" and then the expression "c".
std::pair<std::string, std::string> split_call(std::string call) {
    while (call.ends_with(';')) call.pop_back();
    std::size_t end_of_steps = 0;
    int depth = 0;
    for (const Token& token : tokenize(call)) {
        if (is_one_of(token.text, "( {")) ++depth;
        if (is_one_of(token.text, ") }")) --depth;
        if (token.text == ";" && depth == 0)
            end_of_steps = static_cast<std::size_t>(token.text.data() - call.data()) + 1;
    }
    return {call.substr(0, end_of_steps), call.substr(end_of_steps)};
}

Arguments junit_jars() {
    Arguments jars;
    for (const auto& name :
         split_words("junit4 hamcrest apiguardian-api opentest4j univocity-parsers junit-jupiter-api "
                     "junit-jupiter-engine junit-jupiter-params junit-vintage-engine junit-platform-commons "
                     "junit-platform-engine junit-platform-launcher")) {
        const fs::path jar = "/usr/share/java/" + name + ".jar";
        if (!fs::exists(jar))
            throw JudgeError("JUnit is not installed: there is no " + jar.string() +
                             ". Install it with: apt install junit5");
        jars.push_back(fs::canonical(jar));
    }
    return jars;
}

class HarnessWriter {
public:
    HarnessWriter(std::vector<SourceFile>& files, const Harness& harness, const Language& language,
                  const fs::path& parts)
        : files_(files),
          harness_(harness),
          language_(language),
          parts_(parts),
          teachers_(teachers_files(harness, language)) {}

    Arguments write() {
        if (language_.syntax == Syntax::Python) {
            write_python();
            return {};
        }
        if (harness_.kind == Harness::Kind::Driver) {
            write_driver();
            return {};
        }
        if (language_.syntax == Syntax::Java) return write_java();
        add("judge_runtime.h", part("runtime.h"), Origin::Judge);
        add("judge_runtime" + language_.extensions[0], "#include \"judge_runtime.h\"\n", Origin::Judge);
        if (harness_.kind == Harness::Kind::UnitTests) return write_googletest();
        write_c_calls();
        return {};
    }

private:
    [[nodiscard]] std::string part(const std::string& name, const Substitutions& values = {}) const {
        std::string text = read_input_file(parts_ / name, Bytes::mib(1));
        for (const auto& [key, value] : values) text = replace_all(text, key, value);
        return text;
    }

    SourceFile& add(const std::string& name, std::string text, Origin origin) {
        std::erase_if(files_, [&](const SourceFile& file) {
            return file.name == name && file.origin == Origin::Author;
        });
        return files_.emplace_back(name, name, std::move(text), origin);
    }

    SourceFile& add_secret(const SourceFile& file) {
        SourceFile& added = add(secret_name(file), file.text, Origin::Problem);
        added.original_name = file.name;
        return added;
    }

    /// Headers and helpers keep their names, by which the others ask for them.
    void add_companions(std::size_t first) {
        for (std::size_t index = first; index < teachers_.size(); ++index)
            add(teachers_[index].name, teachers_[index].text, Origin::Problem);
    }

    void write_python() {
        const std::string students_file = files_[0].name;
        const std::string teachers_file = teachers_.empty() ? "" : add_secret(teachers_[0]).name;
        add_companions(1);
        const char* kind = harness_.kind == Harness::Kind::Calls ? "calls" : "unit";
        add("judge_runner.py",
            part("runner.py", {{"@KIND@", harness_.kind == Harness::Kind::Driver ? "driver" : kind},
                               {"@MODULE@", to_hexadecimal(harness_.module)},
                               {"@STUDENTS_FILE@", to_hexadecimal(students_file)},
                               {"@TEACHERS_FILE@", teachers_file}}),
            Origin::Judge)
            .is_driver = true;
    }

    /// The teacher's code may ask for the student's file under the problem's name.
    void rename_for_teachers_code() {
        const std::string wanted = harness_.module + fs::path(files_[0].name).extension().string();
        const auto asks_for_it = [&](const SourceFile& file) {
            return contains(file.text, wanted) || contains(file.text, "/" + harness_.module) ||
                   contains(file.text, "mod " + harness_.module);
        };
        if (language_.syntax != Syntax::Java && !has_file(files_, wanted) &&
            std::ranges::any_of(teachers_, asks_for_it))
            files_[0].name = wanted;
    }

    void write_driver() {
        rename_for_teachers_code();
        std::ranges::stable_partition(teachers_, [&](const SourceFile& file) {
            return language_.compiles(file.name) &&
                   language_.outline(file.name, file.text).start != Start::No;
        });
        if (language_.syntax == Syntax::Java) {
            add(teachers_[0].name, teachers_[0].text, Origin::Problem).is_driver = true;
        } else {
            add_secret(teachers_[0]).is_driver = true;
        }
        add_companions(1);
    }

    Arguments write_googletest() {
        if (!fs::exists("/usr/include/gtest/gtest.h") && !fs::exists("/usr/local/include/gtest/gtest.h"))
            throw JudgeError("GoogleTest is not installed. Install it with: apt install libgtest-dev");
        rename_for_teachers_code();
        add_secret(teachers_[0]);
        add_companions(1);
        add("judge_gtest.h", part("gtest_main.h"), Origin::Judge);
        add("judge_gtest.cpp",
            "#include \"judge_gtest.h\"\nint main(int argc, char** argv) { return judge_run_test(argc, "
            "argv); }\n",
            Origin::Judge)
            .is_driver = true;
        if (contains(teachers_[0].text, "gmock")) return {"-lgmock", "-lgtest"};
        return {"-lgtest"};
    }

    /// The calls are compiled together with the main file, so that they see its types and static functions.
    /// They run as a constructor, which leaves the student's own main as it is.
    void write_c_calls() {
        const bool is_c = language_.id == "c";
        if (files_[0].name.starts_with('-') || files_[0].name.find_first_of("@\"\\\n") != std::string::npos)
            files_[0].name = "solution" + language_.extensions[0];
        std::string includes = "#include \"judge_show.h\"\n#include \"" + files_[0].name + "\"\n";
        std::string calls = "#pragma GCC system_header\n";
        for (const auto& file : teachers_) calls += file.text + "\n";
        calls += is_c ? "__attribute__((constructor)) static void judge_call(void) {\n"
                      : "static int judge_call() {\n";
        for (const auto& call : harness_.calls) {
            const auto [steps, expression] = split_call(call);
            calls += fmt::format("if (!__builtin_strcmp(judge_key, \"{}\")) {{ {} JUDGE_SHOW({}); }}\n",
                                 digest_of(call).hex, steps, expression);
        }
        calls += is_c ? "}\n" : "return 0;\n}\nstatic int judge_called = judge_call();\n";
        add("judge_show.h", part(is_c ? "show_c.h" : "show_cpp.h"), Origin::Judge);
        includes += "#include \"" + add_secret({.name = "calls.h", .text = calls}).name + "\"\n";
        add("judge_calls" + language_.extensions[0], includes, Origin::Judge).is_driver = true;
    }

    /// half(-9) is a static method of the student's main class.
    static std::string with_class_named(const std::string& call, const std::string& name,
                                        const std::set<std::string>& own_words) {
        const std::vector<Token> tokens = tokenize(call);
        std::string result = call;
        for (std::size_t next = tokens.size(); next > 1; --next) {
            const Token& word = tokens[next - 2];
            const bool is_bare = next == 2 || !is_one_of(tokens[next - 3].text, ". new");
            const bool is_called = word.kind == Token::Kind::Word && tokens[next - 1].text == "(" &&
                                   !is_one_of(word.text, "for if while switch");
            if (is_bare && is_called && !own_words.contains(std::string(word.text)))
                result.insert(static_cast<std::size_t>(word.text.data() - call.data()), name + ".");
        }
        return result;
    }

    [[nodiscard]] std::string java_calls(const std::string& students_class,
                                         const std::string& prelude) const {
        const auto own_words = language_.outline("Prelude.java", prelude).words;
        std::string calls;
        for (const auto& call : harness_.calls) {
            const auto [steps, expression] = split_call(with_class_named(call, students_class, own_words));
            calls += fmt::format(
                "if (judgeRuntime.key.equals(\"{}\")) {{ {} judgeRuntime.report(\"value\", "
                "JudgeRuntime.textOf({})); }}\n",
                digest_of(call).hex, steps, expression);
        }
        return calls;
    }

    Arguments write_java() {
        const bool is_calls = harness_.kind == Harness::Kind::Calls;
        const JavaOutline outline = outline_java(is_calls ? files_[0].text : teachers_[0].text);
        const auto named = std::ranges::find_if(outline.top_classes, [&](const std::string& name) {
            return ("." + name).ends_with("." + outline.public_class);
        });
        std::string subject = outline.top_classes.empty() ? "Main" : outline.top_classes[0];
        if (named != outline.top_classes.end()) subject = *named;
        const std::string package =
            contains(subject, ".") ? "package " + subject.substr(0, subject.rfind('.')) + ";" : "";
        add("JudgeRuntime.java", part("JudgeRuntime.java", {{"@PACKAGE@", package}}), Origin::Judge);
        if (is_calls) {
            const std::string prelude = teachers_.empty() ? "" : teachers_[0].text;
            add("JudgeCalls.java",
                part("JudgeCalls.java", {{"@PACKAGE@", package},
                                         {"@PRELUDE@", prelude},
                                         {"@CALLS@", java_calls(subject, prelude)}}),
                Origin::Problem)
                .is_driver = true;
            return {};
        }
        add_companions(0);
        add("JudgeUnit.java", part("JudgeUnit.java", {{"@PACKAGE@", package}, {"@TEST_CLASS@", subject}}),
            Origin::Judge)
            .is_driver = true;
        return junit_jars();
    }

    std::vector<SourceFile>& files_;
    const Harness& harness_;
    const Language& language_;
    const fs::path& parts_;
    std::vector<SourceFile> teachers_;
};

}  // namespace

std::vector<SourceFile> teachers_files(const Harness& harness, const Language& language) {
    std::vector<SourceFile> files;
    // g++ could compile a C driver too, which is only wanted where there is no other.
    const bool has_own = std::ranges::any_of(harness.files, [&](const fs::path& file) {
        return std::ranges::count(language.extensions, file.extension().string()) > 0;
    });
    for (const auto& file : harness.files) {
        const bool is_borrowed = std::ranges::count(language.also_compiles, file.extension().string()) > 0;
        if (language.is_source(file) && !(is_borrowed && has_own))
            files.push_back({file.filename(), file.filename(),
                             repair_encoding(read_input_file(file, Bytes::mib(4)), language.encoding),
                             Origin::Problem});
    }
    return files;
}

bool has_harness_for(const Harness& harness, const Language& language) {
    if (harness.kind == Harness::Kind::Calls) return language.syntax != Syntax::Other;
    return std::ranges::any_of(harness.files, [&](const fs::path& file) { return language.compiles(file); });
}

Arguments add_harness(std::vector<SourceFile>& files, const Harness& harness, const Language& language,
                      const fs::path& parts) {
    return HarnessWriter(files, harness, language, parts).write();
}

}  // namespace judge
