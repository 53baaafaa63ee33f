#include "classroom/intake/built_project.hpp"

#include <algorithm>

#include "base/archive.hpp"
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

/// With its last slash, or empty at the top.
std::string folder_in(const std::string& path) {
    return path.substr(0, path.rfind('/') + 1);
}

ProgramFiles project_in(const std::string& folder, const std::string& shown_as, const UploadedFiles& files) {
    ProgramFiles program{.shown_as = to_utf8(shown_as)};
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

void mark_as_used(const std::string& folder, const Selection& selection, const std::string& problem,
                  Sorting& sorting) {
    std::set<std::string> used;
    for (const auto& file : selection.program->files) used.insert(folder + file.name);
    for (auto& fate : sorting.fates) {
        if (used.contains(fate.file)) fate = {fate.file, FileFate::State::Used, "part of " + problem};
    }
    std::erase_if(sorting.notes, [](const std::string& note) { return note.starts_with("did not use"); });
}

/// The folders below which most of the suites' paths are found.
Arguments best_tops(const Arguments& names, const Problem& problem) {
    std::set<std::string> paths;
    for (const auto& suite : problem.suites) {
        paths.insert(suite->wanted_paths.begin(), suite->wanted_paths.end());
        for (const SourceFile& file : suite->files) paths.insert(file.name);
    }
    std::map<std::string, int> fits;
    int most = 0;
    for (const std::string& name : names) {
        for (std::size_t start = 0;; start = name.find('/', start) + 1) {
            if (paths.contains(name.substr(start))) most = std::max(most, ++fits[name.substr(0, start)]);
            if (name.find('/', start) == std::string::npos) break;
        }
    }
    Arguments tops;
    for (const auto& [top, count] : fits) {
        if (count == most && (tops.empty() || !top.starts_with(tops.back()))) tops.push_back(top);
    }
    return tops;
}

std::string common_folder_of(const Arguments& names) {
    std::string folder = folder_in(names.at(0));
    for (const std::string& name : names) {
        while (!name.starts_with(folder)) folder = folder_in(folder.substr(0, folder.size() - 1));
    }
    return folder;
}

}  // namespace

void select_folder_for_suite(const ExpandedFiles& files, const WantedProblems& problems, std::size_t problem,
                             Sorting& sorting) {
    const WantedProblem& wanted = problems[problem];
    Selection& selection = sorting.selections[problem];
    Arguments names;
    Arguments own_names;
    for (const UploadedFile& file : files.files) {
        if (file.kind != UploadedFile::Kind::File || is_document(file.name)) continue;
        const auto named = problems_named_by(file.name, problems);
        const bool is_its_own = problems.size() == 1 || std::ranges::count(named, problem) > 0;
        if (is_its_own || named.empty()) names.push_back(file.name);
        if (is_its_own) own_names.push_back(file.name);
    }
    Arguments tops = best_tops(names, *wanted.problem);
    if (!wanted.chosen_file.empty()) {
        const auto chosen = std::ranges::find_if(
            names, [&](const std::string& name) { return ("/" + name).ends_with("/" + wanted.chosen_file); });
        if (chosen == names.end()) return;
        std::erase_if(tops, [&](const std::string& top) { return !chosen->starts_with(top); });
        own_names = {*chosen};
    }
    if (tops.empty() && own_names.empty()) return;
    if (tops.size() > 1) {
        selection = {.doubts = {{.reason = "several folders could be the answer: " + short_list(tops),
                                 .remedy = name_file_or_score}}};
        return;
    }
    const std::string top = tops.empty() ? common_folder_of(own_names) : tops[0];
    const std::string main = selection.program ? selection.program->shown_as : "";
    selection = {.program =
                     project_in(top, main.starts_with(top) && !main.empty() ? main : top + ".", files.files)};
    std::ranges::stable_partition(selection.program->files,
                                  [&](const ProgramFiles::File& file) { return top + file.name == main; });
    if (selection.program->files.empty()) {
        selection = {};
        return;
    }
    for (const FileFate& fate : sorting.fates) {
        const bool is_unread = fate.state == FileFate::State::InDoubt && is_archive_name(fate.file);
        if (is_unread)
            selection.doubts.push_back({Doubt::Holds::UnlessFullMarks, fate.detail, name_file_or_score});
    }
    mark_as_used(top, selection, wanted.problem->id, sorting);
}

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
    const std::string folder = folder_in(found[0]->name);
    selection = {.program = project_in(folder, found[0]->name, files.files)};
    mark_as_used(folder, selection, wanted.id, sorting);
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
