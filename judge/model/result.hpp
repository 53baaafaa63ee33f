#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "model/limits.hpp"
#include "model/verdict.hpp"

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

/// What a failed run leaves to look at. The texts are the first few hundred bytes.
struct Evidence {
    std::optional<Difference> difference;
    std::string input;
    std::string answer;
    std::string output;
    std::string errors;
};

struct TestResult {
    std::string name;
    Verdict verdict = Verdict::SKIP;
    /// Whether students may see this test.
    bool is_public = false;
    bool cached = false;
    /// Whether it was a close call and was run a second time, alone.
    bool rerun = false;
    Duration cpu{};
    Duration wall{};
    Bytes memory;
    std::string message;
    std::shared_ptr<const Evidence> evidence;
};

/// A likely cause of a failure. Hints never change a verdict.
struct Hint {
    std::string text;
    /// The test whose run supplied values for `text`, or empty if it holds none.
    std::string test;
    /// The same hint without those values.
    std::string general_text;
    /// The place in the source, if there is one.
    std::string file;
    int line = 0;
};

struct SubmissionResult {
    std::string submission;
    std::optional<std::string> student;
    std::string problem;
    std::string language;
    Verdict verdict = Verdict::JE;
    /// Empty if not graded, or if tests were skipped.
    std::optional<double> score;
    double max_score = 100;
    /// The compiler's output, or why it was not graded.
    std::string message;
    std::vector<Hint> hints;
    Limits limits;
    /// The layers of confinement in force.
    std::vector<std::string> sandbox;
    /// In name order.
    std::vector<TestResult> tests;

    /// The test that decides the verdict: the first with JE, else the first that failed, else null.
    [[nodiscard]] const TestResult* deciding_test() const;
    [[nodiscard]] std::size_t count(Verdict wanted) const;
};

/// Sets the verdict and the default score from the tests.
void conclude(SubmissionResult& result);

/// Rounds half up to two decimals. Scores are rounded once, when they are final.
double round_score(double score);

}  // namespace judge
