#include "programs/languages/c/c.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/hash.hpp"
#include "programs/languages/arrangement.hpp"
#include "programs/languages/harness.hpp"

namespace judge {
namespace {

/// g++ takes a .c file for C++, and then it lacks the names that extern "C" asks for.
bool asks_for_c_names(const Source& source) {
    return std::ranges::any_of(source.files,
                               [](const SourceFile& file) { return contains(file.text, "extern \"C\""); });
}

/// A C++ compiler would refuse these, or hold the teacher's code to them.
bool is_for_c_alone(const std::string& flag) {
    return flag.starts_with("-std=") || flag == "-ansi" || flag.starts_with("-pedantic") ||
           (flag.starts_with("-W") && !flag.starts_with("-Wl,"));
}

std::string as_shell_line(const Arguments& command) {
    Arguments quoted;
    std::ranges::transform(command, std::back_inserter(quoted), shell_quote);
    return join(quoted, " ") + "\n";
}

/// Tests that declare a C function without extern "C" ask for a name such as _Z4halfi, which is then made
/// half.
constexpr const char* use_c_names = R"sh(
for object in .tmp/cpp-*.o; do
    nm -u "$object" | grep -o '_Z[0-9].*' | while read -r symbol; do
        rest=${symbol#_Z}; length=${rest%%[!0-9]*}
        name=$(echo "${rest#"$length"}" | cut -c "1-$length")
        if grep -qx "$name" .tmp/c-names; then echo "$symbol $name"; fi
    done > .tmp/renamed
    if [ -s .tmp/renamed ]; then objcopy --redefine-syms=.tmp/renamed "$object"; fi
done
)sh";

/// For C under tests in C++. Each C file is compiled as C, with C's flags. Tests that include such a file get
/// it as C++, with the conversions that C allows.
Arguments compile_c_for_cpp(const Source& source, Placeholders values) {
    Placeholders for_cpp = values;
    for_cpp["{flags}"] = source.tests_language->flags;
    std::ranges::remove_copy_if(values.at("{flags}"), std::back_inserter(for_cpp["{flags}"]), is_for_c_alone);
    append(for_cpp["{flags}"], {"-fpermissive", "-w", "-lstdc++", "-lm"});
    const Arguments& compile_cpp = source.tests_language->language->compile;
    std::string script = ": > .tmp/c-names\n";
    Arguments objects;
    for (const SourceFile& file : source.files) {
        const bool is_c = source.language->compiles(file.name);
        const bool is_included_main_file = is_c && !file.is_compiled && &file == source.files.data();
        if (!file.is_compiled && !is_included_main_file) continue;
        values["{sources}"] = for_cpp["{sources}"] = {"-c", file.name};
        Arguments command = is_c ? expand(source.language->compile, values) : expand(compile_cpp, for_cpp);
        // Tests include a file to reach its static functions.
        if (is_included_main_file) command.emplace_back("-Wno-unused-function");
        const std::string object =
            fmt::format(".tmp/{}-{}.o", is_c ? "c" : "cpp", &file - source.files.data());
        script += as_shell_line(command) + as_shell_line({"mv", "main", object});
        if (!file.is_compiled) continue;
        objects.push_back(object);
        if (is_c) script += "nm -g --defined-only " + object + " | sed 's/.* //' >> .tmp/c-names\n";
    }
    for_cpp["{sources}"] = objects;
    return {"/bin/sh", "-ec", script + use_c_names + as_shell_line(expand(compile_cpp, for_cpp))};
}

void add_runtime(HarnessWriter& writer) {
    writer.add("judge_runtime.h", writer.part("runtime.h"), SourceFile::Origin::Judge);
    writer.add("judge_runtime" + writer.language.extensions[0], "#include \"judge_runtime.h\"\n",
               SourceFile::Origin::Judge);
}

struct CSyntax : Syntax {
    using Origin = SourceFile::Origin;

    CSyntax()
        : Syntax(
              {.name = "c",
               .is_always_compiled = true,
               .is_native = true,
               .has_preprocessor = true,
               .has_statements = true,
               .has_calls = true,
               .main_returns_exit_code = true,
               .warning_flags = {"-Wall", "-Wextra", "-Wno-unused-result"},
               .leak_flags = {"-O0", "-g", "-w", "-fsanitize=address"},
               .debugger_flags = {"-g", "-O0"},
               .flags_without_main = {"-Wl,--wrap=main", "-Wl,--defsym=__wrap_main=0"},
               .trial_flags = {"-O0", "-w", "-ftrivial-auto-var-init=pattern", "-fno-diagnostics-show-caret"},
               .switches =
                   SwitchStyle{.probe_prefix = "judge_",
                               .declarations = "int judge_at(int place); int judge_is(int variant);\n",
                               .as_truth = "!!",
                               .probes_part = "probes.h",
                               .candidates_in_a_build = 800}}) {}

    [[nodiscard]] Outline outline(const Language& language, const std::string& /*ending*/,
                                  std::string_view text) const override {
        return outline_c(language, text);
    }

    [[nodiscard]] Companions companions(const Language& /*language*/) const override {
        return Companions::ThoseThatIncludeItsHeaders;
    }

    void read_statements(Structure& code) const override { read_c_statements(code); }

    void add_edits(const Structure& code, CandidateList& list) const override {
        const CDialect dialect{.absolute_value = "fabs", .long_one = "1LL", .is_c = true};
        add_c_expression_edits(code, dialect, list);
        add_c_statement_edits(code, dialect, list);
    }

    void arrange(Source& source, const ProgramPath& program) const override {
        for (SourceFile& file : source.files) {
            // A compiler can read any file whose name it is given, but cannot list a folder for the student.
            const fs::path name = file.name;
            if (file.is_driver)
                file.name = name.parent_path() /
                            ("driver-" + digest_of(file.text).hex.substr(0, 24) + name.extension().string());
        }
        source.entry = entry_file_of(source, program);
        if (source.files.size() > 1) prepare_c_project(source);
    }

    [[nodiscard]] Arguments compile_command(const Source& source, const Placeholders& values) const override {
        if (source.tests_language) return compile_c_for_cpp(source, values);
        const bool links_c = is_among(".c", source.language->also_compiles) && asks_for_c_names(source);
        Placeholders marked = values;
        marked["{sources}"].clear();
        for (const std::string& name : values.at("{sources}")) {
            const bool is_c = links_c && name.ends_with(".c") && name != source.entry;
            append(marked["{sources}"], is_c ? Arguments{"-xc", name, "-xnone"} : Arguments{name});
        }
        return expand(source.language->compile, marked);
    }

    /// The calls are compiled together with the main file, so that they see its types and static functions.
    /// They run as a constructor, which leaves the student's own main as it is.
    void add_calls(HarnessWriter& writer) const override {
        const std::string& ending = writer.language.extensions[0];
        const bool is_c = ending == ".c";
        add_runtime(writer);
        std::string& main_name = writer.files[0].name;
        if (main_name.starts_with('-') || main_name.find_first_of("@\"\\\n") != std::string::npos)
            main_name = "solution" + ending;
        std::string includes = "#include \"judge_show.h\"\n#include \"" + main_name + "\"\n";
        std::string calls = "#pragma GCC system_header\n";
        for (const auto& file : writer.teachers) calls += file.text + "\n";
        calls += is_c ? "__attribute__((constructor)) static void judge_call(void) {\n"
                      : "static int judge_call() {\n";
        for (const auto& call : writer.harness.calls) {
            const auto [steps, expression] = split_call(call.text, writer.language);
            calls +=
                fmt::format("/* {} */ if (!__builtin_strcmp(judge_key, \"{}\")) {{ {} JUDGE_SHOW({}); }}\n",
                            call.place, digest_of(call.text).hex, steps, expression);
        }
        calls += is_c ? "}\n" : "return 0;\n}\nstatic int judge_called = judge_call();\n";
        writer.add("judge_show.h", writer.part(is_c ? "show_c.h" : "show_cpp.h"), Origin::Judge);
        includes += "#include \"" + writer.add_secret({.name = "calls.h", .text = calls}).name + "\"\n";
        writer.add("judge_calls" + ending, includes, Origin::Judge).is_driver = true;
    }

    void add_unit_tests(HarnessWriter& writer) const override {
        if (!fs::exists("/usr/include/gtest/gtest.h") && !fs::exists("/usr/local/include/gtest/gtest.h"))
            throw JudgeError("GoogleTest is not installed. Install it with: apt install libgtest-dev");
        add_runtime(writer);
        writer.rename_for_teachers_code();
        writer.add_secret(writer.teachers[0]);
        writer.add_teachers_files_from(1);
        writer.add("judge_gtest.h", writer.part("gtest_main.h"), Origin::Judge);
        const std::string main =
            "#include \"judge_gtest.h\"\nint main(int argc, char** argv) { return judge_run_test(argc, "
            "argv); }\n";
        writer.add("judge_gtest.cpp", main, Origin::Judge).is_driver = true;
        if (contains(writer.teachers[0].text, "gmock")) writer.libraries.emplace_back("-lgmock");
        writer.libraries.emplace_back("-lgtest");
    }

    void add_probes(Source& source, std::size_t /*main*/, const std::string& probes) const override {
        const std::string name = "judge_probes" + source.language->extensions[0];
        source.files.push_back({name, name, probes, Origin::Judge});
    }
};

}  // namespace

const Syntax& c_syntax() {
    static const CSyntax syntax;
    return syntax;
}

}  // namespace judge
