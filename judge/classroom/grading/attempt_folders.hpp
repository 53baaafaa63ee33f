#pragma once

#include <vector>

#include "classroom/intake/problem_names.hpp"
#include "classroom/intake/upload.hpp"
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

}  // namespace judge
