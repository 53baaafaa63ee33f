#pragma once

#include "base/names.hpp"
#include "model/outcome.hpp"
#include "model/review.hpp"
#include "model/stress_result.hpp"

namespace judge {

/// How much of a result a student sees. At no level is that anything of a secret test but its verdict.
enum class Feedback : std::uint8_t { Full, Verdicts, Points };
inline const NameTable<Feedback> feedback_names{
    {"full", Feedback::Full}, {"verdicts", Feedback::Verdicts}, {"points", Feedback::Points}};

/// Unknown only where the assignment has a deadline, and the download no time that can be read.
enum class Lateness : std::uint8_t { OnTime, Late, Unknown };

enum class Status : std::uint8_t { Graded, NeedsAttention, NotGraded, Absent };
inline const NameTable<Status> status_names{{"graded", Status::Graded},
                                            {"needs attention", Status::NeedsAttention},
                                            {"not graded", Status::NotGraded},
                                            {"absent", Status::Absent}};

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

/// What a teacher wrote about a line of source.
struct LineComment {
    std::string file;
    int line = 0;
    std::string text;

    bool operator==(const LineComment&) const = default;
};

struct ProblemGrade {
    /// Before adjustments, though a manual mark counts.
    Outcome own;
    Outcome outcome;
    /// What the adjustments have changed, and their notes.
    std::string remarks;
    std::vector<LineComment> comments;
};

/// One student's work on one problem. All but `grade` are facts, which no adjustment changes.
struct Entry {
    /// As it was judged, in the assignment's points. If nothing was handed in, the verdict is SKIP.
    SubmissionResult result;
    /// Set if the time budget left tests or checks out.
    std::optional<double> earned_so_far;
    /// Why there is no program to judge, though something was handed in.
    std::optional<Doubt> obstacle;
    /// About the program that was judged.
    std::vector<Doubt> doubts;
    /// Of the source, apart from white space. Empty without source.
    std::string fingerprint;
    std::vector<std::string> identical_to;
    /// For an accepted submission, this is the teacher's to see alone.
    std::optional<Counterexample> counterexample;
    /// Whether a person gives these points.
    bool is_manual = false;

    ProblemGrade grade;

    [[nodiscard]] std::optional<double> score() const { return points_of(grade.outcome); }
    [[nodiscard]] std::optional<double> raw_score() const { return points_of(grade.own); }
    /// Whether it needed a person, who may have settled it since.
    [[nodiscard]] bool was_held() const { return is<Held>(grade.own) || is<AwaitingMark>(grade.own); }
    [[nodiscard]] bool is_settled() const { return is<Settled>(grade.outcome); }
    /// As reports give them: JE while it is held, and AC for a manual mark.
    [[nodiscard]] Verdict verdict() const;
    [[nodiscard]] std::string message() const;
    /// What the teacher can do about a hold.
    [[nodiscard]] std::string remedy() const;
    /// The result with that verdict and message, and the final score.
    [[nodiscard]] SubmissionResult as_reported() const;
};

/// The assignment's rules, as far as they bear on one student's grade.
struct GradeRules {
    /// The share of the total that lateness costs. Empty in results that did not keep it.
    std::optional<double> late_share = 0;
    bool is_penalised_by_day = false;
    bool absence_is_zero = false;
    /// The adjustments that the facts rest on, and that saved results cannot change: files, deadlines and
    /// lateness.
    std::string graded_with;
};

struct TotalGrade {
    Outcome outcome;
    /// Of the problems' own scores. Empty if one has none.
    std::optional<double> raw_total;
    std::string remarks;
    /// For the teacher, such as that an override lowers a score.
    std::vector<std::string> warnings;
    bool has_set_score = false;
};

/// All but `rules` and `grade` are facts, which no adjustment changes.
struct Student {
    Person person;
    /// The folder or file-name prefix in the download, which the members of a team share. Empty if absent.
    std::string origin;
    std::string submitted_at;
    Lateness lateness = Lateness::OnTime;
    /// The days that have begun since the deadline. 0 if the work is on time, or if only a platform's mark
    /// says that it is late.
    int days_late = 0;
    /// Every repair that was made to the submission.
    std::vector<std::string> notes;
    /// One for each problem.
    std::vector<Entry> entries;
    std::string team;
    /// What holds the total though each problem has its score, such as that the work may be another's.
    std::vector<Doubt> doubts;
    /// The key of the student's row in the roster. Empty without one.
    std::string roster_row;
    /// Whether there is a roster, and this hand-in matches nobody in it.
    bool is_unlisted = false;
    std::vector<FileFate> files;
    /// What else this student is called: first their hand-in's id, if they have one, and then any names in
    /// the roster.
    std::vector<std::string> aliases;

    GradeRules rules;
    TotalGrade grade;

    [[nodiscard]] std::optional<double> total() const { return points_of(grade.outcome); }
    /// Whether the total is not the sum of the problems' scores.
    [[nodiscard]] bool has_adjusted_total() const;
    /// Those that hold the total.
    [[nodiscard]] std::vector<Doubt> open_doubts() const;
    [[nodiscard]] bool is_late() const { return lateness == Lateness::Late; }
    [[nodiscard]] bool is_absent() const { return origin.empty(); }
    /// An absentee whom the teacher has given a score counts as graded.
    [[nodiscard]] bool counts_as_absent() const { return is_absent() && !grade.has_set_score; }
    /// The name if there is one, else the id.
    [[nodiscard]] const std::string& label() const { return person.name.empty() ? person.id : person.name; }
};

/// Stands for compiling, among the names of tests.
constexpr const char* build_step = "build";

struct GradedProblem {
    std::string id;
    std::string title;
    double points = 100;
    Duration time_limit{};
    /// Of its tests, checker and rules.
    std::string fingerprint;
    bool is_manual = false;
    /// The sources that every student was given.
    std::vector<SourceText> starter;
    /// The tests that no reference has passed and no teacher has confirmed, and perhaps `build_step`.
    std::vector<std::string> unproven;
};

/// A row of the adjustments as it was written, so that the report can save it again.
struct AdjustmentRow {
    /// By heading, which is in lower case for the columns that judge reads. Empty cells are left out.
    std::map<std::string, std::string> cells;
    /// The ids and the problem that it was found to be about.
    std::vector<std::string> students;
    std::string problem;
};

/// A share of a class. `index` counts from 1.
struct Shard {
    std::size_t index = 1;
    std::size_t count = 1;
};

/// Everything that `judge grade` found. Every report is a function of this.
struct ClassResults {
    std::string title;
    /// The name of the platform that the download came from.
    std::string layout = "folders";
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

    /// What lay in the download beside the students' work.
    std::vector<FileFate> files;
    /// The name of the roster's file, or empty.
    std::string roster;
    /// Whether students see the edits that repair their programs.
    bool shows_fixes = false;
    /// Empty where they are not known: in what students see, and in results that did not keep them.
    std::optional<std::vector<AdjustmentRow>> adjustments;
    Review review;

    [[nodiscard]] double max_total() const;
    /// False for the results of `judge run`.
    [[nodiscard]] bool is_of_a_class() const { return !fingerprint.empty(); }
};

/// Fills in `identical_to`.
void flag_identical_sources(ClassResults& results);

/// The results of `judge run` as a class, where each submission is a student.
ClassResults as_class(const std::vector<SubmissionResult>& results);

/// Of a result that no doubt and no adjustment touches.
Outcome outcome_of_result(const SubmissionResult& result);

/// The state of a total, from its points if it has some, the doubts that hold it and its problems' grades.
Outcome outcome_of_total(std::optional<double> points, bool counts_as_absent, std::vector<Doubt> open_doubts,
                         const std::vector<ProblemGrade>& problems);

/// The reason of the one doubt that comes from the adjustments, and is no fact.
constexpr const char* needs_grading =
    "saved results cannot take these adjustments' choice of file or lateness";

/// Whether the judge or a problem failed, and the teacher has not settled that.
bool is_ungradable(const Student& student);

Status status_of(const Student& student);

/// Whether a person has to look: a grade is held or missing, or some work has no owner.
bool needs_attention(const ClassResults& results);

}  // namespace judge
