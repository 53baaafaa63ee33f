#pragma once

#include <array>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <vector>

#include "base/names.hpp"
#include "model/comparison_options.hpp"
#include "model/findings.hpp"
#include "model/limits.hpp"
#include "model/scoring.hpp"
#include "problems/suite.hpp"
#include "programs/languages/harness.hpp"
#include "programs/toolchain/self_built.hpp"

namespace judge {

struct InputFormat;
class TestKind;

/// The kind of test in which a program reads its input and prints an answer.
const TestKind& output_tests();

enum class CheckerProtocol : std::uint8_t { Kattis, Testlib };

enum class PointsUnit : std::uint8_t { Share, Absolute, Percent };
inline constexpr std::array points_unit_names{"share", "absolute", "percent"};

/// How checkers and interactors are called, and what they may say.
struct CheckingRules {
    CheckerProtocol protocol = CheckerProtocol::Kattis;
    Limits limits{std::chrono::seconds(60), Bytes::gib(2), Bytes::mib(8), true};
    /// The most runs of a submission on one test.
    int passes = 1;
    bool gives_scores = false;
    bool score_is_required = false;
    /// What the number after "points" means, if the problem says.
    std::optional<PointsUnit> testlib_points;
};

struct GeneratorCall {
    /// Empty for the problem's input format.
    fs::path program;
    Arguments arguments;
    Location declared_at;

    /// As the user wrote it, such as "random 7 rows=50".
    [[nodiscard]] std::string text() const;
};

/// What a problem's answers show when they are seen together. Words are in lower case.
struct AnswerWords {
    /// Such as "yes" and "not": some answers have them, others lack them, and they do not come from the
    /// input.
    std::set<std::string> varying;
    /// The words and the punctuation that every answer has, if the answers differ at all.
    std::set<std::string> fixed;
};

struct DialogueStep {
    enum class Kind : std::uint8_t { Send, Expect, Match, Waits, Ends };
    Kind kind = Kind::Send;
    std::string text;
};

/// Settings that a test takes from its folders and may override.
struct TestSettings {
    Arguments submission_arguments;
    /// For a checker of the problem's own. Without one, `comparison` has what they say.
    Arguments checker_arguments;
    Location checker_arguments_at;
    ComparisonOptions comparison;
    Arguments visualizer_arguments;
    /// By validator name. The empty name stands for every validator.
    std::map<std::string, Arguments> validator_arguments;
    /// Whether a student who fails the test may see it. Empty for the default: only if it is public.
    std::optional<bool> full_feedback;
    /// For a student who fails the test.
    std::string hint;
    /// What the test is about, for the teacher.
    std::string description;

    /// Never null.
    const TestKind* kind = &output_tests();
    /// Null unless a suite runs it. For a case, the input is then its id.
    std::shared_ptr<const Suite> suite;
    /// Whether some program has run this case, so that skipping it is a student's doing.
    bool is_known_to_run = false;
    /// What the suite itself gives for this case, or 0.
    double case_weight = 0;
    /// Whether students see the name and the message of this secret case. Empty to leave that to the
    /// assignment.
    std::optional<bool> shows_message;
    /// False if only the exit code and the written files count.
    bool checks_output = true;
    int exit_code = 0;
    /// The files that the program must write, and what each must hold.
    std::map<std::string, std::string> writes;
    /// Files that stand in for standard input and output, or empty.
    std::string input_name;
    std::string output_name;
    /// The share of the test for an output that is wrong only in white space or letter case.
    double presentation_credit = 0;
    /// Null unless outputs may have prompts.
    std::shared_ptr<const AnswerWords> answer_words;
    std::vector<DialogueStep> dialogue;

    /// Whether what the program prints is compared with an answer.
    [[nodiscard]] bool has_printed_answer() const;
    /// Whether the test is judged by its output alone, with no exit code and no files in place of the
    /// streams.
    [[nodiscard]] bool has_no_effects() const {
        return exit_code == 0 && writes.empty() && input_name.empty() && output_name.empty();
    }
};

enum class StandInUse : std::uint8_t { Display, Download };

struct TestCase {
    /// Such as "secret/small/03".
    std::string name;
    bool is_public = false;
    Location declared_at;
    /// The input comes from one of these three.
    fs::path input_file;
    std::optional<GeneratorCall> generator;
    std::string input_text;
    /// Without either, a solution writes the answer: this one, or if it is empty the problem's reference.
    fs::path answer_file;
    std::optional<std::string> answer_text;
    fs::path solution;
    /// An output to give to the checker, for tests of the checker itself.
    fs::path output_file;
    /// A folder whose files go into the submission's working folder, or empty.
    fs::path extra_files;
    /// Single files that go there too, by their names there; and the same for texts.
    std::map<std::string, fs::path> named_files;
    std::map<std::string, std::string> given_files;
    TestSettings settings;
    /// Files that students get in place of the input or the answer, by their ending: .in.statement,
    /// .in.download, .ans.statement, .ans.download, .out or .interaction.
    std::map<std::string, fs::path> stand_ins;

    [[nodiscard]] bool needs_solution() const { return answer_file.empty() && !answer_text; }

    /// Empty if students may see the real one. /dev/null if they may not, and nothing takes its place.
    [[nodiscard]] fs::path input_for_students(StandInUse use) const;
    [[nodiscard]] fs::path answer_for_students(StandInUse use) const;
};

/// What an example submission must do on the tests that match a pattern. MLE and OLE count as RTE.
struct Expectation {
    /// A glob over test names and their folders. Empty matches every test.
    std::string tests;
    std::set<Verdict> permitted{Verdict::AC, Verdict::WA, Verdict::TLE, Verdict::RTE};
    /// At least one test must get one of these.
    std::set<Verdict> required{Verdict::AC, Verdict::WA, Verdict::TLE, Verdict::RTE};
    /// Must be part of the checker's message on some test.
    std::string message;
    /// Whether these tests must stay clear below, or go clear above, the time limit.
    bool bounds_time_from_below = false;
    bool bounds_time_from_above = false;
    /// The least and the most score, of the submission or of each group that `tests` matches.
    std::optional<std::pair<double, double>> score;

    [[nodiscard]] bool covers(const std::string& test) const;
};

struct Example {
    /// Such as "wrong_answer/dfs.cpp".
    std::string name;
    ProgramPath program;
    std::vector<Expectation> expectations;
};

struct TimingRules {
    /// False if the limit is to be inferred from the accepted submissions.
    bool limit_is_given = true;
    double accepted_margin = 2;
    double too_slow_margin = 1.5;
    Duration resolution = std::chrono::seconds(1);
};

/// What a course asks of a program besides passing tests.
struct CourseRules {
    BuildTool build = BuildTool::None;
    /// Which of the executables that the build makes is the program. Empty if there is just one.
    std::string executable;
    /// Points on top of the tests' own.
    double for_no_warnings = 0;
    double for_no_leaks = 0;
    std::vector<std::string> forbidden_names;
    /// The number of timeouts after which the other tests count as failed, or 0.
    std::size_t give_up_after = 0;
    /// Patterns for the tests that the teacher knows to be right, though a whole class may fail them.
    std::vector<std::string> confirmed;
    WordingRulings wordings;

    [[nodiscard]] double extra_points() const { return for_no_warnings + for_no_leaks; }
};

/// The parts of a problem that only its author needs. No verdict depends on them.
struct AuthoringData {
    /// The settings of a new test in `data/secret`.
    TestSettings secret_settings;
    std::vector<TestCase> invalid_inputs;
    std::vector<TestCase> invalid_outputs;
    std::vector<TestCase> valid_outputs;
    std::vector<Finding> findings;
};

/// A problem as described by its files, in whatever format. Nothing has been built or run.
struct Problem {
    /// The folder's name.
    std::string id;
    std::string title;
    fs::path root;
    /// The zip file that it came from, or empty. `unpacked` keeps its files while any copy of this lives.
    fs::path archive;
    std::shared_ptr<void> unpacked;
    /// Classroom's or VPL's file that the tests came from, or empty.
    fs::path list_of_tests;

    Limits limits;
    TimingRules timing;
    /// Whether the format leaves the output limit open, so that it grows with the answers.
    bool output_limit_follows_answers = false;
    std::map<LanguageId, Allowance> allowances;
    Limits compiler_limits = usual_compiler_limits;
    /// Replace a language's own.
    std::map<LanguageId, Arguments> flags;
    /// The folders in include/ that are for one language.
    std::map<LanguageId, fs::path> include_folders;
    std::optional<Bytes> source_limit;
    /// Empty allows all.
    std::vector<LanguageId> languages;
    /// `{{name}}` and its value, for the problem's own programs.
    std::map<std::string, std::string> constants;

    /// In name order.
    std::vector<TestCase> tests;
    /// Never null. It makes programs of submissions, with the harness.
    const TestKind* kind = &output_tests();
    Harness harness;
    /// Until its cases are listed, each has one test that stands for them all.
    std::vector<std::shared_ptr<const Suite>> suites;
    SuiteRules suite_rules;
    /// Jars, folders and sources that every program gets.
    std::vector<ListedPath> libraries;
    /// The file that names the Python packages which it needs, or empty.
    fs::path requirements;
    CourseRules course;

    /// All must accept. None means the default comparison.
    std::vector<fs::path> checkers;
    /// Both are empty if there is none.
    fs::path interactor;
    fs::path visualizer;
    CheckingRules checking;
    /// Empty unless it is a scoring problem.
    std::optional<ScoreGroup> scoring;
    std::vector<fs::path> validators;
    /// Whether exit code 0 accepts an input too, as outside the package format.
    bool validators_accept_with_zero = false;
    std::optional<ProgramPath> reference;
    /// Their arguments may hold `{seed}` and `{size}`.
    std::vector<GeneratorCall> stress_generators;
    /// May be null. It validates every input, and generates where no program does.
    std::shared_ptr<const InputFormat> format;
    /// Whether `format` is a guess from the tests.
    bool format_is_inferred = false;
    std::vector<Example> examples;

    /// What was guessed, and what was found and not read. Every command reports these, and an error stops
    /// judging.
    std::vector<Finding> remarks;
    /// Files that look like checkers. They stop judging unless the problem or a flag names a checker.
    std::vector<fs::path> possible_checkers;

    AuthoringData authoring;

    [[nodiscard]] Limits limits_for(const Language& language) const;
    /// Whether `languages` is empty, or lists it or the language that it is a variant of.
    [[nodiscard]] bool allows(const Language& language) const;
    /// Where the files are that every submission in this language gets.
    [[nodiscard]] fs::path include_folder_for(const Language& language) const;
    /// `remarks`, and one for each possible checker that is not in use.
    [[nodiscard]] std::vector<Finding> all_remarks() const;
    [[nodiscard]] std::vector<std::string> test_names() const;
    /// The files that some test asks programs to write. One in a hand-in is left over from a run at home.
    [[nodiscard]] std::set<std::string> files_to_write() const;
    /// Whether every test belongs to a suite, so that a program need have no start of its own.
    [[nodiscard]] bool has_only_suites() const;
    /// Whether a submission's Source itself runs such a test, and not one of its `with_suites`.
    [[nodiscard]] bool is_run_by_main_source(const TestSettings& test) const {
        return !test.suite || (test.suite == suites.back() && has_only_suites());
    }
    [[nodiscard]] bool can_make_inputs() const { return format || !stress_generators.empty(); }
};

/// Logs the problem's remarks. Throws InputError for the first that could change a verdict.
void require_whole(const Problem& problem);

}  // namespace judge
