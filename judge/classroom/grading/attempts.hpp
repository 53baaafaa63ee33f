#pragma once

#include <vector>

#include "classroom/intake/problem_names.hpp"
#include "classroom/intake/sorting.hpp"
#include "classroom/intake/upload.hpp"
#include "classroom/lms/platform.hpp"
#include "programs/languages/language.hpp"

namespace judge {

/// The parts of one upload that the student keeps in folders such as attempt1/ and attempt2/.
struct AttemptFolders {
    /// Oldest first. Just one, with everything, unless each source is in such a folder.
    std::vector<ExpandedFiles> attempts;
    /// Whether the folders have only numbers for names, which could mean something else.
    bool is_guess = false;
};

AttemptFolders split_attempt_folders(ExpandedFiles upload, const WantedProblems& problems,
                                     const Languages& languages);

/// The files and the time of a cloned repository's last commit before the deadline, or of its newest if all
/// but the first are later. Throws InputError if there is no such commit.
Attempt attempt_at_deadline(const fs::path& repository, const Timestamp& deadline, Unpacker& unpacker);

/// What counts of all that a student handed in.
struct ReceivedWork {
    /// One for each problem, from the last attempt that has a program for it.
    std::vector<Selection> selections;
    /// The last attempt that counts for some problem, or else the last of all. It points into the hand-in.
    const Attempt* timed_by = nullptr;
    std::vector<FileFate> fates;
    std::vector<std::string> notes;
};

/// What is the same for a whole class.
struct Reception {
    const Languages& languages;
    const FileSorter& sorter;
    Unpacker& unpacker;
    const Platform& platform;
};

ReceivedWork receive_work(const HandIn& hand_in, const WantedProblems& problems, const Reception& reception);

}  // namespace judge
