#include "programs/languages/c/c.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/hash.hpp"
#include "programs/languages/arrangement.hpp"
#include "programs/languages/harness.hpp"

namespace judge {
namespace {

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
        if (source.tests_language) return compile_with_tests(source, values);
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

    [[nodiscard]] std::vector<Source> shared_parts(const Source& source) const override {
        return source.tests_language ? parts_without_students_code(source) : std::vector<Source>();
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
