#include "programs/languages/python/python.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/process.hpp"
#include "base/text.hpp"
#include "programs/languages/arrangement.hpp"
#include "programs/languages/harness.hpp"

namespace judge {
namespace {

/// The lines without comments and without what stands in triple quotes.
std::vector<std::string> code_lines(std::string_view text) {
    std::vector<std::string> lines;
    bool is_in_string = false;
    for (const auto& line : split_lines(replace_all(text, "'''", R"(""")"))) {
        if (!is_in_string) lines.push_back(line.substr(0, std::min(line.find('#'), line.find(R"(""")"))));
        for (auto at = line.find(R"(""")"); at != std::string::npos; at = line.find(R"(""")", at + 3))
            is_in_string = !is_in_string;
    }
    return lines;
}

/// Whether a line at the left margin does something, beyond defining and importing.
bool acts(const std::string& line) {
    if (line.empty() || is_space(line[0]) || line[0] == '@' || line[0] == ')') return false;
    const std::string first = split_words(replace_all(line, ":", " ") + " :")[0];
    if (is_one_of(first, "import from")) return contains(line, ";") && contains(line, "(");
    if (is_one_of(first, "def class async")) return false;
    return contains(line, "(") || is_one_of(first, "for while if try with print");
}

/// "a.b" may be a/b.py or a/b/__init__.py, and needs a/__init__.py.
void add_module(const std::string& module, Reference::Search search, std::vector<Reference>& references) {
    const std::size_t dots = std::min(module.find_first_not_of('.'), module.size());
    if (dots > 0) search = Reference::Search::Beside;
    std::string path;
    for (std::size_t level = 1; level < dots; ++level) path += "../";
    for (const auto& part : split_words(replace_all(module, ".", " "))) {
        references.push_back({path + part + ".py", search});
        path += part + "/";
        references.push_back({path + "__init__.py", search});
    }
}

void add_imports(const std::string& statement, Reference::Search search, std::vector<Reference>& references) {
    constexpr std::size_t longest_statement = 1000;
    std::string spaced = statement.substr(0, longest_statement);
    std::ranges::replace_if(spaced, [](char byte) { return byte == ',' || byte == '(' || byte == ')'; }, ' ');
    const auto words = split_words(spaced);
    const bool has_package = words.size() > 2 && words[0] == "from" && words[2] == "import";
    if (!has_package && (words.empty() || words[0] != "import")) return;
    std::string package;
    if (has_package) {
        add_module(words[1], search, references);
        package = words[1].ends_with('.') ? words[1] : words[1] + ".";
    }
    for (std::size_t at = has_package ? 3 : 1; at < words.size(); ++at) {
        if (words[at] != "as" && words[at - 1] != "as") add_module(package + words[at], search, references);
    }
}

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
    const std::string runner = writer.part(
        "runner.py",
        {{"@KIND@", job},
         {"@MODULE@", to_hexadecimal(writer.harness.module)},
         {"@STUDENTS_FILE@", to_hexadecimal(students_file)},
         {"@TEACHERS_FILE@", teachers_file},
         {"@TEACHERS_NAME@", to_hexadecimal(writer.teachers.empty() ? "" : writer.teachers[0].name)}});
    writer.add("judge_loading.py", writer.part("judge_loading.py"), SourceFile::Origin::Judge);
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
                  .variants_script = "variants.py",
                  .forbid_script = "forbidden.py",
                  .requirements_script = "requirements.py"}) {}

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
};

}  // namespace

Outline outline_python(std::string_view text) {
    const auto search = contains(text, "sys.path") ? Reference::Search::Anywhere : Reference::Search::Upwards;
    Outline outline{.words = words_in(text)};
    bool reads_or_guards = false;
    for (const auto& line : code_lines(text)) {
        if (acts(line)) outline.start = Start::Perhaps;
        if (line.starts_with("def ") || line.starts_with("class "))
            outline.importable_names.insert(leading_name(trim(line.substr(line.find(' ')))));
        reads_or_guards |= contains(line, "__main__") || contains(line, "input(") || contains(line, "stdin");
        if (!contains(line, "import")) continue;
        for (const auto& statement : split_lines(replace_all(replace_all(line, ";", "\n"), ":", "\n")))
            add_imports(statement, search, outline.references);
    }
    if (outline.start == Start::Perhaps && reads_or_guards) outline.start = Start::Yes;
    return outline;
}

const Syntax& python_syntax() {
    static const PythonSyntax syntax;
    return syntax;
}

}  // namespace judge
