#pragma once

#include "model/class_json.hpp"
#include "model/class_results.hpp"
#include "report/terminal.hpp"

namespace judge {

struct ShownTest {
    std::string name;
    Verdict verdict = Verdict::SKIP;
    bool is_public = false;
    Duration cpu{};
    /// Whether it gives the whole program its verdict.
    bool decides = false;
    /// Whether `failure` has more than the verdict.
    bool has_evidence = false;
    /// As a terminal shows it, without colours.
    std::string failure;
};

/// What an export may say of one student's work on one problem.
struct ShownWork {
    std::string problem;
    std::string submission;
    Outcome outcome;
    std::optional<double> max_score;
    Verdict verdict = Verdict::JE;
    std::string verdict_in_words;
    bool is_points_only = false;
    std::string message;
    /// As a terminal shows it, without colours.
    std::string summary;
    std::vector<std::string> source_names;
    std::vector<Hint> hints;
    std::vector<ShownTest> tests;
};

struct ShownStudent {
    std::string id;
    Outcome outcome;
    std::vector<ShownWork> works;
};

/// Results as students may see them. Only the filter behind these functions can make one, and every format
/// for students takes nothing else. The filter copies what is allowed, so a field that is added later stays
/// hidden until it is listed there.
///
/// Of a secret test only the verdict and the folder pass. Its name may spell out its input, and a program
/// can put the input into its output, exit code, time or memory.
class StudentView {
public:
    /// Every student's results, each at the level that `results` has.
    static StudentView of(const ClassResults& results);
    /// The same, as a class of one.
    static StudentView of(const ClassResults& results, const Student& student);
    /// The whole class, with what its teacher must be told about names and files, for a log in CI.
    static StudentView for_log(const ClassResults& results);

    [[nodiscard]] const std::string& title() const { return results_.title; }
    [[nodiscard]] bool has_public_tests_only() const { return results_.public_tests_only; }
    /// When Gradescope shows the verdicts of secret tests.
    [[nodiscard]] const std::string& secret_visibility() const { return results_.secret_visibility; }
    [[nodiscard]] std::vector<ShownStudent> students() const;

    // The forms that a teacher gets too. `report` has a function of each name.
    [[nodiscard]] std::string one_student_html() const;
    void write_report_html(const TextSink& sink) const;
    void write_results_json(const TextSink& sink) const;
    [[nodiscard]] std::string render_entries(const Style& style, Detail detail) const;
    [[nodiscard]] std::string render_student(const Style& style, Detail detail) const;
    [[nodiscard]] std::string render_class(const Style& style, Detail detail) const;

private:
    explicit StudentView(const ClassResults& results);

    ClassResults results_;
};

}  // namespace judge
