#pragma once

#include <functional>
#include <optional>

#include "classroom/grading/counterexamples.hpp"
#include "classroom/grading/enrolment.hpp"
#include "engine/judging.hpp"

namespace judge {

struct GradingOptions {
    /// Whether to search for faults in accepted programs too.
    bool stress_accepted = false;
    /// The CPU time for the repair of each failing program, if repairs are wanted.
    std::optional<Duration> repair_time;
    /// Gets the results so far while tests run, and the final ones.
    std::function<void(const ClassResults&)> on_test;
    /// Gets the final grades before any hint or counterexample is looked for, if any will be.
    std::function<void(const ClassResults&)> save_grades;
};

/// Judges a class. The assignment and the enrolment must outlive it.
class Grader {
public:
    /// Prepares every problem.
    Grader(Engine& engine, const Assignment& assignment, const Enrolment& enrolment);
    Grader(Grader&&) = delete;

    /// The results before any judging, with the problems' time limits and fingerprints.
    [[nodiscard]] ClassResults heading() const;

    /// Throws Interrupted; what had been judged by then is in the cache.
    ClassResults grade(const GradingOptions& options);

private:
    struct Place {
        std::size_t student;
        std::size_t problem;
    };

    ClassResults judge_all(const GradingOptions& options);
    /// Lists the cases of its suites, and judges its reference.
    void try_problem(std::size_t position);
    void record(ClassResults& results, Place place, SubmissionResult result) const;
    void explain(ClassResults& results, const GradingOptions& options);
    void search_calls(ClassResults& results, std::size_t problem, const std::vector<std::size_t>& wanted,
                      const std::vector<const Submission*>& accepted);
    void search_problem(ClassResults& results, std::size_t problem, Audience audience);

    Engine& engine_;
    /// With the points that its suites have told.
    Assignment assignment_;
    const Enrolment& enrolment_;
    std::vector<PreparedProblem> prepared_;
    /// One of each for every program.
    std::vector<Place> places_;
    std::vector<Submission> submissions_;
};

/// Who handed in what, with the sources that would be graded. Nothing is built or run.
ClassResults results_with_sources(Engine& engine, const Assignment& assignment, const Enrolment& enrolment);

}  // namespace judge
