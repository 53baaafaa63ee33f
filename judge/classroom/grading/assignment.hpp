#pragma once

#include "base/timestamp.hpp"
#include "classroom/grading/lateness.hpp"
#include "model/class_results.hpp"
#include "problems/problem.hpp"
#include "programs/languages/language.hpp"

namespace judge {

/// Points for the tests in one folder.
struct FolderPoints {
    std::string folder;
    double points = 0;
    bool all_or_nothing = false;
};

struct AssignedProblem {
    /// With the assignment's overrides applied and its skipped tests gone.
    Problem problem;
    double points = 100;
    bool all_or_nothing = false;
    /// If there are any, they hold every secret test and add up to `points`.
    std::vector<FolderPoints> folders;
    /// Patterns for the names of its files. Empty to look for the problem's name.
    std::vector<std::string> files;
};

/// Points that a person gives, through the adjustments.
struct ManualItem {
    std::string name;
    double points = 0;
};

struct Assignment {
    /// Empty if a single problem stands for the assignment.
    fs::path file;
    std::string title;
    std::vector<AssignedProblem> problems;
    std::optional<Timestamp> deadline;
    LatePenalty late_penalty;
    bool absent_is_zero = false;
    Feedback feedback = Feedback::Full;
    std::string secret_visibility = "visible";
    bool counterexamples = true;
    /// Whether students see the first secret test that they fail.
    bool reveals_first_failure = false;
    bool shows_fixes = false;
    /// Whether a cloned repository is graded as it was at the deadline.
    bool takes_commit_at_deadline = false;
    std::vector<ManualItem> manual;
};

/// Whether the path is an assignment file, or a folder with an assignment.yaml.
bool is_assignment(const fs::path& path);

/// Reads an assignment, or makes one of a single problem. `shipped` is where problems are found by name.
Assignment load_assignment(const fs::path& path, const fs::path& shipped, const Languages& languages);

/// Sets a judged result's score, maximum and groups to the assignment's points.
void award_points(const AssignedProblem& assigned, SubmissionResult& result);

}  // namespace judge
