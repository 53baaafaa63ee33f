#pragma once

#include <map>
#include <string>
#include <vector>

#include "classroom/lms/hand_in.hpp"

namespace judge {

/// Reads the names of a download that no platform made: a folder, a file or an archive for each student.
class FolderNames {
public:
    /// `files` holds no paperwork.
    FolderNames(const UploadedFiles& files, std::vector<std::string> problem_names);

    /// Names that differ only in letter case or Unicode form get the spelling that came first.
    NamedFile parse(const std::string& path);

    /// Whether the path is of a file or an archive whose own name says whose it is.
    [[nodiscard]] bool is_named_by_hand(const std::string& path) const;

private:
    struct Split {
        std::string student;
        std::string problem;
    };

    /// "ann" and "pots" for "ann_pots" or "pots-ann". Empty if the name holds no problem's at either end.
    [[nodiscard]] std::optional<Split> split_off_problem(const std::string& name) const;
    [[nodiscard]] NamedFile parse_students_path(const std::string& path) const;

    std::vector<std::string> problem_names_;
    /// As in pots/ann.cpp and maze/ann.cpp.
    bool problems_come_first_ = false;
    /// As in ann_pots/ and ann_maze/.
    bool folders_name_problems_ = false;
    std::map<std::string, std::string> spellings_;
};

/// The name of a file or an archive without its endings.
std::string bare_name(const std::string& file);

/// Sets each login to the part of a cloned repository's name that the class does not share.
void find_logins(const UploadedFiles& files, Download& download);

}  // namespace judge
