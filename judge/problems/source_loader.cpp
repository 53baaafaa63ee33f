#include "problems/source_loader.hpp"

#include <algorithm>

#include "base/files.hpp"
#include "base/process.hpp"
#include "base/text.hpp"
#include "problems/suite_source.hpp"
#include "programs/languages/arrangement.hpp"
#include "programs/languages/harness.hpp"
#include "programs/languages/notebook.hpp"
#include "programs/languages/source.hpp"
#include "programs/languages/tokens.hpp"
#include "programs/toolchain/self_built.hpp"

namespace judge {
namespace {

using Files = std::vector<SourceFile>;

constexpr Bytes size_limit = Bytes::mib(32);
constexpr std::size_t file_limit = 1000;

Bytes total_size(const Files& files) {
    Bytes total;
    for (const auto& file : files) total += Bytes::of(file.text.size());
    return total;
}

void add_file(const fs::path& path, const std::string& name, Files& files) {
    files.push_back({name, name, read_input_file(path, size_limit)});
    if (files.size() > file_limit || total_size(files) > size_limit) {
        throw InputError({path}, "a program may have at most 1,000 files and 32 MiB");
    }
}

void add_folder(const fs::path& root, const fs::path& relative, Files& files) {
    if (std::distance(relative.begin(), relative.end()) > 32)
        throw InputError({root}, "nested more than 32 folders deep");
    for (const auto& entry : visible_entries(root / relative)) {
        if (is_clutter(entry.filename())) continue;
        if (fs::is_directory(entry)) add_folder(root, relative / entry.filename(), files);
        if (fs::is_regular_file(entry)) add_file(entry, relative / entry.filename(), files);
    }
}

Files read_program(const fs::path& path) {
    Files files;
    if (fs::is_directory(path)) {
        add_folder(path, "", files);
    } else {
        add_file(path, path.filename(), files);
    }
    return files;
}

void fill_in_constants(Files& files, const Problem& problem) {
    for (auto& file : files) {
        for (const auto& [name, value] : problem.constants) file.text = replace_all(file.text, name, value);
    }
}

/// No confined program may make a link, so the script gets an `ln` that copies. That starts as a copy
/// of the shell, to be executable, since chmod does nothing in the sandbox.
constexpr const char* build_script = R"(
mkdir "$TMPDIR/bin" && cp /bin/sh "$TMPDIR/bin/ln"
cat > "$TMPDIR/bin/ln" <<'END'
#!/bin/sh
symbolic=
while case $1 in -*) ;; *) false;; esac; do case $1 in -*s*) symbolic=yes;; esac; shift; done
name=${2:-.}
[ -d "$name" ] && name=$name/${1##*/}
case $symbolic$1 in yes/*) from=$1;; yes*) from=$(dirname "$name")/$1;; *) from=$1;; esac
rm -f "$name" && cp -RL "$from" "$name"
END
if [ -f build ]; then PATH=$TMPDIR/bin:$PATH ./build || exit; fi
[ -f run ] || { echo 'there is no file named run' >&2; exit 1; }
)";

/// Not in languages.yaml, where a submission could ask for it.
const Language& script_language() {
    static const Language language{
        .id = "script",
        .name = "build script",
        .tool = "/bin/sh",
        .version = {},
        .compile = {"{tool}", "-c", build_script},
        .run = {"{tool}", "-c", R"(exec "$0" "$@")", "{dir}/run"},
        .reads = {"/bin", "/usr/bin", "/etc/python3*", "/etc/java*", "/usr/local/lib/python3*"},
        .starts_processes = true,
        .is_script = true};
    return language;
}

Language checktestdata_by(const std::string& tool) {
    return {.id = tool,
            .name = "Checktestdata",
            .extensions = {".ctd"},
            .install = "pip install checktestdata",
            .tool = tool,
            .compile = {"/bin/true"},
            .run = {"{tool}", "{entry}"},
            .reads = {"/usr/bin/python3*", "/usr/bin/pypy3*", "/etc/python3*", "/usr/local/lib/python3*",
                      "{prefix}/bin", "{prefix}/lib", "{prefix}/pyvenv.cfg"}};
}

/// DOMjudge's program, or else the one in Python.
const Language& checktestdata_language() {
    static const Language language =
        checktestdata_by(find_on_path("checktestdata").empty() ? "pyctd" : "checktestdata");
    return language;
}

void add_neighbouring_headers(const fs::path& folder, const Language& language, Files& files) {
    // The list grows as headers are found.
    for (std::size_t next = 0; next < files.size(); ++next) {  // NOLINT(modernize-loop-convert)
        const Outline outline = language.outline(files[next].name, files[next].text);
        for (const Reference& include : outline.references) {
            const std::string name = fs::path(include.path).lexically_normal();
            const bool below = !name.starts_with("..") && !name.starts_with('/');
            if (below && !has_file(files, name) && fs::is_regular_file(folder / name))
                add_file(folder / name, name, files);
        }
    }
}

/// Empty if the problem accepts such a source.
std::string refusal_of(const Source& source, const Problem& problem) {
    if (problem.source_limit && source.size > *problem.source_limit)
        return "The source has " + describe(source.size) + "; the limit is " +
               describe(*problem.source_limit) + ".";
    if (is_self_built(*source.language) || problem.allows(*source.language)) return {};
    return source.language->name + " is not allowed here; the languages are " +
           join(texts_of(problem.languages), ", ") + ".";
}

std::optional<Arguments> flags_for(const Language& language, const Problem& problem) {
    const auto own = problem.flags.find(LanguageId(language));
    return own == problem.flags.end() ? std::nullopt : std::optional(own->second);
}

/// The harness's helpers that students are given, in attachments/, are no secret.
void add_given_headers(const Problem& problem, const Language& language, Files& files) {
    for (const fs::path& helper : problem.harness.files) {
        const fs::path given = problem.root / "attachments" / helper.filename();
        if (!language.is_source(helper) || !fs::is_regular_file(given) || has_file(files, helper.filename()))
            continue;
        add_file(given, helper.filename(), files);
        files.back().origin = SourceFile::Origin::Problem;
    }
}

void read_notebooks(Files& files) {
    for (SourceFile& file : files) {
        const std::string name = fs::path(file.name).replace_extension(".py");
        if (!is_notebook(file.name) || !file.is_compiled || has_file(files, name)) continue;
        file.text = code_of_notebook(file.text, file.original_name);
        file.name = name;
    }
}

/// The problem's files replace a student's of the same name.
void add_included(Files included, Files& files) {
    std::erase_if(files, [&](const SourceFile& file) { return has_file(included, file.name); });
    std::ranges::move(included, std::back_inserter(files));
}

}  // namespace

const Language& SourceLoader::language_of(const Files& files, const ProgramPath& program) const {
    if (!program.language.empty()) {
        if (languages_.find(program.language) == nullptr) {
            throw UnknownLanguage({program.path}, "unknown language '" + program.language + "'");
        }
        return *languages_.find(program.language);
    }
    std::set<const Language*> found;
    for (const auto& file : files) {
        if (file.is_compiled) found.insert(languages_.for_file(file.name));
    }
    found.erase(nullptr);
    if (found.empty()) {
        throw UnknownLanguage({program.path}, languages_.refusal_of(program.path));
    }
    std::vector<std::string> names;
    for (const Language* language : found) {
        const auto fits = [&](const SourceFile& file) {
            const Language* own = languages_.for_file(file.name);
            return !file.is_compiled || own == nullptr || own == language ||
                   std::ranges::count(language->also_compiles, fs::path(file.name).extension().string()) > 0;
        };
        if (std::ranges::all_of(files, fits)) return *language;
        names.push_back(language->name);
    }
    throw InputError({program.path}, "holds source in several languages: " + join(names, ", "));
}

Files included_files(const Problem& problem, const Language& language) {
    Files included;
    if (!problem.root.empty()) add_folder(problem.include_folder_for(language), "", included);
    fill_in_constants(included, problem);
    for (auto& file : included) file.origin = SourceFile::Origin::Problem;
    return included;
}

/// A program in a language that is not allowed may also be one in a language that is.
const Language& SourceLoader::language_on(const Problem& problem, const Language& usual) const {
    // NOLINTNEXTLINE(bugprone-return-const-ref-from-parameter): Languages owns it
    if (problem.allows(usual)) return usual;
    for (const Language& language : languages_.all()) {
        if (language.variant_of == usual.id && problem.allows(language)) return language;
    }
    if (problem.suites.empty() || problem.suites[0]->framework->is_shell() ||
        !can_test(*problem.suites[0], usual))
        return usual;  // NOLINT(bugprone-return-const-ref-from-parameter)
    const Language& of_tests = *problem.suites[0]->framework->language;
    return problem.allows(of_tests) ? of_tests : usual;
}

/// A hand-in may hold only headers, and for a command any mix of files.
const Language& SourceLoader::language_under_suites(const Files& files, const ProgramPath& program,
                                                    const Suite& suite) const {
    const Framework& framework = *suite.framework;
    const auto is_code = [&](const SourceFile& file) {
        return file.is_compiled && languages_.for_file(file.name) != nullptr;
    };
    const auto is_for_tests = [&](const SourceFile& file) {
        return framework.language->is_source(file.name);
    };
    const auto first = std::ranges::find_if(files, is_code);
    if (!program.language.empty()) return language_of(files, program);
    if (framework.is_shell())
        return first == files.end() ? *framework.language : *languages_.for_file(first->name);
    const bool is_clear = framework.takes_whole_folder() || first == files.end();
    return is_clear && std::ranges::any_of(files, is_for_tests) ? *framework.language
                                                                : language_of(files, program);
}

Source SourceLoader::with_suite(const Files& files, const Language& language, const ProgramPath& where,
                                const Problem& problem, const Suite& suite) const {
    if (!can_test(suite, language)) {
        Source source = arrange(files, language, where);
        source.refusal = "The tests of this problem cannot run a program in " + language.name + ".";
        return source;
    }
    const auto join_with = [&](const Suite& one) {
        Source joined = joined_with_suite(files, language, one, problem, languages_, installation_);
        joined.flags = flags_for(language, problem);
        return joined;
    };
    Source source = join_with(suite);
    if (!suite.is_secret) return source;
    if (!problem.suites[0]->is_secret) {
        source.without_secrets = std::make_shared<const Source>(join_with(*problem.suites[0]));
    } else if (source.commands) {
        source.without_secrets =
            std::make_shared<const Source>(join_with({.framework = suite.framework,
                                                      .wanted_paths = suite.wanted_paths,
                                                      .students_files = suite.students_files}));
    } else if (std::ranges::any_of(files, [&](const SourceFile& file) {
                   return file.is_compiled && language.compiles(file.name);
               })) {
        source.without_secrets = without_secrets(files, source, where, problem);
    } else {
        Files headers = files;
        headers.push_back({"judge_start" + language.extensions[0], "", "#include \"" + files[0].name + "\"\n",
                           SourceFile::Origin::Judge});
        headers.back().original_name = headers.back().name;
        source.without_secrets = without_secrets(headers, source, where, problem);
    }
    return source;
}

Source SourceLoader::with_harness(Files files, const Language& language, const ProgramPath& where,
                                  const Problem& problem, const Harness& harness) const {
    if (!problem.kind->can_run(problem.harness, language)) {
        Source source = arrange(std::move(files), language, where);
        source.refusal = "The tests of this problem cannot run a program in " + language.name + ".";
        return source;
    }
    HarnessWriter writer(std::move(files), harness, language, installation_);
    problem.kind->add_harness(writer);
    add_included(library_files(problem, language, writer.libraries), writer.files);
    Source source = arrange(std::move(writer.files), language, where);
    source.libraries = writer.libraries;
    return source;
}

std::shared_ptr<const Source> SourceLoader::without_secrets(Files files, const Source& whole,
                                                            const ProgramPath& where,
                                                            const Problem& problem) const {
    const Language& language = *whole.language;
    const auto is_teachers = [&](const SourceFile& file) {
        return file.origin == SourceFile::Origin::Problem;
    };
    if (!whole.has_driver || std::ranges::none_of(whole.files, is_teachers)) return nullptr;
    const auto harness = problem.kind->public_harness(problem, languages_);
    if (harness == problem.harness) return nullptr;
    Source part;
    if (harness) {
        part = with_harness(std::move(files), language, where, problem, *harness);
    } else {
        while (const SourceFile* driver = find_driver(files, language))
            files.erase(files.begin() + (driver - files.data()));
        add_given_headers(problem, language, files);
        Arguments libraries = language.traits().flags_without_main;
        add_included(library_files(problem, language, libraries), files);
        // The student's files are only compiled, so it does not matter which of them starts.
        const auto first = std::ranges::find_if(
            files, [&](const SourceFile& file) { return file.is_compiled && language.compiles(file.name); });
        const std::string entry =
            where.entry.empty() && first != files.end() ? first->original_name : where.entry;
        part = arrange(std::move(files), language, {where.path, where.language, entry});
        part.libraries = libraries;
        // It is never run, so any name will do for a start that it lacks.
        if (part.entry.empty()) part.entry = "none";
    }
    part.flags = whole.flags;
    return std::make_shared<const Source>(std::move(part));
}

Source SourceLoader::submission(Files files, const ProgramPath& where, const Problem& problem) const {
    // A command may ask for the notebook itself.
    const auto wants_notebook = [](const auto& suite) {
        return std::ranges::any_of(suite->wanted_paths, is_notebook);
    };
    if (std::ranges::none_of(problem.suites, wants_notebook)) read_notebooks(files);
    const std::set<std::string> outputs = problem.files_to_write();
    if (files.size() > 1)
        std::erase_if(files, [&](const SourceFile& file) { return outputs.contains(file.name); });
    if (problem.course.build != BuildTool::None) {
        add_included(included_files(problem, *languages_.for_file("main.cpp")), files);
        Source source = self_built_source(std::move(files), problem.course.build, problem.course.executable);
        add_shell_tools(source.files, installation_);
        source.refusal = refusal_of(source, problem);
        return source;
    }
    const Language& language = language_on(
        problem, problem.suites.empty() ? language_of(files, where)
                                        : language_under_suites(files, where, *problem.suites[0]));
    Bytes own_size;
    for (const auto& file : files) {
        if (files.size() == 1 || language.is_source(file.name)) own_size += Bytes::of(file.text.size());
    }
    // Files for the language of the tests serve where there are none for the program's own.
    const bool has_own_folder =
        problem.include_folders.contains(LanguageId(language)) || problem.suites.empty();
    Files included =
        included_files(problem, has_own_folder ? language : *problem.suites[0]->framework->language);
    if (has_file(included, withheld_driver_notice))
        throw JudgeError(problem.id + " runs " + language.name +
                         " programs through the teacher's driver, which this copy does not hold");
    add_included(std::move(included), files);

    std::vector<Source> with_suites;
    with_suites.reserve(problem.suites.size());
    for (const auto& suite : problem.suites)
        with_suites.push_back(with_suite(files, language, where, problem, *suite));
    Source source;
    if (problem.has_only_suites()) {
        source = with_suites.back();
    } else {
        source = with_harness(files, language, where, problem, problem.harness);
        source.flags = flags_for(language, problem);
        source.without_secrets = without_secrets(std::move(files), source, where, problem);
    }
    source.size = own_size;
    if (source.refusal.empty() && !with_suites.empty()) source.refusal = with_suites[0].refusal;
    if (source.refusal.empty()) source.refusal = refusal_of(source, problem);
    source.with_suites = std::move(with_suites);
    return source;
}

Source SourceLoader::example(const ProgramPath& program, const Problem& problem) const {
    Files files = read_program(program.path);
    if (problem.course.build != BuildTool::None && fs::is_directory(program.path)) {
        for (const fs::path& entry : visible_entries(program.path)) {
            const std::string keeper = entry.filename() / folder_keeper;
            if (fs::is_directory(entry) && visible_entries(entry).empty()) files.push_back({keeper, keeper});
        }
    }
    fill_in_constants(files, problem);
    return submission(std::move(files), program, problem);
}

Source SourceLoader::helper(const fs::path& path, const Problem& problem) const {
    Files files = read_program(path);
    if (fs::is_directory(path) && (has_file(files, "build") || has_file(files, "run"))) {
        fill_in_constants(files, problem);
        return {.language = &script_language(), .files = std::move(files), .entry = "run"};
    }
    if (path.extension() == ".ctd" && !fs::is_directory(path)) {
        fill_in_constants(files, problem);
        return {.language = &checktestdata_language(), .files = std::move(files), .entry = path.filename()};
    }
    const Language& language = language_of(files, {path});
    if (language.traits().has_preprocessor) {
        if (!fs::is_directory(path)) add_neighbouring_headers(path.parent_path(), language, files);
        const auto uses_kit = [](const SourceFile& file) { return contains(file.text, "judgekit/"); };
        if (std::ranges::any_of(files, uses_kit) && !has_file(files, "judgekit/reader.hpp")) {
            add_folder(installation_.kit().parent_path(), installation_.kit().filename(), files);
        }
    }
    fill_in_constants(files, problem);
    return arrange(std::move(files), language, {path});
}

}  // namespace judge
