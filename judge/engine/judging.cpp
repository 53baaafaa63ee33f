#include "engine/judging.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/log.hpp"
#include "base/text.hpp"
#include "engine/blame.hpp"
#include "engine/course_checks.hpp"
#include "engine/forbidden_names.hpp"
#include "engine/joint_runs.hpp"
#include "engine/sanitizers.hpp"
#include "engine/test_run.hpp"
#include "model/result_json.hpp"
#include "problems/checking/wordings.hpp"
#include "problems/kinds/case_verdicts.hpp"
#include "problems/suite_source.hpp"
#include "programs/languages/source.hpp"
#include "programs/toolchain/self_built.hpp"

namespace judge {
namespace {

/// What the jobs of one call share.
class Batch {
public:
    Batch(Engine& owner, const JudgingOptions& asked, std::size_t steps)
        : engine(owner), options(asked), steps_(steps) {
        advance(0);
    }
    /// There is one step for each build and one for each test.
    void advance(std::size_t count) { engine.options().progress({options.stage, done_ += count, steps_}); }
    void announce(std::size_t position, const SubmissionResult& result) {
        const std::scoped_lock lock(mutex_);
        const auto started = Clock::now();
        if (!options.on_test || started < next_announcement_) return;
        options.on_test(position, result);
        next_announcement_ = started + since(started) * 20;
    }

    Engine& engine;
    const JudgingOptions& options;
    Judgements judgements;
    /// Identical programs take turns on a test and share its one run, so they cannot get different verdicts.
    SharedByKey<Ledger> ledgers;
    SharedByKey<std::mutex> turns;

private:
    std::size_t steps_;
    std::atomic<std::size_t> done_ = 0;
    Clock::time_point next_announcement_;
    std::mutex mutex_;
};

/// Puts the author's file names into what the program said, and takes the driver's lines out.
void address_to_author(TestResult& test, const Source& source) {
    if (!test.evidence) return;
    Evidence evidence = *test.evidence;
    evidence.errors = source.for_author(evidence.errors);
    if (test.is_case) {
        test.message = source.for_author(test.message);
    } else if (const DriverFilter filter(source); filter.is_needed() && test.verdict != Verdict::JE) {
        evidence.errors = filter.apply(evidence.errors);
        evidence.output = filter.apply(evidence.output);
        evidence.transcript = filter.apply(evidence.transcript);
        evidence.screen.clear();
        test.message = filter.apply(test.message);
        if (evidence.output != test.evidence->output) evidence.difference.reset();
    }
    test.evidence = std::make_shared<const Evidence>(std::move(evidence));
}

/// A limit that the reference breaks too may be one that no program can keep.
void excuse_limit(TestResult& result, const PreparedTest& test) {
    if (result.verdict != test.reference_verdict ||
        (result.verdict != Verdict::TLE && result.verdict != Verdict::MLE))
        return;
    result.message = fmt::format(
        "{}: the reference gets {} on this test too. Raise the limit, or name a better reference. This "
        "program {}",
        test.source.declared_at.text(), code_of(result.verdict), result.message);
    result.verdict = Verdict::JE;
}

void point_out_legacy_text(const Source& source, SubmissionResult& result) {
    const bool is_altered = source.language->encoding != Encoding::Bytes;
    const std::string text =
        fmt::format("{} has text in a legacy encoding, and not in UTF-8. {} Save the file as UTF-8.",
                    to_utf8(source.file_with_legacy_text),
                    is_altered ? "Its letters beyond ASCII were replaced, so that it would build."
                               : "The program prints those bytes as they are.");
    result.has_legacy_text = true;
    result.hints.push_back(Hint::plain("encoding", text));
}

/// A submission as one build: by itself, or joined with a suite.
struct Part {
    const Source* source = nullptr;
    /// Null after a compile error.
    std::shared_ptr<const Program> program;
    std::shared_ptr<Ledger> ledger;
    std::optional<JointRun> joint_run;
};

/// One submission on its way through the pool. Its tasks own it, so it goes when the last one ends.
class Job : public std::enable_shared_from_this<Job> {
public:
    Job(Batch& batch, std::size_t position, const Submission& submission, SubmissionResult& result)
        : batch_(batch),
          engine_(batch.engine),
          position_(position),
          submission_(submission),
          problem_(*submission.problem),
          options_(batch.options),
          result_(result) {}

    void start(Runner& runner) {
        try {
            build(runner);
        } catch (const Interrupted&) {
            throw;
        } catch (const OutOfTime&) {
            parts_.clear();
            is_too_late_ = true;
        } catch (const std::exception& error) {
            parts_.clear();
            result_.message = dynamic_cast<const std::bad_alloc*>(&error) != nullptr
                                  ? "judge ran out of memory (see ulimit -v and -d)"
                                  : error.what();
            result_.toolchain_is_missing = dynamic_cast<const MissingToolchain*>(&error) != nullptr;
            result_.source_is_unusable = dynamic_cast<const InputError*>(&error) != nullptr;
        }
        batch_.advance(parts_.empty() ? 1 + problem_.tests.size() : 1);
        if (parts_.empty() && !is_too_late_) return;

        for (const auto& test : problem_.tests) {
            result_.tests.push_back(
                {.name = test.source.name, .is_public = test.source.is_public, .message = "not run"});
        }
        if (is_too_late_) return;
        remaining_ = problem_.tests.size();
        for (std::size_t index = 0; index < problem_.tests.size(); ++index) {
            engine_.pool().submit(
                [self = shared_from_this(), index](Runner& worker) { self->take_test(worker, index); },
                Pool::Priority::Urgent);
        }
    }

private:
    void build(Runner& runner) {
        if (!problem_.failure.empty() && !engine_.is_out_of_time()) throw JudgeError(problem_.failure);
        source_ = submission_.load();
        if (!problem_.missing_packages.empty() && !source_.language->traits().requirements_script.empty())
            throw JudgeError(problem_.missing_packages);
        result_.sources = source_.own_texts();
        result_.language = source_.language->id;
        result_.limits = problem_.problem.limits_for(*source_.language);
        if (!source_.file_with_legacy_text.empty()) point_out_legacy_text(source_, result_);
        if (engine_.is_out_of_time()) throw OutOfTime();
        result_.message = source_.refusal;
        if (source_.refusal.empty()) build_parts(runner);
        if (!first_built_) {
            parts_.clear();
            result_.verdict = Verdict::CE;
            result_.score = 0;
            return;
        }
        const Part& main = parts_.at(*first_built_);
        if (options_.is_for_students)
            look_for_forbidden_names(engine_, runner, *main.source, problem_.problem, result_);
        if (main.program->sanitized)
            require_working_sanitizers(engine_, runner, source_, result_.limits.memory);
        for (std::size_t position = 0; position < problem_.problem.suites.size(); ++position)
            run_suite(runner, position);
    }

    void build_parts(Runner& runner) {
        const Problem& problem = problem_.problem;
        result_.holds_secret_code = source_.without_secrets != nullptr;
        const auto has_tests = [&](const Suite* suite) {
            return std::ranges::any_of(problem_.tests, [&](const PreparedTest& test) {
                return test.data.settings.suite.get() == suite;
            });
        };
        if (has_tests(nullptr) || problem.suites.empty()) compile(runner, source_, nullptr);
        for (std::size_t position = 0; position < problem.suites.size(); ++position) {
            if (has_tests(problem.suites[position].get()))
                compile(runner, source_.with_suites.at(position), problem.suites[position].get());
        }
    }

    std::shared_ptr<Ledger> ledger_of(const Program& program) {
        return batch_.ledgers.get(program.key, [&] { return results_ledger(engine_, program); });
    }

    [[nodiscard]] bool may_reuse_results() const {
        return engine_.options().reuse_results && !options_.on_run;
    }

    /// A program that will not run again needs no files. `ledger` must then be kept, as it has the results.
    Build recall_or_build(Runner& runner, const Source& source, std::shared_ptr<Ledger>& ledger) {
        const Limits& limits = problem_.problem.compiler_limits;
        const bool may_recall = may_reuse_results() && problem_.problem.suites.empty();
        if (auto known = may_recall ? engine_.builder().recall(runner, source, limits) : std::nullopt;
            known && known->program) {
            ledger = ledger_of(*known->program);
            const auto has_result = [&](const PreparedTest& test) {
                return test.failure.empty() && ledger->find(result_key(test.data, rules()));
            };
            if (std::ranges::all_of(problem_.tests, has_result)) return *std::move(known);
        }
        Build built = engine_.builder().build(runner, source, limits);
        if (built.program) ledger = ledger_of(*built.program);
        return built;
    }

    /// The result keeps the message of the first build that fails, or else of the first that says anything.
    void compile(Runner& runner, const Source& source, const Suite* suite) {
        std::shared_ptr<Ledger> ledger;
        const Build built = recall_or_build(runner, source, ledger);
        if (!built.program && options_.is_for_students) {
            require_working_tests(engine_, runner, source, problem_, built.message);
            hold_for(refusal_told_by_build(source, built.message));
        }
        const bool has_error =
            std::ranges::any_of(parts_, [](const auto& part) { return !part.second.program; });
        if (!has_error && (!built.program || result_.message.empty())) {
            result_.message = built.message;
            result_.students_message.reset();
            if (source.without_secrets)
                result_.students_message =
                    message_without_secrets(engine_, runner, source, problem_.problem, built);
        }
        parts_[suite] = {&source, built.program, ledger};
        if (built.program) first_built_ = first_built_.value_or(suite);
    }

    void run_suite(Runner& runner, std::size_t position) {
        const auto& suite = problem_.problem.suites[position];
        const auto found = parts_.find(suite.get());
        if (found == parts_.end() || !found->second.program) return;
        Part& part = found->second;
        if (const SourcePlace place = place_of_tampering(*part.source, *suite);
            place.file != nullptr && options_.is_for_students)
            hold_because("the program reaches into the framework of the tests", place);
        // Whoever looks into runs wants one for each test.
        if (!problem_.known_cases.contains(position) || (options_.on_run && !suite->framework->is_shell()))
            return;
        const auto turn = batch_.turns.get({part.program->key.hex + suite->digest.hex});
        const std::scoped_lock lock(*turn);
        part.joint_run = run_jointly(engine_, runner, *part.program, suite, rules(), all_cases);
        if (has_unknown_failure(*part.joint_run, problem_.known_cases.at(position)))
            hold_because("the program fails a case that the tests do not have with other programs");
    }

    void hold_because(const std::string& doubt, SourcePlace place = {}) {
        if (doubt.empty() || !result_.doubt.empty()) return;
        result_.doubt = doubt;
        Hint& hint =
            result_.hints.emplace_back(Hint::plain("doubt", "The grade is held, because " + doubt + "."));
        if (place.file == nullptr) return;
        result_.doubt += fmt::format(", on line {} of {}", place.line, to_utf8(place.file->original_name));
        hint.file = place.file->original_name;
        hint.line = place.line;
    }

    void hold_for(std::optional<Refusal> refusal) {
        if (!refusal || result_.refusal) return;
        if (refusal == Refusal::Process && only_controls_the_console(source_)) return;
        result_.refusal = refusal;
        result_.hints.push_back(
            Hint::plain("refused", "The grade is held, because " + words_for(*refusal).reason + "."));
    }

    [[nodiscard]] Rules rules() const {
        return {problem_.checker, result_.limits, options_.kill_factor, &batch_.judgements};
    }

    bool is_forfeited(std::size_t index) {
        const std::scoped_lock lock(mutex_);
        return !forfeits_.empty() && forfeits_[index] != TimeoutRules::Forfeit::No;
    }

    /// Whether such a test had started depends on the number of workers, so none of them counts.
    void clear_forfeited_tests() {
        using enum TimeoutRules::Forfeit;
        for (std::size_t index = 0; index < forfeits_.size(); ++index) {
            TestResult& test = result_.tests[index];
            if (forfeits_[index] != No)
                test = {.name = test.name,
                        .is_public = test.is_public,
                        .is_forfeited = true,
                        .message = "not run after a timeout"};
        }
        if (const auto count = std::ranges::count(forfeits_, GaveUp); count > 0)
            result_.hints.push_back(Hint::plain(
                "gave-up",
                fmt::format("Judging stopped after {}. The {} left did not run, and earned nothing.",
                            plural(submission_.timeouts.give_up_after, "timeout"),
                            plural(static_cast<std::size_t>(count), "test"))));
    }

    void take_test(Runner& runner, std::size_t index) {
        if (index < last_test_ && !is_forfeited(index) && !engine_.is_out_of_time()) {
            const Part& part = parts_.at(problem_.tests[index].data.settings.suite.get());
            TestResult test = outcome_of(runner, part, problem_.tests[index]);
            test.name = result_.tests[index].name;
            test.is_public = result_.tests[index].is_public;
            test.disclosure = problem_.tests[index].disclosure;
            if (is_failure(test.verdict))
                test.description = problem_.tests[index].source.settings.description;
            if (test.verdict == Verdict::JE && problem_.problem.kind->traits.answer == Answer::Value &&
                problem_.tests[index].failure.empty())
                test.message = problem_.tests[index].source.declared_at.text() + ": " + test.message;
            excuse_limit(test, problem_.tests[index]);
            address_to_author(test, *part.source);
            log::debug(fmt::format("{} {} {}", result_.submission, test.name, code_of(test.verdict)));
            const std::scoped_lock lock(mutex_);
            if (options_.fail_fast && is_failure(test.verdict))
                last_test_ = std::min(last_test_.load(), index);
            result_.tests[index] = std::move(test);
            if (result_.tests[index].verdict == Verdict::TLE)
                forfeits_ = submission_.timeouts.forfeits(result_.tests);
            batch_.announce(position_, result_);
        }
        batch_.advance(1);
        if (--remaining_ != 0) return;
        finish();
        if (options_.is_for_students) check(runner);
    }

    TestResult outcome_of(Runner& runner, const Part& part, const PreparedTest& test) {
        if (!test.failure.empty()) return {.verdict = Verdict::JE, .message = test.failure};
        if (!part.program)
            return {.verdict = Verdict::CE, .message = "the program does not compile for this test"};
        if (auto result = part.joint_run ? result_of_case(*part.joint_run, test.data) : std::nullopt)
            return *std::move(result);
        try {
            const Digest key = result_key(test.data, rules());
            const auto turn = batch_.turns.get({part.program->key.hex + key.hex});
            const std::scoped_lock lock(*turn);
            if (const auto record = may_reuse_results() ? part.ledger->find(key) : std::nullopt) {
                auto result = Json::parse(*record).get<TestResult>();
                result.cached = true;
                return result;
            }
            const TestRun run = run_test(runner, *part.program, test.data, rules());
            if (options_.on_run) options_.on_run(position_, test, run.outcome);
            if (run.conclusive) part.ledger->add(key, to_line(run.result));
            return run.result;
        } catch (const Interrupted&) {
            throw;
        } catch (const OutOfTime&) {
            return {.message = "not run"};
        } catch (const std::exception& error) {
            return {.verdict = Verdict::JE, .message = error.what()};
        }
    }

    void check(Runner& runner) {
        try {
            run_checks(engine_, runner, source_, problem_, result_);
        } catch (const OutOfTime&) {
            log::debug("time ran out during the checks of " + result_.submission);
        } catch (const std::runtime_error& error) {
            result_.verdict = Verdict::JE;
            result_.score.reset();
            result_.message = error.what();
        }
    }

    void add_authors_hint(const std::string& text) {
        constexpr std::size_t most_hints = 5;
        if (text.empty() || result_.hints.size() >= most_hints ||
            std::ranges::count(result_.hints, text, &Hint::text) > 0)
            return;
        result_.hints.push_back(Hint::plain("teacher", text));
    }

    void finish() {
        clear_forfeited_tests();
        // Whether a later test had started depends on the number of workers, so none of them counts.
        for (std::size_t index = 0; index < result_.tests.size(); ++index) {
            TestResult& test = result_.tests[index];
            if (index > last_test_) test = {.name = test.name, .is_public = test.is_public};
        }
        if (std::ranges::any_of(result_.tests,
                                [](const TestResult& test) { return test.wording != nullptr; }))
            settle_wording(result_, problem_.problem.course.wordings, fixed_text_of(source_));
        if (!result_.open_wordings.empty())
            result_.hints.push_back(
                Hint::plain("doubt", std::string("The grade is held, because ") + unsettled_wording + "."));
        std::size_t with_evidence = 0;
        for (std::size_t index = 0; index < result_.tests.size(); ++index) {
            TestResult& test = result_.tests[index];
            if (is_failure(test.verdict) && test.verdict != Verdict::JE)
                add_authors_hint(problem_.tests[index].source.settings.hint);
            hold_for(test.refusal);
            hold_because(test.doubt);
            if (!test.evidence) continue;
            const bool is_shared = test.disclosure && test.disclosure->full_feedback.value_or(false);
            const bool keep = test.is_public || is_shared || ++with_evidence <= options_.evidence_limit;
            if (!keep) test.evidence = nullptr;
        }
        for (const auto& [suite, part] : parts_)
            hold_because(part.joint_run ? part.joint_run->report.doubt : "");
        conclude(result_, problem_.problem.scoring);
    }

    Batch& batch_;
    Engine& engine_;
    std::size_t position_;
    const Submission& submission_;
    const PreparedProblem& problem_;
    const JudgingOptions& options_;
    SubmissionResult& result_;
    Source source_;
    /// By their suite, or null for the program by itself. Empty unless some part has been built.
    std::map<const Suite*, Part> parts_;
    std::optional<const Suite*> first_built_;
    /// Whether the deadline had passed before the build was done.
    bool is_too_late_ = false;
    std::mutex mutex_;
    std::atomic<std::size_t> remaining_ = 0;
    /// No test after this one counts.
    std::atomic<std::size_t> last_test_ = SIZE_MAX;
    /// Empty until there is a timeout.
    std::vector<TimeoutRules::Forfeit> forfeits_;
};

}  // namespace

std::unique_ptr<Ledger> results_ledger(const Engine& engine, const Program& program) {
    return engine.store().ledger(KeyBuilder("results").add("program", program.key).finish());
}

Submission example_submission(const Engine& engine, const PreparedProblem& problem, const Example& example) {
    return {&problem, example.name,
            [&] { return engine.sources().example(example.program, problem.problem); }};
}

std::vector<SubmissionResult> judge_submissions(Engine& engine, const std::vector<Submission>& submissions,
                                                const JudgingOptions& options) {
    std::vector<SubmissionResult> results;
    std::size_t total = 0;
    for (const auto& submission : submissions) {
        const Problem& problem = submission.problem->problem;
        results.push_back({.submission = submission.name,
                           .problem = problem.id,
                           .max_score = problem.scoring ? problem.scoring->max_score : 100,
                           .limits = problem.limits,
                           .sandbox = engine.options().confinement.layer_names(),
                           .checks = checks_of(problem.course)});
        total += 1 + submission.problem->tests.size();
    }
    if (submissions.empty()) return results;
    Batch batch(engine, options, total);
    const auto order = engine.anticipate(
        submissions.size(), [&](std::size_t index) { return submissions[index].load(); },
        submissions[0].problem->problem.compiler_limits);
    for (const std::size_t index : order) {
        engine.pool().submit([&, index](Runner& runner) {
            std::make_shared<Job>(batch, index, submissions[index], results[index])->start(runner);
        });
    }
    try {
        engine.pool().wait();
    } catch (const Interrupted&) {
        for (auto& result : results) {
            if (result.verdict == Verdict::JE) result.message = "interrupted before every test had run";
        }
    }
    return results;
}

}  // namespace judge
