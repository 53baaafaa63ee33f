#include "classroom/intake/submission.hpp"

#include <algorithm>

#include "base/files.hpp"
#include "base/log.hpp"
#include "classroom/intake/sorting.hpp"

namespace judge {
namespace {

Source read_lone_file(const UploadedFile& file, const ProgramPath& where, const Problem& problem,
                      const SourceLoader& loader) {
    const std::string name = fs::path(file.name).filename();
    return loader.submission({{name, name, read_input_file(file.stored, largest_program)}}, where, problem);
}

}  // namespace

Source read_submission(const ProgramPath& where, const Problem& problem, const Languages& languages,
                       const SourceLoader& loader, Scratch& scratch) {
    if (!fs::is_directory(where.path) && !is_archive_name(where.path))
        return read_lone_file({where.path, where.path}, where, problem, loader);
    const Language* only =
        where.language.empty() ? nullptr : &languages.named(where.language, {"--language"});
    const WantedProblems wanted{{.problem = &problem}};
    Unpacker unpacker(scratch);
    const ExpandedFiles expanded = unpacker.expand(unpacker.open_download(where.path));
    Sorting sorting = FileSorter(wanted, languages, only).sort(expanded, wanted);
    Selection& selection = sorting.selections[0];
    if (!selection.program) {
        UploadedFiles files = expanded.files;
        std::erase_if(files, [](const UploadedFile& file) { return file.kind != UploadedFile::Kind::File; });
        if (only != nullptr && files.size() == 1) return read_lone_file(files[0], where, problem, loader);
        if (!selection.doubts.empty()) throw InputError({where.path}, selection.doubts[0].reason);
        if (only != nullptr) throw InputError({where.path}, "holds no " + only->name + " source");
        throw UnknownLanguage({where.path}, languages.refusal_of(where.path));
    }
    for (const auto& note : sorting.notes) log::note(where.path.string() + ": " + note);
    for (const auto& doubt : selection.doubts) {
        if (doubt.remedy.starts_with("put 'build"))
            log::warning(doubt.reason + "; put 'build: make' in judge.yaml to use it");
    }
    if (only != nullptr) selection.program->language = only->id;
    return selection.program->load(loader, problem);
}

}  // namespace judge
