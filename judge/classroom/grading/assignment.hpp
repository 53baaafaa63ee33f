#pragma once

#include <chrono>
#include <optional>

#include "base/timestamp.hpp"
#include "base/yaml.hpp"
#include "model/class_results.hpp"
#include "problems/problem.hpp"
#include "programs/languages/language.hpp"

namespace judge {

/// What late work loses, as shares of its total.
struct LatePenalty {
    double flat = 0;
    /// For each day that has begun.
    double per_day = 0;
    double most = 1;
    /// Work that is no later than this is on time.
    std::chrono::seconds grace{};

    [[nodiscard]] bool costs_something() const { return flat > 0 || per_day > 0; }
    /// For work that is late by this many days.
    [[nodiscard]] double share_for(int days) const;
};

/// "10%", or a map with per_day, grace and most.
LatePenalty read_late_penalty(const Yaml& yaml);

/// The days that have begun since the deadline. 0 within the grace.
int days_late(const Timestamp& time, const Timestamp& deadline, const LatePenalty& penalty);

/// Like parse_timestamp(), but "23:59" lasts to the end of that minute.
std::optional<Timestamp> parse_deadline(const std::string& text);
constexpr const char* how_to_write_a_deadline =
    "write the date with its year first, such as 2026-10-02 23:59, and a zone such as America/New_York or "
    "-05:00 if you like";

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
    /// If not, `points` follow the problem's own, which a suite tells only once it has run.
    bool has_given_points = false;
};

/// Points that a person gives, through the adjustments.
struct ManualItem {
    std::string name;
    double points = 0;
};

/// What students see of the secret tests that they fail.
enum class Reveal : std::uint8_t { Nothing, FirstFailure, Messages };
inline const NameTable<Reveal> reveal_names{
    {"none", Reveal::Nothing}, {"first-failure", Reveal::FirstFailure}, {"messages", Reveal::Messages}};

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
    Reveal reveal = Reveal::Nothing;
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
