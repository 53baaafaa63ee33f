#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "model/limits.hpp"
#include "model/refusal.hpp"
#include "model/verdict.hpp"
#include "model/wording.hpp"

namespace judge {

/// Part of one line, split around the place of interest. `marked` is empty at the end of the text.
struct Excerpt {
    std::int64_t line = 1;
    /// In characters, from 1.
    std::int64_t column = 1;
    std::string before;
    std::string marked;
    std::string after;
};

/// The first place where an output departs from the answer.
struct Difference {
    Excerpt expected;
    Excerpt actual;
};

/// A stretch of what a person at the keyboard would have seen.
struct ScreenPart {
    enum class Kind : std::uint8_t { Printed, Typed, Wrong };
    Kind kind = Kind::Printed;
    std::string text;
};

/// What a failed run leaves to look at. The texts are the first few hundred bytes.
struct Evidence {
    std::optional<Difference> difference;
    std::string input;
    std::string answer;
    std::string output;
    std::string errors;
    /// Of an interactive run.
    std::string transcript;
    /// Of a run at a keyboard.
    std::vector<ScreenPart> screen;
};

/// A checker's score for an accepted output: points, or a share of the test's points.
struct Credit {
    double value = 0;
    bool is_share = false;
    /// For points, the most that the test can earn. Scoring fills it in where there is a bound.
    double most = 0;

    [[nodiscard]] double share() const { return is_share ? value : (value < most ? value / most : 1); }
};

/// What a problem's author lets students see of one test, where that is not simply "all of a public test and
/// nothing of a secret one". The student filter applies it.
struct Disclosure {
    std::optional<bool> full_feedback;
    /// The starts of the texts that students get in place of the real ones.
    std::optional<std::string> input;
    std::optional<std::string> answer;
    /// Whether they see the name and the message of a secret case, though nothing else.
    std::optional<bool> shows_message;
};

struct TestResult {
    std::string name;
    Verdict verdict = Verdict::SKIP;
    /// Whether students may see this test.
    bool is_public = false;
    bool cached = false;
    /// Whether it was a close call and was run a second time, alone.
    bool rerun = false;
    /// Whether all but the verdict is hidden from the reader.
    bool is_withheld = false;
    /// Whether it was not run because of earlier timeouts, and so counts as failed.
    bool is_forfeited = false;
    Duration cpu{};
    Duration wall{};
    Bytes memory;
    std::string message;
    std::optional<Credit> credit;
    std::shared_ptr<const Evidence> evidence;
    /// The checker's message for students. If there is one, `message` is for the judges alone.
    std::optional<std::string> team_message;
    /// Null for the default.
    std::shared_ptr<const Disclosure> disclosure;
    /// What the test is about, in its author's words. Kept only for a failure.
    std::string description;

    /// Only of a failure.
    std::optional<Refusal> refusal;
    /// Whether it is a case of a suite. Its evidence then has the case's code as the input.
    bool is_case = false;
    /// Why a person must look at this run before its program gets a grade, or empty. It names no test.
    std::string doubt;

    /// Of a right answer among prompts, until all of the program's tests have run.
    std::shared_ptr<const OutputWording> wording;

    /// The share that a wrong answer earns for its presentation, or that a case has given it.
    [[nodiscard]] double partial_share() const {
        return verdict == Verdict::WA && credit ? credit->share() : 0;
    }
};

/// A likely cause of a failure. Hints never change a verdict.
struct Hint {
    std::string text;
    /// The test whose run supplied the line, the fix or values for `text`. Empty if the source alone did.
    std::string test;
    /// The same hint without those values.
    std::string general_text;
    /// The place in the source, if there is one.
    std::string file;
    int line = 0;
    /// Such as "overflow" or "repair".
    std::string kind;
    /// Of a repair: the edit, in words.
    std::string fix;
    /// For a line of a notebook, such as "Line 2 of code cell 3".
    std::string cell;

    /// A hint that holds no value from any test.
    static Hint plain(const std::string& kind, const std::string& text) {
        return {.text = text, .general_text = text, .kind = kind};
    }
    /// Such as "Line 5 of the program", or with `names_file`, "Line 5 of stack.c". Empty without a line.
    [[nodiscard]] std::string place(bool names_file) const;
    /// The place, the text and the fix.
    [[nodiscard]] std::string in_full(bool names_file) const;
};

/// What the problem's output visualizer drew.
struct Picture {
    /// Empty for a picture of the counterexample.
    std::string test;
    std::string data_url;
    bool for_students = false;
};

struct GroupScore {
    std::string name;
    double score = 0;
    std::optional<double> max_score;
    /// Whether one failed test costs all of its points.
    bool is_all_or_nothing = false;
};

/// Points for something besides the tests.
struct CheckResult {
    /// "no_warnings" or "no_leaks".
    std::string name;
    double points = 0;
    enum class State : std::uint8_t {
        NotRun,
        Passed,
        Failed,
        /// The program's language has no such check, so it has the points untested.
        Unchecked,
    };
    State state = State::NotRun;

    [[nodiscard]] bool passed() const { return state == State::Passed || state == State::Unchecked; }
    [[nodiscard]] bool is_unchecked() const { return state == State::Unchecked; }
};

struct SourceText {
    std::string name;
    std::string text;
};

struct SubmissionResult {
    std::string submission;
    std::optional<std::string> student;
    std::string problem;
    std::string language;
    Verdict verdict = Verdict::JE;
    /// Empty if not graded, or if tests were skipped. It is rounded only when it is written.
    std::optional<double> score;
    /// Empty if unbounded.
    std::optional<double> max_score = 100;
    std::vector<GroupScore> groups;
    /// The compiler's output, or why it was not graded.
    std::string message;
    std::vector<Hint> hints;
    Limits limits;
    /// The layers of confinement in force.
    std::vector<std::string> sandbox;
    /// In name order.
    std::vector<TestResult> tests;
    /// The author's own files, each cut at 64 KiB.
    std::vector<SourceText> sources;
    std::vector<Picture> pictures;
    /// Whether that is why it was not graded.
    bool toolchain_is_missing = false;
    /// Whether it was not graded because its files make no program.
    bool source_is_unusable = false;
    /// Whether the reader may see nothing but the score. The verdict then only tells full marks from less.
    bool is_points_only = false;
    /// Whether a failed test had another outcome when it was run again.
    bool is_unstable = false;
    /// Whether the source has string literals that are not Unicode.
    bool has_legacy_text = false;
    std::vector<CheckResult> checks;
    /// Where the source uses a name that the course forbids, or empty.
    std::string forbidden_use;
    /// Whether one failed secret test costs all of the problem's points.
    bool is_all_or_nothing = false;
    /// What was denied to its build, or to the first failed test that was denied something.
    std::optional<Refusal> refusal;
    /// Whether the teacher's secret code was built into the program, which can then print it.
    bool holds_secret_code = false;
    /// Set if `message` comes from a build with secret code. Students get this in its place.
    std::optional<std::string> students_message;
    /// Why the reports of its suites cannot be believed, or empty. It names no test.
    std::string doubt;

    /// The lines around its answers that the teacher has yet to accept or reject, each with an example. They
    /// may quote secret tests.
    std::map<std::string, std::string> open_wordings;

    /// Whether a person has to look before its score can count.
    [[nodiscard]] bool is_in_doubt() const {
        return !forbidden_use.empty() || refusal || !doubt.empty() || !open_wordings.empty();
    }
    /// The test that decides the verdict: the first with JE, else the first that failed, else null.
    [[nodiscard]] const TestResult* deciding_test() const;
    [[nodiscard]] std::size_t count(Verdict wanted) const;
    /// Whether its tests have earned it checks that have not run. Its score is then not final.
    [[nodiscard]] bool awaits_checks() const;
};

/// The line that a hint points to, without its indentation and cut short. Empty if there is none.
std::string line_at(const Hint& hint, const std::vector<SourceText>& sources);

}  // namespace judge
