#include "programs/toolchain/source.hpp"

#include <algorithm>

#include "base/files.hpp"
#include "base/text.hpp"
#include "programs/languages/tokens.hpp"
#include "programs/toolchain/arrangement.hpp"
#include "programs/toolchain/driver.hpp"
#include "programs/toolchain/harness_files.hpp"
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

void add_neighbouring_headers(const fs::path& folder, Files& files) {
    for (std::size_t index = 0; index < files.size(); ++index) {
        const std::string text = files[index].text;
        const std::vector<Token> tokens = tokenize(text);
        for (std::size_t at = 1; at < tokens.size(); ++at) {
            if (tokens[at - 1].text != "include") continue;
            const std::string_view rest = std::string_view(text).substr(
                static_cast<std::size_t>(tokens[at].text.data() - text.data()) + 1);
            const std::string name = fs::path(rest.substr(0, rest.find_first_of("\">\n"))).lexically_normal();
            const bool below = !name.starts_with("..") && !name.starts_with('/');
            if (below && !has_file(files, name) && fs::is_regular_file(folder / name))
                add_file(folder / name, name, files);
        }
    }
}

}  // namespace

std::string Source::for_author(std::string message) const {
    for (const auto& file : files) {
        if (file.name != file.original_name) message = replace_all(message, file.name, file.original_name);
    }
    return DriverFilter(*this).apply(message);
}

Source Source::with_flags(const Arguments& more) const {
    Source changed = *this;
    changed.flags = flags.value_or(language->flags);
    changed.flags->insert(changed.flags->end(), more.begin(), more.end());
    return changed;
}

std::vector<SourceText> Source::own_texts() const {
    std::vector<SourceText> texts;
    for (const auto& file : files) {
        if (file.origin == SourceFile::Origin::Author &&
            (files.size() == 1 || language->is_source(file.name)))
            texts.push_back({file.original_name, clip(file.text, Bytes::kib(64).size())});
    }
    return texts;
}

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
    fs::path folder = problem.root / "include" / language.id;
    if (!fs::is_directory(folder)) folder = problem.root / "include/default";
    Files included;
    if (!problem.root.empty()) add_folder(folder, "", included);
    fill_in_constants(included, problem);
    for (auto& file : included) file.origin = SourceFile::Origin::Problem;
    return included;
}

const Language& SourceLoader::language_on(const Problem& problem, const Language& usual) const {
    const auto allows = [&](const char* id) { return std::ranges::count(problem.languages, id) > 0; };
    if (usual.id == "python3" && !allows("python3") && allows("pypy3")) return languages_.named("pypy3", {});
    // GoogleTest is often used on C.
    const bool needs_cpp = usual.id == "c" && problem.harness.kind == Harness::Kind::UnitTests;
    return needs_cpp ? languages_.named("cpp", {}) : usual;
}

Source SourceLoader::submission(Files files, const ProgramPath& where, const Problem& problem) const {
    if (problem.course.build != BuildTool::None) {
        for (auto& file : included_files(problem, languages_.named("cpp", {}))) {
            std::erase_if(files, [&](const SourceFile& own) { return own.name == file.name; });
            files.push_back(std::move(file));
        }
        return self_built_source(std::move(files), problem.course);
    }
    const Language& language = language_on(problem, language_of(files, where));
    Bytes own_size;
    for (const auto& file : files) {
        if (files.size() == 1 || language.is_source(file.name)) own_size += Bytes::of(file.text.size());
    }
    Files included = included_files(problem, language);
    if (has_file(included, withheld_driver_notice)) {
        throw JudgeError(problem.id + " runs " + language.name +
                         " programs through the teacher's driver, which this copy does not hold");
    }
    std::erase_if(files, [&](const SourceFile& file) { return has_file(included, file.name); });
    std::ranges::move(included, std::back_inserter(files));
    const bool has_harness = problem.harness.kind != Harness::Kind::None;
    const bool fits = has_harness && has_harness_for(problem.harness, language);
    const Arguments libraries =
        fits ? add_harness(files, problem.harness, language, harness_parts_) : Arguments{};
    Source source = arrange(std::move(files), language, where);
    source.libraries = libraries;
    if (has_harness && !fits)
        source.refusal = "The tests of this problem cannot run a program in " + language.name + ".";
    source.size = own_size;
    if (problem.flags.contains(language.id)) source.flags = problem.flags.at(language.id);
    return source;
}

Source SourceLoader::example(const ProgramPath& program, const Problem& problem) const {
    Files files = read_program(program.path);
    fill_in_constants(files, problem);
    return submission(std::move(files), program, problem);
}

Source SourceLoader::helper(const fs::path& path, const Problem& problem) const {
    Files files = read_program(path);
    if (fs::is_directory(path) && (has_file(files, "build") || has_file(files, "run"))) {
        fill_in_constants(files, problem);
        return {.language = &script_language(), .files = std::move(files), .entry = "run"};
    }
    const Language& language = language_of(files, {path});
    if (language.syntax == Syntax::C) {
        if (!fs::is_directory(path)) add_neighbouring_headers(path.parent_path(), files);
        const auto uses_kit = [](const SourceFile& file) { return contains(file.text, "judgekit/"); };
        if (std::ranges::any_of(files, uses_kit) && !has_file(files, "judgekit/reader.hpp")) {
            add_folder(kit_.parent_path(), kit_.filename(), files);
        }
    }
    fill_in_constants(files, problem);
    return arrange(std::move(files), language, {path});
}

Source source_from_text(const Language& language, const std::string& text) {
    return arrange({{"sample", "sample", text}}, language, {});
}

}  // namespace judge
