#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/files.hpp"
#include "classroom/intake/program_files.hpp"
#include "problems/source_loader.hpp"

namespace judge {

/// What a student handed in for one problem.
struct Selection {
    std::optional<ProgramFiles> program;
    /// Without a program, these say why the problem may have been handed in after all.
    std::vector<Doubt> doubts;
    /// Whether no name tied the program to the problem.
    bool is_guess = false;

    /// The first doubt that holds the grade whatever the program earns. Null if there is none.
    [[nodiscard]] const Doubt* obstacle() const;
};

/// An account of every file of one attempt.
struct Sorting {
    /// One for each problem.
    std::vector<Selection> selections;
    std::vector<FileFate> fates;
    /// Each repair and guess.
    std::vector<std::string> notes;
};

/// Decides which files make up each problem's program, for `grade`, `run` and `stress` alike.
class FileSorter {
public:
    /// `only` restricts the sources to one language, unless it is null.
    FileSorter(const WantedProblems& problems, const Languages& languages, const Language* only = nullptr);

    /// `problems` are those of the constructor, with the files that the teacher chose for this student.
    [[nodiscard]] Sorting sort(const ExpandedFiles& files, const WantedProblems& problems) const;

private:
    const Languages& languages_;
    const Language* only_;
    std::vector<std::vector<TeachersCode>> teachers_code_;
    /// Of the files that the course hands out.
    std::set<Digest> starter_files_;
};

/// The doubt that files which no program uses cast on a zero.
Doubt unused_files_doubt(const std::vector<std::string>& names);

/// The program that `run` and `stress` are given: a file as it is, or what `grade` would find in a folder or
/// an archive. Logs what it guessed or left out. Throws InputError if there is no one program.
Source read_submission(const ProgramPath& where, const Problem& problem, const Languages& languages,
                       const SourceLoader& loader, Scratch& scratch);

}  // namespace judge
