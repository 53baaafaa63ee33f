#include "insight/explain/inquiry.hpp"

#include <algorithm>

#include "base/log.hpp"
#include "insight/explain/compile_errors.hpp"

namespace judge {
namespace {

/// No more are begun once they have taken a time limit together.
std::vector<Rerun> rerun_tests(Runner& runner, const FailingProgram& failing, Verdict verdict,
                               std::size_t most) {
    std::vector<Rerun> reruns;
    Duration spent{};
    for (const JudgedTest* test : failing.tests_with(verdict)) {
        if (reruns.size() == most || spent > failing.rules.limits.time) break;
        if (test->as_reported) {
            TestRun run{.result = *test->as_reported};
            if (run.result.evidence)
                run.outcome.report.errors_start = run.outcome.report.errors_end = run.result.evidence->errors;
            reruns.push_back({test, std::move(run)});
            continue;
        }
        reruns.push_back({test, run_test(runner, failing.program, test->data, failing.rules)});
        spent += test->cpu;
    }
    return reruns;
}

bool ended_otherwise(const Rerun& rerun) {
    const TestResult& second = rerun.run.result;
    const auto& first_output = rerun.test->start_of_output;
    // One test alone does not show that its wording is wrong.
    if (second.wording) return false;
    return rerun.run.conclusive &&
           (second.verdict != rerun.test->verdict ||
            (first_output && second.evidence && *first_output != second.evidence->output));
}

}  // namespace

Fits sort_of(const TestData& test) {
    return test.settings.kind->traits.answer == Answer::Printed ? Fits::Printed : Fits::Called;
}

Explanation explain_failure(Engine& engine, Runner& runner, const RuleBook& book,
                            const FailingProgram& failing) {
    const SourceFile* file = main_file_of(failing.source);
    const Structure code(file != nullptr ? std::string_view(file->text) : "", *failing.source.language);
    Inquiry inquiry{engine,
                    runner,
                    book,
                    failing,
                    file,
                    code,
                    rerun_tests(runner, failing, Verdict::WA, 6),
                    rerun_tests(runner, failing, Verdict::RTE, 3)};
    const bool is_unstable = std::ranges::any_of(inquiry.wrong_answers, ended_otherwise) ||
                             std::ranges::any_of(inquiry.crashes, ended_otherwise);
    std::erase_if(inquiry.wrong_answers,
                  [](const Rerun& rerun) { return rerun.run.result.verdict != Verdict::WA; });

    std::vector<std::string> messages;
    messages.reserve(inquiry.wrong_answers.size());
    for (const Rerun& wrong : inquiry.wrong_answers) messages.push_back(wrong.run.result.message);
    if (auto missing = explain_missing_names(failing.source, failing.problem.harness, messages);
        !missing.empty())
        return {missing, is_unstable};

    std::erase_if(inquiry.wrong_answers, [](const Rerun& rerun) { return rerun.run.result.is_case; });
    PossibleCauses causes;
    for (const auto look : {causes_from_habits, causes_from_keyboard, causes_from_outputs,
                            causes_from_crashes, causes_from_checked_build, causes_from_limits}) {
        const bool is_settled = std::ranges::any_of(
            causes, [](const PossibleCause& cause) { return cause.strength == Strength::Proven; });
        if (is_settled && (look != causes_from_limits || causes[0].hint.kind == "freopen")) continue;
        try {
            std::ranges::move(look(inquiry), std::back_inserter(causes));
        } catch (const OutOfTime&) {
            throw;
        } catch (const std::runtime_error& error) {
            log::debug(std::string("no hint: ") + error.what());
        }
    }
    const auto kind_of = [](const PossibleCause& cause) { return cause.hint.kind; };
    if (const auto prompts = std::ranges::find(causes, "prompts", kind_of); prompts != causes.end()) {
        prompts->rated(Strength::Proven);
        std::erase_if(causes, [&](const PossibleCause& cause) { return kind_of(cause) == "extra-text"; });
    }
    if (is_unstable) causes.push_back(book.cause_named("unstable", Strength::Likely));
    std::erase_if(causes, [&](const PossibleCause& cause) {
        return std::ranges::none_of(failing.failed_tests(), [&](const JudgedTest* test) {
            return (cause.hint.test.empty() || cause.hint.test == test->name) &&
                   go_together(cause.fits, sort_of(test->data));
        });
    });
    return {best_of(std::move(causes)), is_unstable};
}

}  // namespace judge
