#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/timestamp.hpp"
#include "classroom/intake/upload.hpp"
#include "model/class_results.hpp"

namespace judge {

struct Attempt {
    std::string origin;
    std::optional<Timestamp> time;
    bool marked_late = false;
    /// Under the paths that the student gave them.
    UploadedFiles files;
};

/// All that a download holds under one name, which may be a team's.
struct HandIn {
    Person person;
    /// Oldest first.
    std::vector<Attempt> attempts;
    /// That it is unclear which attempt counts, or whose it is.
    std::optional<Doubt> doubt;
    /// Set where the platform says who worked together.
    std::string team;
    /// Other names that the download has for it, such as "ann_pots" for "ann".
    std::vector<std::string> aliases;
    /// Whether the student typed their name into each file's, and so may have misspelt it in one.
    bool is_named_by_hand = false;
};

struct Download {
    Layout layout = Layout::Folders;
    /// In order of id.
    std::vector<HandIn> hand_ins;
    std::vector<std::string> notes;
    /// Files that belong to nobody.
    std::vector<std::string> unplaced;
    /// What the platform, the teacher or an archiver left beside the submissions.
    std::vector<FileFate> set_aside;
};

/// What the path of a file in a download says about it.
struct NamedFile {
    Person person;
    /// The same for all files of one attempt.
    std::string origin;
    std::optional<Timestamp> time;
    bool late = false;
    /// The path that the student gave the file. Empty for a receipt, which the platform wrote.
    std::string path;
};

}  // namespace judge
