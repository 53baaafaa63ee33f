#include "programs/languages/python/python.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/process.hpp"
#include "programs/languages/arrangement.hpp"
#include "programs/languages/harness.hpp"

namespace judge {
namespace {

/// Prints the interpreter of the active virtual environment, the folder of `pip install --user`, and then the
/// other folders of packages. What .pth files add comes last.
constexpr const char* packages_question = R"(import site, sys
print(sys.executable if sys.prefix != sys.base_prefix else '')
print(site.USER_SITE if site.ENABLE_USER_SITE else '')
print(*site.getsitepackages(), sep='\n')
if sys.prefix != sys.base_prefix and site.getsitepackages()[0] in sys.path:
    print(*sys.path[sys.path.index(site.getsitepackages()[0]):], sep='\n'))";

/// Python finds a package only from the folder above it, and allows relative imports only in a module. So
/// a main file that is part of a package is started as one, by a script at the top.
void start_as_python_module(Source& source) {
    const auto main = std::ranges::find(source.files, source.entry, &SourceFile::name);
    const fs::path folder = fs::path(source.entry).parent_path();
    const auto references = outline_python(main->text).references;
    const bool is_relative =
        std::ranges::count(references, Reference::Search::Beside, &Reference::search) > 0;
    if (folder.empty() && !is_relative) return;
    const fs::path package = folder.empty() ? "package" : "";
    for (auto& file : source.files) {
        if (source.language->compiles(file.name)) file.name = package / file.name;
    }
    // The path is written in hexadecimal, so that no file name can break out of the quotes.
    const std::string script =
        fmt::format(R"(import os, runpy, sys
path = os.fsdecode(bytes.fromhex('{}'))
sys.path.insert({}, os.path.abspath(os.path.dirname(path)))
runpy.{}, run_name='__main__'{})
)",
                    to_hexadecimal(main->name), is_relative ? 1 : 0,
                    is_relative ? "run_module(os.path.splitext(path)[0].replace('/', '.')" : "run_path(path",
                    is_relative ? ", alter_sys=True" : "");
    source.entry = "__start__.py";
    std::erase_if(source.files, [&](const SourceFile& file) { return file.name == source.entry; });
    source.files.push_back({source.entry, source.entry, script, SourceFile::Origin::Judge});
}

/// `job` tells parts/runner.py what to do.
void add_python_runner(HarnessWriter& writer, const std::string& job) {
    const std::string students_file = writer.files[0].name;
    const std::string teachers_file =
        writer.teachers.empty() ? "" : writer.add_secret(writer.teachers[0]).name;
    writer.add_teachers_files_from(1);
    const std::string runner = writer.part("runner.py", {{"@KIND@", job},
                                                         {"@MODULE@", to_hexadecimal(writer.harness.module)},
                                                         {"@STUDENTS_FILE@", to_hexadecimal(students_file)},
                                                         {"@TEACHERS_FILE@", teachers_file}});
    writer.add("judge_runner.py", runner, SourceFile::Origin::Judge).is_driver = true;
}

struct PythonSyntax : Syntax {
    PythonSyntax()
        : Syntax({.name = "python",
                  .package_stem = "__init__",
                  .has_statements = true,
                  .ends_statements_at_line_ends = true,
                  .has_calls = true,
                  .reports_cause_last = true,
                  .trace_script = "probes.py",
                  .variants_script = "variants.py"}) {}

    [[nodiscard]] Outline outline(const Language& /*language*/, const std::string& /*ending*/,
                                  std::string_view text) const override {
        return outline_python(text);
    }

    [[nodiscard]] Companions companions(const Language& /*language*/) const override {
        return Companions::Mentioned;
    }

    void read_statements(Structure& code) const override { read_python_statements(code); }

    void add_edits(const Structure& code, CandidateList& list) const override {
        add_python_expression_edits(code, list);
        add_python_statement_edits(code, list);
    }

    void arrange(Source& source, const ProgramPath& program) const override {
        source.entry = entry_file_of(source, program);
        if (source.files.size() > 1) start_as_python_module(source);
    }

    [[nodiscard]] std::optional<InstalledPackages> ask_for_packages(const fs::path& tool) const override {
        const CommandResult result = run_command({tool, "-EBc", packages_question});
        const auto lines = split_lines(result.output);
        if (result.exit_code != 0 || lines.size() < 2) return std::nullopt;
        InstalledPackages packages{.launcher = lines[0], .paths = {lines.begin() + 1, lines.end()}};
        std::erase_if(packages.paths, [](const std::string& folder) { return !fs::is_directory(folder); });
        if (!packages.launcher.empty())
            packages.paths.push_back(packages.launcher.parent_path().parent_path() / "pyvenv.cfg");
        if (fs::is_directory(lines[1])) packages.environment = {"PYTHONPATH=" + lines[1]};
        return packages;
    }

    void add_driver(HarnessWriter& writer) const override { add_python_runner(writer, "driver"); }
    void add_calls(HarnessWriter& writer) const override { add_python_runner(writer, "calls"); }
    void add_unit_tests(HarnessWriter& writer) const override { add_python_runner(writer, "unit"); }

    [[nodiscard]] bool has_crashed(std::string_view /*errors_start*/,
                                   std::string_view errors_end) const override {
        return contains(errors_end, "Traceback (most recent call last):\n  File ");
    }
};

}  // namespace

const Syntax& python_syntax() {
    static const PythonSyntax syntax;
    return syntax;
}

}  // namespace judge
