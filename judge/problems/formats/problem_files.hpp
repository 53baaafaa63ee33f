#pragma once

#include <string>
#include <vector>

#include "base/errors.hpp"
#include "problems/problem.hpp"

namespace judge {

/// The files of a problem's folder, without hidden ones and those that judge.yaml lists under `ignore`.
/// All paths are relative to the root.
class ProblemFiles {
public:
    explicit ProblemFiles(fs::path root);

    [[nodiscard]] bool is_ignored(const fs::path& name) const;
    /// Whether the file or folder is there and not ignored. It may be hidden.
    [[nodiscard]] bool has(const fs::path& name) const;
    /// The start of a file, or nothing if it is absent or ignored.
    [[nodiscard]] std::string start_of(const fs::path& name) const;
    /// In name order. Throws InputError past 16 levels of folders.
    [[nodiscard]] std::vector<fs::path> below(const fs::path& folder) const;

private:
    fs::path root_;
    std::vector<std::string> ignored_;
};

/// Reads DOMjudge's domjudge-problem.ini and .timelimit. `has_own_limit` says that the format gave a time
/// limit, which then stands.
void read_limit_files(Problem& problem, const ProblemFiles& files, bool has_own_limit);

/// Accounts for files that are in no test and that nothing has read. `is_plain` is false for a format that
/// has a place of its own for limits and checkers.
void account_for_other_files(Problem& problem, const ProblemFiles& files, const std::vector<fs::path>& others,
                             bool is_plain);

}  // namespace judge
