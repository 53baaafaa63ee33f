#include "problems/formats/foreign_formats.hpp"

#include <algorithm>

#include "base/archive.hpp"
#include "base/files.hpp"
#include "base/text.hpp"

namespace judge {
namespace {

struct ForeignFormat {
    const char* name;
    /// Its settings, and a key that they hold.
    const char* file;
    std::vector<const char*> signs;
    const char* first_step;
};

const std::vector<ForeignFormat> foreign_formats{
    {"DMOJ", "init.yml", {"test_cases", "archive", "generator"}, "Unpack its archive of tests"},
    {"Hydro",
     "testdata/config.yaml",
     {"time", "memory", "checker", "subtasks", "type"},
     "Name its testdata folder as the problem"},
    {"Hydro", "config.yaml", {"checker_type", "subtasks", "time:", "memory:"}, "Keep its tests as they are"},
    {"CMS",
     "task.yaml",
     {"time_limit", "timeout", "n_input", "infile"},
     "Make its input/ and output/ folders with cmsMake or task-maker"},
    {"CMS", "task.yaml.orig", {"time_limit"}, "Make its input/ and output/ folders with task-maker"},
    {"Library Checker", "info.toml", {"[[tests]]"}, "Make its in/ and out/ folders with its generate.py"}};

bool is_hydros_problem_yaml(const ProblemFiles& files) {
    const auto lines = split_lines(files.start_of("problem.yaml"));
    const auto has_key = [&](const char* key) {
        return std::ranges::any_of(lines, [&](const std::string& line) { return line.starts_with(key); });
    };
    return has_key("pid:") || (has_key("title:") && files.has("testdata"));
}

}  // namespace

void refuse_foreign_file(const fs::path& file) {
    if (lowercase(file.extension().native()) != ".xml") return;
    const std::string text = read_untrusted_file(fs::weakly_canonical(file), Bytes::mib(1));
    if (contains(text, "type=\"coderunner\""))
        throw InputError({file},
                         "these are Moodle CodeRunner questions, which judge does not read. For a question "
                         "that asks for a whole program, save each test's standard input and expected output "
                         "in a folder as NAME.in and NAME.ans");
    if (contains(text, "<fps"))
        throw InputError({file},
                         "these are FPS problems, which judge does not read. Save each test_input and "
                         "test_output in a folder as NAME.in and NAME.ans, and give the limits and any "
                         "special judge in a judge.yaml there");
}

void refuse_foreign_folder(const fs::path& root, const ProblemFiles& files) {
    if (is_hydros_problem_yaml(files))
        throw InputError({root / "problem.yaml"},
                         "this is a Hydro problem, whose settings judge does not read. Name its testdata "
                         "folder as the problem");
    if (files.has("problem.yaml") || files.has("problem.xml")) return;
    for (const auto& format : foreign_formats) {
        const std::string text = files.start_of(format.file);
        if (std::ranges::none_of(format.signs, [&](const char* sign) { return contains(text, sign); }))
            continue;
        throw InputError(
            {root / format.file},
            std::string("this is a ") + format.name + " problem, whose settings judge does not read. " +
                format.first_step +
                ", give its time_limit, memory_limit and any checker in a judge.yaml, and add 'ignore: [" +
                fs::path(format.file).filename().string() + "]' there");
    }
    for (const auto& entry : visible_entries(root)) {
        if (!files.is_ignored(entry.filename())) refuse_foreign_file(entry);
    }
}

fs::path unpack_problem(const fs::path& archive, const fs::path& into) {
    const std::string name = archive.filename();
    fs::path root =
        fs::canonical(into) / (name.starts_with('.') ? "problem" : name.substr(0, name.find_first_of(".$")));
    fs::create_directory(root);
    ArchiveBudget budget{200'000, Bytes::gib(8)};
    std::vector<ArchiveEntry> links;
    unpack(archive, archive, budget, [&](const ArchiveEntry& entry) -> fs::path {
        if (entry.kind == ArchiveEntry::Kind::Unsafe)
            throw InputError({archive}, "'" + entry.name + "' is not a file inside the package");
        if (entry.name.starts_with("__MACOSX/")) return {};
        fs::create_directories((root / entry.name).parent_path());
        if (entry.kind == ArchiveEntry::Kind::Link) links.push_back(entry);
        return root / entry.name;
    });
    // Links come last and every folder exists already, so nothing is ever written through one.
    for (const auto& link : links) fs::create_symlink(link.target, root / link.name);
    for (const auto& link : links) {
        if (!fs::exists(root / link.name) || !is_within(fs::canonical(root / link.name), root)) {
            throw InputError({archive}, "the link '" + link.name + "' leads to nothing inside the package");
        }
    }
    while (visible_entries(root).size() == 1 &&
           fs::is_directory(fs::symlink_status(visible_entries(root)[0])))
        root = visible_entries(root)[0];
    return root;
}

}  // namespace judge
