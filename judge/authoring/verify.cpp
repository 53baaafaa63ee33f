#include "authoring/verify.hpp"

#include "authoring/expectations.hpp"
#include "base/interrupt.hpp"
#include "base/text.hpp"
#include "engine/case_list.hpp"
#include "engine/judging.hpp"
#include "engine/time_limit.hpp"
#include "model/comparison_options.hpp"

namespace judge {
namespace {

class Verifier {
public:
    Verifier(Engine& engine, Problem problem)
        : engine_(engine),
          prepared_(prepare_tests(engine, std::move(problem), Pictures::Yes)),
          problem_(prepared_.problem),
          validators_(build_validators(engine, problem_)) {}

    Verification run() {
        result_ = {.problem = problem_.id,
                   .findings = problem_.authoring.findings,
                   .tests = prepared_.tests.size(),
                   .validation_tests = problem_.authoring.invalid_inputs.size() +
                                       problem_.authoring.invalid_outputs.size() +
                                       problem_.authoring.valid_outputs.size()};
        add(problem_.all_remarks());
        check_programs();
        check_each(prepared_.tests,
                   [&](Runner& runner, const PreparedTest& test) { return check_test(runner, test); });
        check_each(problem_.authoring.invalid_inputs,
                   [&](Runner& runner, const TestCase& test) { return check_invalid_input(runner, test); });
        check_each(problem_.authoring.invalid_outputs, [&](Runner& runner, const TestCase& test) {
            return check_output(runner, test, Verdict::WA);
        });
        check_each(problem_.authoring.valid_outputs, [&](Runner& runner, const TestCase& test) {
            return check_output(runner, test, Verdict::AC);
        });
        check_duplicates();
        report_unreached_bounds();
        if (prepared_.failure.empty()) check_examples();
        result_.own_program_failed = own_program_failed_;
        return std::move(result_);
    }

private:
    using Findings = std::vector<Finding>;

    Finding breakdown(const Location& where, const std::string& message) {
        own_program_failed_ = true;
        return {Severity::Error, where, message};
    }

    void add(const Findings& findings) {
        result_.findings.insert(result_.findings.end(), findings.begin(), findings.end());
    }

    template <class Test>
    void check_each(const std::vector<Test>& tests, const auto& check) {
        std::vector<Findings> findings(tests.size());
        engine_.for_each(
            "Checking the tests of " + problem_.id, tests.size(),
            [&](Runner& runner, std::size_t index) { findings[index] = check(runner, tests[index]); });
        for (const auto& some : findings) add(some);
    }

    void check_programs() {
        for (const auto& finding : validators_.findings) {
            add({finding.severity == Severity::Error ? breakdown(finding.where, finding.message) : finding});
        }
        if (problem_.validators.empty() && !problem_.format && problem_.kind->traits.reads_input)
            add({{Severity::Warning, {problem_.root}, "there is no input validator"}});
        if (!problem_.validators.empty() && validators_.usable.empty())
            add({{Severity::Warning,
                  {problem_.root},
                  "no input was validated, since no validator could run"}});
        if (!prepared_.missing_packages.empty()) add({breakdown({}, prepared_.missing_packages)});
        if (!prepared_.failure.empty())
            add({breakdown({checking_programs(problem_).at(0)}, prepared_.failure)});
        // It was built only to see that it can be.
        prepared_.visualizer.reset();
    }

    Findings objections(Runner& runner, const TestCase& test, const TestData& data,
                        ReachedBounds* reached = nullptr) const {
        Findings findings;
        for (const auto& validator : validators_.usable) {
            if (const auto objection = validator.objection(runner, data, reached)) {
                findings.push_back({Severity::Error, test.declared_at,
                                    "the input of " + test.name + " is rejected by " + *objection});
            }
        }
        return findings;
    }

    void expect_judgement(Runner& runner, const TestCase& test, const TestData& data, const Content& output,
                          const std::string& what, Verdict expected, Findings& findings,
                          Severity severity = Severity::Error) {
        if (!prepared_.failure.empty() || !prepared_.checker.judges_plain_output()) return;
        const Judgement judgement = prepared_.checker.check(runner, data, output);
        if (judgement.verdict == Verdict::JE) {
            findings.push_back(breakdown(test.declared_at,
                                         "on the " + what + " of " + test.name + ", " + judgement.message));
        } else if (judgement.verdict != expected) {
            findings.push_back(
                {severity, test.declared_at,
                 expected == Verdict::AC
                     ? "the checker rejects the " + what + " of " + test.name + ": " + judgement.message
                     : "the checker accepts the invalid output of " + test.name});
        }
    }

    Findings check_test(Runner& runner, const PreparedTest& test) {
        if (!test.failure.empty())
            return {breakdown(test.source.declared_at, test.source.name + ": " + test.failure)};
        ReachedBounds reached;
        if (test.data.settings.suite) return {};
        Findings findings = objections(runner, test.source, test.data, &reached);
        note_reached(reached);
        // Another platform's answer may be a pattern, and no output.
        if (test.data.settings.comparison.style != ComparisonOptions::Style::Tokens ||
            !test.data.settings.has_printed_answer())
            return findings;
        if (!test.source.output_file.empty()) {
            expect_judgement(runner, test.source, test.data, Content::at(test.source.output_file), "output",
                             Verdict::AC, findings);
        } else {
            // The format lets a stored secret answer hold any help for the checker, in place of an output.
            const bool may_be_help = !test.source.is_public && !test.source.answer_file.empty();
            expect_judgement(runner, test.source, test.data, test.data.answer, "answer", Verdict::AC,
                             findings, may_be_help ? Severity::Warning : Severity::Error);
        }
        return findings;
    }

    Findings check_invalid_input(Runner& runner, const TestCase& test) const {
        // A validator that was not run might have been the one to reject it.
        if (!validators_.findings.empty() || !objections(runner, test, read_stored_test(test)).empty())
            return {};
        return {{Severity::Error, test.declared_at, "no validator rejects this invalid input"}};
    }

    Findings check_output(Runner& runner, const TestCase& test, Verdict expected) {
        const TestData data = read_stored_test(test);
        Findings findings = objections(runner, test, data);
        expect_judgement(runner, test, data, Content::at(test.output_file), "output", expected, findings);
        return findings;
    }

    void note_reached(const ReachedBounds& reached) {
        const std::scoped_lock lock(mutex_);
        for (const auto& [name, ends] : reached) {
            reached_[name].first |= ends.first;
            reached_[name].second |= ends.second;
        }
    }

    void report_unreached_bounds() {
        for (const auto& [name, ends] : reached_) {
            if (ends.first && ends.second) continue;
            const std::string missed = ends.first ? "the upper" : "the lower";
            add({{Severity::Note,
                  {},
                  "no test reaches " + (ends.first || ends.second ? missed : "either") + " bound of " +
                      name}});
        }
    }

    void check_duplicates() {
        std::map<Digest, std::string> seen;
        for (const auto& test : prepared_.tests) {
            if (test.source.is_public || !test.failure.empty() || !test.data.files.empty() ||
                test.data.settings.suite)
                continue;
            const Digest key =
                KeyBuilder("input")
                    .add("text", test.data.input.digest())
                    .add("arguments", test.data.settings.submission_arguments)
                    // Groups that score by themselves often share tests.
                    .add("group", problem_.scoring ? fs::path(test.source.name).parent_path().native() : "")
                    .finish();
            const auto [first, is_new] = seen.emplace(key, test.source.name);
            if (!is_new)
                add({{Severity::Warning, test.source.declared_at,
                      test.source.name + " has the same input as " + first->second}});
        }
    }

    void check_examples() {
        if (!problem_.reference)
            add({{Severity::Warning, {problem_.root}, "there is no accepted submission"}});
        // A test that could not be made has been reported, and would only make every example JE.
        std::erase_if(prepared_.tests, [](const PreparedTest& test) { return !test.failure.empty(); });
        if (prepared_.tests.empty()) return;
        try {
            if (!problem_.timing.limit_is_given) infer_time_limit(engine_, prepared_);
        } catch (const JudgeError& error) {
            add({{Severity::Error, {problem_.root / "problem.yaml"}, error.what()}});
            return;
        }
        result_.time_limit = problem_.limits.time;
        std::vector<Submission> submissions;
        submissions.reserve(problem_.examples.size());
        for (const auto& example : problem_.examples)
            submissions.push_back(example_submission(engine_, prepared_, example));
        list_cases_of_programs(engine_, prepared_, submissions);
        // Slow examples run on past the limit, to show their margin.
        result_.examples =
            judge_submissions(engine_, submissions,
                              {.stage = "Judging the examples of " + problem_.id,
                               .kill_factor = std::max(close_call_factor, problem_.timing.too_slow_margin)});
        check_interrupt();
        for (std::size_t index = 0; index < submissions.size(); ++index)
            check_example(problem_.examples[index], result_.examples[index]);
        result_.slow_margins = measure_slow_margins(engine_, prepared_, result_.examples);
    }

    [[nodiscard]] bool is_in_unknown_language(const Example& example) const {
        try {
            return engine_.sources().example(example.program, problem_).language == nullptr;
        } catch (const std::runtime_error& error) {
            return dynamic_cast<const UnknownLanguage*>(&error) != nullptr;
        }
    }

    void check_example(const Example& example, const SubmissionResult& result) {
        const Location where{example.program.path};
        if (problem_.scoring) result_.expected_points[result.submission] = expected_points(example);
        if (!result.doubt.empty()) add({{Severity::Warning, where, "would be held: " + result.doubt}});
        if (!result.forbidden_use.empty()) add({{Severity::Warning, where, result.forbidden_use}});
        const TestResult* failed = result.deciding_test();
        if (failed != nullptr && result.score && result.max_score.value_or(0) > 0 &&
            result.score >= result.max_score)
            add({{Severity::Warning, where,
                  "earns full points, although it gets " + code_of(failed->verdict) + " on " + failed->name +
                      "; add a test that counts"}});
        if (result.verdict != Verdict::JE) {
            for (const auto& unmet : unmet_expectations(example, result, problem_.timing))
                add({{Severity::Error, where, unmet}});
        } else if (failed != nullptr) {
            add({breakdown(where, "not graded on " + failed->name + ": " + failed->message)});
        } else if (result.toolchain_is_missing) {
            add({{Severity::Note, where, "not run: " + result.message}});
        } else if (is_in_unknown_language(example)) {
            add({{Severity::Note, where, "not run: judge does not know its language"}});
        } else {
            add({breakdown(where, result.message)});
        }
    }

    Engine& engine_;
    PreparedProblem prepared_;
    const Problem& problem_;
    Validators validators_;
    Verification result_;
    std::mutex mutex_;
    ReachedBounds reached_;
    std::atomic<bool> own_program_failed_ = false;
};

}  // namespace

Verification verify_problem(Engine& engine, Problem problem) {
    return Verifier(engine, std::move(problem)).run();
}

}  // namespace judge
