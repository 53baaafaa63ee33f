#pragma once

#include "base/hash.hpp"
#include "model/limits.hpp"
#include "programs/languages/framework.hpp"
#include "programs/languages/source.hpp"

namespace judge {

/// Files that are laid over a student's, and that one run of a framework or of a command judges.
struct Suite {
    /// Never null.
    std::shared_ptr<const Framework> framework;
    /// The folder in the names of its tests, such as "secret".
    std::string group;
    /// Whether students may not read its files.
    bool is_secret = true;
    Location declared_at;
    /// With the planted cases.
    std::vector<SourceFile> files;
    /// Stand in where a hand-in lacks a file.
    std::vector<SourceFile> starter;
    /// The names of the files that hold cases, and of their classes.
    Arguments test_files;
    Arguments classes;
    /// The paths that its code includes or imports, or that its commands name. Most are libraries.
    std::set<std::string> wanted_paths;
    /// Such as stack.py: the names of the reference's files, and the problem's own name.
    Arguments students_files;

    /// For the shell: what builds the program, what runs it, and where that leaves a report. Each may be
    /// empty.
    std::string setup;
    std::string command;
    std::string report;
    /// A pattern for the cases that count. Empty for all.
    std::string only_cases;

    /// Is in the name of each planted case, and cannot be known without the teacher's folder.
    std::string mark;
    Arguments planted;
    /// Of the files at whose end cases are planted.
    std::map<std::string, std::size_t> sizes_as_written;
    /// What the framework needs for these files.
    Arguments libraries;
    Arguments packages;
    /// Its runs get no less than this, whatever the problem's other tests get.
    Limits least_limits{Duration(), Bytes(), Bytes::mib(64)};
    /// Of all that a result depends on.
    Digest digest;

    /// Whether a run tells of single cases. If not, its exit code or its output is one test.
    [[nodiscard]] bool has_cases() const { return !framework->is_shell() || !report.empty(); }
    [[nodiscard]] Limits limits_within(const Limits& limits) const {
        return {std::max(limits.time, least_limits.time), std::max(limits.memory, least_limits.memory),
                std::max(limits.output, least_limits.output), true, true};
    }
};

/// A file or a folder that judge.yaml lists under `unit_tests` or `libraries`.
struct ListedPath {
    fs::path path;
    /// The file itself, or those below the folder.
    std::vector<fs::path> files;
    bool is_public = false;
};

/// What judge.yaml says of suites, besides their files.
struct SuiteRules {
    std::vector<ListedPath> listed;
    /// Patterns for the names of cases, and the points for each. The last that fits counts.
    std::vector<std::pair<std::string, double>> case_points;
    /// Patterns for cases that an assignment leaves out.
    std::vector<std::pair<std::string, Location>> skipped;
};

}  // namespace judge
