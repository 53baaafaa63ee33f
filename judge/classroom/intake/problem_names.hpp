#pragma once

#include <string>
#include <vector>

#include "problems/problem.hpp"

namespace judge {

/// A problem that students hand in files for.
struct WantedProblem {
    const Problem* problem = nullptr;
    /// Patterns for the names of its files. Empty to look for the problem's name.
    std::vector<std::string> patterns;
    /// The path of the main file, or the end of it, where the teacher has said which it is.
    std::string chosen_file;
};

using WantedProblems = std::vector<WantedProblem>;

/// The positions of the problems that a student's path names best. More than one is a tie.
std::vector<std::size_t> problems_named_by(const fs::path& path, const WantedProblems& problems);

/// Such as test_add.py, AddTest.java or tests/check.c, unless a problem is named so.
bool is_named_like_a_test(const fs::path& path, const WantedProblems& problems);

}  // namespace judge
