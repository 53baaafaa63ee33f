#pragma once

#include "classroom/assignment.hpp"
#include "classroom/upload.hpp"
#include "toolchain/source.hpp"

namespace judge {

/// What a student handed in for one problem: a program, or a doubt, or nothing.
struct Pick {
    /// Under the names that they are compiled with.
    UploadedFiles files;
    /// The main file's path as the student gave it.
    std::string shown_as;
    /// The file or class to run, where the program has several files.
    std::string entry;
    /// Of the source without regard to white space, and with.
    std::string fingerprint;
    std::string exact_digest;
    /// Whether no name tied the program to the problem.
    bool is_guess = false;
    /// Why other files may have been meant, which matters if these earn nothing. Empty if they surely were
    /// not.
    std::string misgiving;
    /// Why a person has to look. Empty if nobody has to.
    std::string doubt;

    [[nodiscard]] bool is_empty() const { return files.empty() && doubt.empty(); }
};

struct SortedFiles {
    /// One for each problem.
    std::vector<Pick> picks;
    /// Why a problem without a pick may have been handed in after all. Empty if it surely was not.
    std::string leftover;
    bool has_unplaced_source = false;
    /// The names of sources that are part of no pick, apart from the student's own tests.
    std::string unused;
    /// By the position of a problem: why a file that is named for it cannot be graded.
    std::map<std::size_t, std::string> misfits;
};

/// Decides which files of one attempt make up each problem's program. `chosen` names a main file for a
/// problem, by its id, where the teacher has settled a doubt. Every guess is added to `notes`.
SortedFiles sort_files(const UploadedFiles& files, const Assignment& assignment, const Languages& languages,
                       const std::map<std::string, std::string>& chosen, std::vector<std::string>& notes);

/// Reads the files of a pick. Throws InputError past the size of a program.
std::vector<SourceFile> read_pick(const Pick& pick);

}  // namespace judge
