#pragma once

#include <vector>

#include "classroom/intake/sorting.hpp"
#include "classroom/lms/platform.hpp"

namespace judge {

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
