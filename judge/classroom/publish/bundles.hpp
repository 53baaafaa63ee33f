#pragma once

#include <nlohmann/json_fwd.hpp>

#include "authoring/bundle.hpp"
#include "classroom/grading/assignment.hpp"
#include "engine/engine.hpp"
#include "engine/prepare.hpp"

namespace judge {

/// What a handout's check.py needs of one problem: its public tests, or why the script cannot judge it.
nlohmann::json public_tests_json(const PreparedProblem& prepared);

/// Whom an assignment is exported for. templates/ has a folder of each name, with that target's own files.
struct ExportTarget {
    std::string name;
    /// The ending of its usual --out, or empty for a folder.
    std::string ending;
    /// Where the assignment goes. In a student's repository it is hidden, so as not to be taken for their
    /// work.
    fs::path inner_folder;
    /// Whether students cannot read the bundle, so that it may hold the secret tests.
    bool is_hidden = false;
    /// Whether the bundle holds judge. If not, it holds the tests in the form that check.py reads.
    bool runs_judge = true;
    /// Whether it installs Debian's packages. If not, it uses the compilers that its runner has.
    bool installs_packages = false;
    /// The name of the service that takes only so much, in one file or in all.
    std::string service;
    std::optional<Bytes> largest_file;
    std::optional<Bytes> largest_bundle;
};

const std::vector<ExportTarget>& export_targets();
/// The name must be one of theirs.
const ExportTarget& export_target_named(const std::string& name);

/// What a target needs to judge an assignment. Unless `judge_url` names a tarball to download, that includes
/// a portable copy of this judge.
Bundle export_assignment(Engine& engine, const Assignment& assignment, const ExportTarget& target,
                         const std::string& judge_url);

}  // namespace judge
