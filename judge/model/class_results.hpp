#pragma once

#include "model/stress_result.hpp"

namespace judge {

/// How much of a result its reader sees. Only the teacher sees anything of a secret test but its verdict.
enum class Feedback : std::uint8_t { Teacher, Full, Verdicts, Points };
inline const std::vector<std::string> feedback_names{"teacher", "full", "verdicts", "points"};

enum class Layout : std::uint8_t { Folders, Canvas, Moodle, Blackboard, Brightspace, Gradescope };
inline const std::vector<std::string> layout_names{"folders",    "Canvas",      "Moodle",
                                                   "Blackboard", "Brightspace", "Gradescope"};

struct Person {
    /// Unique in the class.
    std::string id;
    std::string name;
    std::string email;
    /// The part of a cloned repository's name that is not shared with the others.
    std::string login;

    /// "Ann Lee (4410)", or the id alone.
    [[nodiscard]] std::string name_and_id() const {
        return name.empty() || name == id ? id : name + " (" + id + ")";
    }
};

/// One student's work on one problem. If nothing was handed in, the verdict is SKIP.
struct Entry {
    /// Its score is the final one.
    SubmissionResult result;
    /// Before adjustments.
    std::optional<double> raw_score;
    /// What was earned so far, if the time budget left tests out.
    std::optional<double> partial_score;
    std::string adjustment;
    /// Not graded, because it is unclear what to grade.
    bool needs_attention = false;
    /// Of the source, apart from white space. Empty without source.
    std::string fingerprint;
    std::vector<std::string> identical_to;
    /// For an accepted submission, this is the teacher's to see alone.
    std::optional<Counterexample> counterexample;
};

struct Student {
    Person person;
    /// The folder or file-name prefix in the download, which the members of a team share. Empty if absent.
    std::string origin;
    std::string submitted_at;
    bool late = false;
    /// Every repair that was made to the submission.
    std::vector<std::string> notes;
    /// One for each problem.
    std::vector<Entry> entries;
    /// Both are empty if any problem is not graded, unless an adjustment sets the total.
    std::optional<double> raw_total;
    std::optional<double> total;
    std::string adjustment;

    [[nodiscard]] bool is_absent() const { return origin.empty(); }
    /// The name if there is one, else the id.
    [[nodiscard]] const std::string& label() const { return person.name.empty() ? person.id : person.name; }
};

struct GradedProblem {
    std::string id;
    std::string title;
    double points = 100;
    Duration time_limit{};
    /// Of its tests, checker and rules.
    std::string fingerprint;
};

/// A share of a class. `index` counts from 1.
struct Shard {
    std::size_t index = 1;
    std::size_t count = 1;
};

/// Everything that `judge grade` found. Every report is a function of this.
struct ClassResults {
    std::string title;
    Layout layout = Layout::Folders;
    Feedback feedback = Feedback::Full;
    /// When Gradescope shows the verdicts of secret tests.
    std::string secret_visibility = "visible";
    bool public_tests_only = false;
    std::vector<GradedProblem> problems;
    /// In order of id.
    std::vector<Student> students;
    std::vector<std::string> notes;
    /// Files of the download that belong to nobody.
    std::vector<std::string> unplaced;

    Shard shard;
    /// Of the whole class's submissions and adjustments, whatever the shard.
    std::string fingerprint;
    /// The processor and each compiler that was used, such as "cpp: g++ 12.2".
    std::vector<std::string> tools;

    [[nodiscard]] double max_total() const;
};

/// Fills in `identical_to`.
void flag_identical_sources(ClassResults& results);

/// The results of `judge run` as a class, where each submission is a student.
ClassResults as_class(const std::vector<SubmissionResult>& results);

/// Whether the judge or the problem failed. Files that cannot be placed are the student's to mend, and score
/// 0.
bool is_ungradable(const Student& student);

/// "graded", "absent", "needs attention" or "not graded".
std::string status_of(const Student& student);

}  // namespace judge
