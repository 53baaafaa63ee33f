#include "classroom/intake/sorting.hpp"

#include <algorithm>

#include "base/files.hpp"
#include "base/log.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "classroom/intake/built_project.hpp"
#include "classroom/intake/placing.hpp"
#include "classroom/intake/project.hpp"

namespace judge {
namespace {

/// Whether a file is named as a copy of another would be, such as "helper (1).py" or "old/helper.py".
bool is_named_after(const ProjectFile& file, const ProjectFile& original) {
    if (!original.is_source || original.stem() == "__init__") return false;
    if (fs::path(file.name()).extension() != fs::path(original.name()).extension()) return false;
    const auto words = letter_runs(folded(to_utf8(file.stem())));
    const auto original_words = letter_runs(folded(to_utf8(original.stem())));
    const auto is_same_word = [](const std::string& word, const std::string& wanted) {
        return word.starts_with(wanted) && std::ranges::all_of(word.substr(wanted.size()), is_digit);
    };
    return !std::ranges::search(words, original_words, is_same_word).empty();
}

/// The same whatever an editor has done to the line ends.
Digest digest_of_text(const fs::path& file) {
    return digest_of(trim(replace_all(without_bom(read_untrusted_file(file, Bytes::mib(1))), "\r\n", "\n")));
}

void add_starter_files(const Problem& problem, std::set<Digest>& digests) {
    for (const ListedPath& library : problem.libraries)
        std::ranges::transform(library.files, std::inserter(digests, digests.end()), digest_of_text);
    std::error_code absent;
    for (const auto& entry : fs::recursive_directory_iterator(problem.root / "attachments", absent)) {
        if (entry.is_regular_file()) digests.insert(digest_of_text(entry));
    }
}

bool takes_whole_folder(const Problem& problem) {
    return !problem.suites.empty() &&
           (problem.suites[0]->framework->takes_whole_folder() || !problem.list_of_tests.empty());
}

/// Gives each file its fate, and each problem the doubts that follow from those.
class Accountant {
public:
    Accountant(const Project& project, const WantedProblems& problems, std::vector<Placement> placements,
               const std::vector<std::vector<TeachersCode>>& teachers_code,
               const std::set<Digest>& starter_files)
        : project_(project),
          problems_(problems),
          starter_files_(starter_files),
          placements_(std::move(placements)) {
        for (const auto& codes : teachers_code) {
            for (const auto& code : codes)
                teachers_names_.insert(code.file_names.begin(), code.file_names.end());
        }
    }

    Sorting account(const std::vector<FileFate>& archives) {
        sorting_ = {.fates = project_.set_aside, .notes = project_.notes};
        for (const auto& fate : archives) add_container(fate);
        for (const auto& fate : project_.unread) add_container(fate);
        for (std::size_t problem = 0; problem < problems_.size(); ++problem) select(problem);
        for (std::size_t position = 0; position < project_.files.size(); ++position) {
            sorting_.fates.push_back(fate_of(position));
            if (sorting_.fates.back().state == FileFate::State::InDoubt) unused_.push_back(position);
        }
        note_unused_sources();
        for (std::size_t problem = 0; problem < problems_.size(); ++problem) {
            if (placements_[problem].program) doubt_program(problem);
            if (placements_[problem].is_empty()) doubt_absence(problem);
        }
        keep_texts_to_choose_from();
        std::ranges::stable_sort(sorting_.fates, {}, &FileFate::file);
        return std::move(sorting_);
    }

private:
    [[nodiscard]] const ProjectFile& at(std::size_t position) const { return project_.files[position]; }

    void add_container(const FileFate& fate) {
        const bool is_unread = fate.state == FileFate::State::InDoubt;
        sorting_.fates.push_back(fate);
        sorting_.notes.push_back(is_unread ? fate.detail : "unpacked " + fate.file);
        if (is_unread) unread_.push_back(fate);
    }

    void select(std::size_t problem) {
        const Placement& placement = placements_[problem];
        Selection selection{.doubts = placement.doubts, .is_guess = placement.is_guess};
        if (placement.program) {
            selection.program = gather_files(project_, *placement.program, carried_);
            const std::string& main = at(placement.program->main).name();
            if (placement.is_guess)
                sorting_.notes.push_back("took " + main + " for " + problems_[problem].problem->id +
                                         ", the only problem without a file");
            std::vector<std::size_t> copies = placement.copies;
            std::erase_if(copies,
                          [&](std::size_t copy) { return placement.program->members.contains(copy); });
            if (!copies.empty())
                sorting_.notes.push_back("these are copies of one program: " + main + ", " +
                                         project_.names_of(copies));
            for (const std::size_t member : placement.program->members) {
                if (at(member).is_source) used_texts_.insert(at(member).text);
            }
        }
        sorting_.selections.push_back(std::move(selection));
    }

    [[nodiscard]] FileFate fate_of(std::size_t position) const {
        using enum FileFate::State;
        const ProjectFile& file = at(position);
        std::vector<std::string> roles;
        for (std::size_t problem = 0; problem < problems_.size(); ++problem) {
            const auto& program = placements_[problem].program;
            if (!program || !program->members.contains(position)) continue;
            roles.push_back((program->main == position ? "the main file of " : "part of ") +
                            problems_[problem].problem->id);
        }
        if (!roles.empty()) return {file.given_name, Used, join(roles, ", ")};
        if (teachers_names_.contains(file.filename()))
            return {file.given_name, SetAside, "the problem has its own"};
        if (!starter_files_.empty() && starter_files_.contains(digest_of_text(file.upload.stored)))
            return {file.given_name, SetAside, "the course's own file, unchanged"};
        if (file.is_source && used_texts_.contains(file.text))
            return {file.given_name, SetAside, "a copy of a file that is used"};
        if (!file.is_source && is_in_build_folder(file.name()) && !may_be_code(file.upload))
            return {file.given_name, SetAside, "in a build folder"};
        if (file.gives_way) return {file.given_name, InDoubt, *file.gives_way};
        if (carried_.contains(position))
            return {file.given_name, InDoubt, "lies beside the program, which does not name it"};
        if (!file.is_source) return {file.given_name, InDoubt, "not source in a known language"};
        return {file.given_name, InDoubt,
                file.outline.start == Start::Yes ? "another program" : "no program needs it"};
    }

    void keep_texts_to_choose_from() {
        constexpr std::size_t most_texts = 10;
        if (std::ranges::all_of(sorting_.selections, [](const Selection& one) { return one.doubts.empty(); }))
            return;
        const std::size_t first_fate = sorting_.fates.size() - project_.files.size();
        std::size_t kept = 0;
        for (const std::size_t position : unused_) {
            if (at(position).is_source && ++kept <= most_texts)
                sorting_.fates[first_fate + position].text = clip(at(position).text, Bytes::kib(32).size());
        }
    }

    void note_unused_sources() {
        std::vector<std::size_t> sources = unused_;
        std::erase_if(sources, [&](std::size_t position) {
            const auto disputes = [&](const Placement& one) { return one.disputed.contains(position); };
            return (!at(position).is_source && !may_be_code(at(position).upload)) ||
                   std::ranges::any_of(placements_, disputes);
        });
        if (!sources.empty()) sorting_.notes.push_back("did not use " + project_.names_of(sources));
    }

    [[nodiscard]] std::vector<std::size_t> unused_that_may_be_for(std::size_t problem) const {
        std::vector<std::size_t> files = unused_;
        std::erase_if(files, [&](std::size_t position) {
            return !at(position).named.empty() && !at(position).is_named_for(problem);
        });
        return files;
    }

    void doubt(std::size_t problem, Doubt::Holds holds, const std::string& reason) {
        sorting_.selections[problem].doubts.push_back({holds, reason, name_file_or_score});
    }

    /// Whether it is a program whose own name would have made it the answer, in whatever folder it lies.
    [[nodiscard]] bool is_named_like_the_answer(const ProjectFile& file, std::size_t problem) const {
        return file.language != nullptr && file.outline.start != Start::No &&
               !is_named_like_a_test(file.filename(), problems_) &&
               !problems_named_by(file.filename(), {problems_[problem]}).empty();
    }

    void doubt_program(std::size_t problem) {
        using enum Doubt::Holds;
        if (!problems_[problem].chosen_file.empty()) return;
        const Assembly& program = *placements_[problem].program;
        std::vector<std::string> unused;
        for (const std::size_t position : unused_that_may_be_for(problem)) {
            const ProjectFile& file = at(position);
            unused.push_back(file.given_name);
            if (is_named_like_the_answer(file, problem) &&
                !is_named_like_the_answer(at(program.main), problem))
                doubt(problem, UnlessFullMarks,
                      file.given_name + " has the problem's name, and was not used");
            if (file.gives_way || file.outline.start == Start::Yes) continue;
            const auto twin = std::ranges::find_if(program.members, [&](std::size_t member) {
                return (file.outline.start == Start::No && defines_the_same(file, at(member))) ||
                       (member != program.main && is_named_after(file, at(member)));
            });
            if (twin != program.members.end())
                doubt(problem, UnlessFullMarks,
                      at(*twin).given_name + " was used, and " + file.given_name +
                          " may be a later version of it");
        }
        // A newer version of the program may be in there.
        if (!unread_.empty()) doubt(problem, UnlessFullMarks, unread_[0].detail);
        if (!unused.empty()) sorting_.selections[problem].doubts.push_back(unused_files_doubt(unused));
        if (!program.guessed.empty())
            doubt(problem, IfNothingEarned,
                  "these files were added by a guess: " +
                      project_.names_of({program.guessed.begin(), program.guessed.end()}));
        if (teachers_names_.contains(at(program.main).filename()))
            doubt(problem, IfNothingEarned, "the problem has a file of that name, which took its place");
    }

    /// A problem that seems to be left out may be in a file that could not be read or placed.
    void doubt_absence(std::size_t problem) {
        using enum Doubt::Holds;
        if (!problems_[problem].chosen_file.empty()) return;
        if (!unread_.empty()) doubt(problem, Always, unread_[0].detail);
        const bool has_programs =
            std::ranges::any_of(placements_, [](const Placement& one) { return one.program.has_value(); });
        std::vector<std::size_t> unplaced;
        for (const std::size_t position : unused_that_may_be_for(problem)) {
            const ProjectFile& file = at(position);
            if (file.gives_way && file.named.empty() && has_programs && file.outline.start == Start::No)
                continue;
            if (file.language != nullptr) {
                unplaced.push_back(position);
            } else if (!file.is_source && may_be_code(file.upload)) {
                doubt(problem, Always, file.given_name + " may be a program, but has no known file ending");
            } else if (file.is_named_for(problem)) {
                doubt(problem, IfNothingEarned, file.given_name + " is not source in a known language");
            }
        }
        // A second program in another problem's folder may be this one's.
        for (const std::size_t position : unused_) {
            const ProjectFile& file = at(position);
            const bool is_named_by_folder =
                !file.named.empty() && problems_named_by(file.filename(), problems_).empty();
            const auto disputes = [&](const Placement& one) { return one.disputed.contains(position); };
            if (is_named_by_folder && !file.is_named_for(problem) && !file.gives_way &&
                file.outline.start == Start::Yes && std::ranges::none_of(placements_, disputes))
                unplaced.push_back(position);
        }
        if (!unplaced.empty())
            doubt(problem, Always, "cannot tell which problem these are for: " + project_.names_of(unplaced));
    }

    const Project& project_;
    const WantedProblems& problems_;
    const std::set<Digest>& starter_files_;
    std::vector<Placement> placements_;
    std::set<std::string> teachers_names_;
    Sorting sorting_;
    std::set<std::size_t> carried_;
    std::set<std::string_view> used_texts_;
    std::vector<std::size_t> unused_;
    std::vector<FileFate> unread_;
};

Source read_lone_file(const UploadedFile& file, const ProgramPath& where, const Problem& problem,
                      const SourceLoader& loader) {
    const std::string name = fs::path(file.name).filename();
    return loader.submission({{name, name, read_input_file(file.stored, largest_program)}}, where, problem);
}

}  // namespace

const Doubt* Selection::obstacle() const {
    const auto found = std::ranges::find(doubts, Doubt::Holds::Always, &Doubt::holds);
    return found == doubts.end() ? nullptr : &*found;
}

FileSorter::FileSorter(const WantedProblems& problems, const Languages& languages, const Language* only)
    : languages_(languages), only_(only) {
    for (const auto& wanted : problems) {
        teachers_code_.push_back(read_teachers_code(*wanted.problem, languages));
        add_starter_files(*wanted.problem, starter_files_);
    }
}

Sorting FileSorter::sort(const ExpandedFiles& files, const WantedProblems& problems) const {
    try {
        const Project project = read_project(files.files, problems, languages_, only_);
        Sorting sorting = Accountant(project, problems, place_programs(project, problems, teachers_code_),
                                     teachers_code_, starter_files_)
                              .account(files.archives);
        for (std::size_t problem = 0; problem < problems.size(); ++problem) {
            if (takes_whole_folder(*problems[problem].problem)) {
                select_folder_for_suite(files, problems, problem, sorting);
            } else if (problems[problem].problem->course.build == BuildTool::None) {
                if (problems[problem].problem->suites.empty())
                    doubt_unused_build_file(files, sorting.selections[problem]);
            } else {
                select_built_project(files, problems, problem, sorting);
            }
        }
        return sorting;
    } catch (const InputError& error) {
        const Selection refused{
            .doubts = {{.reason = error.what(),
                        .remedy = "remove what does not belong, or set a score in the adjustments"}}};
        Sorting sorting{.selections = std::vector(problems.size(), refused), .fates = files.archives};
        for (const auto& file : files.files)
            sorting.fates.push_back({.file = file.name, .detail = "not read"});
        return sorting;
    }
}

Doubt unused_files_doubt(const std::vector<std::string>& names) {
    return {Doubt::Holds::IfNothingEarned, "these files were not used: " + short_list(names),
            name_file_or_score};
}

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
