#pragma once

#include "problems/problem.hpp"

namespace judge {

/// One test of GitHub Classroom or Classroom 50, whichever file it came from.
struct ClassroomStep {
    std::string name;
    Location where;
    std::string setup;
    std::string command;
    std::string input;
    /// Empty if only the exit code counts.
    std::optional<std::string> output;
    ComparisonOptions::Style style = ComparisonOptions::Style::ClassroomIncluded;
    int exit_code = 0;
    double points = 0;
    /// Whether it runs pytest, and shares its points among the cases.
    bool splits_points = false;
    /// Whether students may see more than that it failed.
    bool shows_details = true;
};

struct ClassroomFile {
    /// What a workflow runs before its tests.
    Arguments setups;
    std::vector<ClassroomStep> steps;
};

/// Reads autograding.json, Classroom 50's tests.json, or a workflow. Throws InputError.
ClassroomFile read_classroom_file(const fs::path& file);

/// Whether a workflow has steps that grade, and does not only point to an autograding.json.
bool has_grading_steps(const std::string& workflow);

}  // namespace judge
