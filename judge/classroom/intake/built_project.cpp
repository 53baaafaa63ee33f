#include "classroom/intake/built_project.hpp"

#include <algorithm>

#include "base/files.hpp"
#include "base/text.hpp"
#include "classroom/intake/placing.hpp"
#include "classroom/intake/project.hpp"
#include "programs/toolchain/self_built.hpp"

namespace judge {
namespace {

/// The build files that are nearest the top, among those that may be for the problem.
std::vector<const UploadedFile*> build_files_for(const UploadedFiles& files, const WantedProblems& problems,
                                                 std::size_t problem) {
    const WantedProblem& wanted = problems[problem];
    std::map<std::ptrdiff_t, std::vector<const UploadedFile*>> by_depth;
    for (const auto& file : files) {
        if (file.kind != UploadedFile::Kind::File || !is_build_file(file.name, wanted.problem->course.build))
            continue;
        const bool is_its_own =
            problems.size() == 1 || std::ranges::count(problems_named_by(file.name, problems), problem) > 0;
        const bool is_wanted =
            wanted.chosen_file.empty() ? is_its_own : ("/" + file.name).ends_with("/" + wanted.chosen_file);
        if (is_wanted) by_depth[std::ranges::count(file.name, '/')].push_back(&file);
    }
    return by_depth.empty() ? std::vector<const UploadedFile*>{} : by_depth.begin()->second;
}

ProgramFiles project_around(const UploadedFile& build_file, const UploadedFiles& files) {
    const std::string folder = build_file.name.substr(0, build_file.name.rfind('/') + 1);
    ProgramFiles program{.shown_as = to_utf8(build_file.name)};
    KeyBuilder key("built project");
    std::set<fs::path> folders;
    for (const auto& file : files) {
        if (file.name.starts_with(folder))
            folders.insert(fs::path(file.name.substr(folder.size())).parent_path());
        const bool is_left_out = is_document(file.name) || harmless_kind_of(file) == "a compiled file";
        if (file.kind != UploadedFile::Kind::File || !file.name.starts_with(folder) || is_left_out) continue;
        if (program.files.size() == most_program_files)
            throw InputError("there are more than 1,000 files in the project");
        program.files.push_back({file.name.substr(folder.size()), file.stored});
        key.add(program.files.back().name, digest_of(read_untrusted_file(file.stored, largest_program)));
    }
    for (const auto& file : program.files) folders.erase(fs::path(file.name).parent_path());
    for (const fs::path& empty : folders) {
        const bool leads_outside = std::ranges::count(empty, "..") > 0 || empty.is_absolute();
        if (!leads_outside && program.files.size() < most_program_files)
            program.files.push_back({empty / folder_keeper});
    }
    program.digest = key.finish();
    program.fingerprint = program.digest.hex;
    return program;
}

}  // namespace

void select_built_project(const ExpandedFiles& files, const WantedProblems& problems, std::size_t problem,
                          Sorting& sorting) {
    Selection& selection = sorting.selections[problem];
    const auto found = build_files_for(files.files, problems, problem);
    if (found.empty() && !selection.program && selection.doubts.empty()) return;
    const Problem& wanted = *problems[problem].problem;
    if (found.size() != 1) {
        const std::string kind = wanted.course.build == BuildTool::Make ? "Makefile" : "CMakeLists.txt";
        selection = {.doubts = {{.reason = (found.empty() ? "found no " : "found more than one ") + kind +
                                           " for " + wanted.id,
                                 .remedy = name_file_or_score}}};
        return;
    }
    selection = {.program = project_around(*found[0], files.files)};
    const std::string folder = found[0]->name.substr(0, found[0]->name.rfind('/') + 1);
    std::set<std::string> used;
    for (const auto& file : selection.program->files) used.insert(folder + file.name);
    for (auto& fate : sorting.fates) {
        if (used.contains(fate.file)) fate = {fate.file, FileFate::State::Used, "part of " + wanted.id};
    }
    std::erase_if(sorting.notes, [](const std::string& note) { return note.starts_with("did not use"); });
}

void doubt_unused_build_file(const ExpandedFiles& files, Selection& selection) {
    for (const auto& file : files.files) {
        if (!selection.program || file.kind != UploadedFile::Kind::File ||
            !is_build_file(file.name, BuildTool::Make))
            continue;
        const std::string text = read_untrusted_file(file.stored, Bytes::kib(64));
        if (contains(text, " -D") || contains(text, "=-D"))
            selection.doubts.push_back(
                {Doubt::Holds::IfNothingEarned, file.name + " defines macros, and is not used",
                 "put 'build: make' in the assignment, or set a score in the adjustments"});
    }
}

}  // namespace judge
