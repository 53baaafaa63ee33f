#pragma once

#include "problems/problem.hpp"

namespace judge {

/// Where the versions of the Problem Package Format differ.
struct PackageFormat {
    bool is_legacy = false;
    bool is_interactive = false;
    bool minimises_score = false;
    bool has_default_legacy_margins = false;
    /// Legacy packages give checker arguments in problem.yaml too.
    Arguments checker_arguments;
    /// Where the names of tests start from. Empty in a plain folder.
    fs::path data_folder = "data";

    [[nodiscard]] const char* statement_folder() const {
        return is_legacy ? "problem_statement" : "statement";
    }
};

/// Reads problem.yaml and finds the package's checkers and validators.
PackageFormat read_package(Problem& problem, const Languages& languages);

/// Finds the language of each folder in include/.
void read_include_folders(Problem& problem, const Languages& languages);

/// Reads `submissions/`: each example with what its folder and submissions.yaml expect of it.
void read_examples(Problem& problem, const PackageFormat& format);

/// What is expected of a correct solution.
Expectation expect_accepted();

}  // namespace judge
