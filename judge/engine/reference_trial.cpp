#include "engine/reference_trial.hpp"

#include <fmt/format.h>

#include "base/interrupt.hpp"
#include "base/log.hpp"
#include "engine/judging.hpp"

namespace judge {
namespace {

SubmissionResult judge_reference(Engine& engine, const PreparedProblem& prepared, const Source& reference) {
    const Submission submission{&prepared, prepared.problem.reference->path, [&] { return reference; }};
    const JudgingOptions options{.stage = "Trying the reference of " + prepared.problem.id,
                                 .evidence_limit = SIZE_MAX,
                                 .is_for_students = false};
    SubmissionResult result = judge_submissions(engine, {submission}, options).at(0);
    check_interrupt();
    return result;
}

std::string failure_on(const PreparedTest& test, const TestResult& result, const std::string& reference) {
    const std::string errors = result.evidence ? std::string(trim(result.evidence->errors)) : "";
    return fmt::format("{}: the reference {} gets {} on this test: {}{}", test.source.declared_at.text(),
                       reference, code_of(result.verdict), result.message,
                       errors.empty() ? "" : "\n" + errors);
}

}  // namespace

std::optional<Source> load_reference(const Engine& engine, const Problem& problem) {
    // The course's choice of languages and sizes is for students.
    Problem unrestricted = problem;
    unrestricted.languages.clear();
    unrestricted.source_limit.reset();
    try {
        Source source = engine.sources().example(*problem.reference, unrestricted);
        if (source.refusal.empty()) return source;
    } catch (const UnknownLanguage& error) {
        log::debug(error.what());
    } catch (const JudgeError& error) {
        log::debug(error.what());
    }
    return std::nullopt;
}

void try_reference(Engine& engine, PreparedProblem& prepared) {
    const Problem& problem = prepared.problem;
    if (!problem.reference || !prepared.failure.empty()) return;
    auto reference = load_reference(engine, problem);
    if (!reference) return;
    SubmissionResult result = judge_reference(engine, prepared, *reference);
    if (result.verdict == Verdict::CE && reference->flags) {
        // A course's flags may be stricter than those that the problem was written for.
        reference->flags.reset();
        for (Source& joined : reference->with_suites) joined.flags.reset();
        result = judge_reference(engine, prepared, *reference);
    }
    const std::string name = problem.reference->path.filename();
    if (result.verdict == Verdict::CE) {
        prepared.failure = fmt::format("the reference {} does not compile{}:\n{}", name,
                                       reference->has_driver ? " with the tests" : "", result.message);
    } else if (result.tests.empty()) {
        log::note(problem.id + ": the reference was not tried" + log::unless_secret(result.message));
    } else {
        prepared.proven_language = reference->language;
    }
    for (std::size_t index = 0; index < result.tests.size(); ++index) {
        PreparedTest& test = prepared.tests[index];
        const Verdict verdict = test.reference_verdict = result.tests[index].verdict;
        // A case may give part of its points to any program, as for its speed.
        if (result.tests[index].is_case && result.tests[index].partial_share() > 0) continue;
        if (verdict == Verdict::WA || verdict == Verdict::RTE || verdict == Verdict::OLE)
            test.failure = failure_on(test, result.tests[index], name);
    }
}

}  // namespace judge
