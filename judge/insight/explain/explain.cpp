#include "insight/explain/explain.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/log.hpp"
#include "base/text.hpp"
#include "engine/sanitizers.hpp"
#include "insight/explain/compile_errors.hpp"
#include "insight/explain/inquiry.hpp"
#include "insight/explain/pictures.hpp"
#include "model/result_json.hpp"

namespace judge {
namespace {

const char* what_to_check(Mistake mistake) {
    switch (mistake) {
        case Mistake::Comparison: return "Check the comparison, also for values that are equal.";
        case Mistake::Operator: return "Check the operators.";
        case Mistake::Condition: return "Check the condition, and when this branch is taken.";
        case Mistake::OffByOne: return "Something is off by one.";
        case Mistake::Constant: return "Check the constants.";
        case Mistake::Name: return "Check that each name is the one that you mean.";
        case Mistake::Value: return "Check the value that is used.";
        case Mistake::Order: return "Two things are in the wrong order.";
        case Mistake::InitialValue: return "A variable needs a starting value, or has to be reset.";
        case Mistake::Type: return "Check the types of the values.";
        case Mistake::Size: return "Check the size of the array.";
        case Mistake::Address: return "Check each & and *.";
        case Mistake::Format: return "Check the format string, and the values for it.";
        case Mistake::Text: return "Check the text that is printed.";
        case Mistake::ExtraStatement: return "Something here should not be done.";
        case Mistake::MissingStatement: return "A step is missing.";
        case Mistake::MissingReturn: return "A return is missing.";
        case Mistake::MissingCase:
            return "A special case is not handled, such as an empty or a smallest input.";
        case Mistake::Placement:
            return "A statement is in the wrong place, such as inside a loop that it should follow.";
    }
    return "";
}

/// Runs a step whose failure must cost nothing but its own result.
void attempt_extra(const std::function<void()>& step) {
    try {
        step();
    } catch (const Interrupted&) {
        throw;
    } catch (const std::exception& error) {
        log::debug(std::string("no explanation: ") + error.what());
    }
}

std::vector<JudgedTest> judged_tests(const PreparedProblem& prepared, const Source& source,
                                     const SubmissionResult& result) {
    std::vector<JudgedTest> tests;
    for (std::size_t index = 0; index < result.tests.size(); ++index) {
        const TestResult& test = result.tests[index];
        const TestSettings& settings = prepared.tests[index].data.settings;
        const bool is_reported =
            test.is_case && (test.verdict == Verdict::WA || contains(test.message, " raised "));
        if (!is_reported && !prepared.problem.is_run_by_main_source(settings)) continue;
        tests.push_back({test.name, prepared.tests[index].data, test.verdict, test.cpu, test.is_public});
        if (is_reported) tests.back().as_reported = test;
        if (test.is_case) continue;
        if (test.evidence && !source.has_driver) tests.back().start_of_output = test.evidence->output;
    }
    return tests;
}

/// A repair goes first. Beside it, a hint about another line stays only if it says what happened there.
std::vector<Hint> with_repair(std::vector<Hint> repair, const std::vector<Hint>& others,
                              const RuleBook& book) {
    const bool is_repaired = !repair.empty();
    for (const Hint& other : others) {
        const bool is_elsewhere = other.line > 0 && std::ranges::none_of(repair, [&](const Hint& step) {
                                      return std::abs(step.line - other.line) <= 1;
                                  });
        const bool is_symptom = book.is_symptom(other.kind);
        if (repair.size() < 3 && (!is_repaired || !is_elsewhere || is_symptom)) repair.push_back(other);
    }
    return repair;
}

class Explainer {
public:
    Explainer(Engine& engine, std::optional<Duration> repair_time)
        : engine_(engine), book_(engine.options().installation.hint_rules()), repair_time_(repair_time) {}

    /// Not to be called from a worker.
    void prepare_for(const PreparedProblem& prepared) {
        const Problem& problem = prepared.problem;
        if (!repair_time_ || !problem.can_make_inputs() || !problem.reference ||
            !oracles_.emplace(&prepared, nullptr).second)
            return;
        attempt_extra([&] { oracles_[&prepared] = std::make_unique<Oracle>(engine_, problem); });
    }

    void explain(Runner& runner, const Submission& submission, SubmissionResult& result) const {
        const Source source = submission.load();
        if (source.commands) return;
        if (result.verdict == Verdict::CE) {
            put_first(best_of(causes_from_compile_error(book_, source, result.message,
                                                        result.students_message.value_or(result.message))),
                      result);
            return;
        }
        const PreparedProblem& prepared = *submission.problem;
        const auto program =
            engine_.builder().build(runner, source, prepared.problem.compiler_limits).program;
        if (!program) return;
        const auto ledger = results_ledger(engine_, *program);
        const FailingProgram failing{source,
                                     *program,
                                     prepared.problem,
                                     {prepared.checker, result.limits},
                                     judged_tests(prepared, source, result)};
        const Json found = remembered(*ledger, key_of(failing, "findings").finish(), [&] {
            const Explanation explanation = explain_failure(engine_, runner, book_, failing);
            return Json{{"hints", explanation.hints}, {"unstable", explanation.is_unstable}};
        });
        result.is_unstable = found.at("unstable");
        std::vector<Hint> repair;
        const auto is_run_by_it = [&](const PreparedTest& test) {
            return prepared.problem.is_run_by_main_source(test.data.settings);
        };
        if (repair_time_ && std::ranges::all_of(prepared.tests, is_run_by_it))
            attempt_extra([&] { repair = repair_hints(runner, failing, prepared, *ledger); });
        put_first(with_repair(repair, found.at("hints"), book_), result);
        if (prepared.visualizer) illustrate(runner, failing, *prepared.visualizer, *ledger, result);
    }

private:
    static void put_first(const std::vector<Hint>& hints, SubmissionResult& result) {
        result.hints.insert(result.hints.begin(), hints.begin(), hints.end());
    }

    /// Draws the first wrong answer, which costs one more run.
    static void illustrate(Runner& runner, const FailingProgram& failing, const Program& visualizer,
                           Ledger& ledger, SubmissionResult& result) {
        const auto test = std::ranges::find(failing.tests, Verdict::WA, &JudgedTest::verdict);
        if (test == failing.tests.end()) return;
        result.pictures = draw_output(runner, visualizer, failing.program, test->data, failing.rules, ledger);
        for (auto& picture : result.pictures) picture.test = test->name;
    }

    [[nodiscard]] KeyBuilder key_of(const FailingProgram& failing, const std::string& purpose) const {
        KeyBuilder key("explanation 3");
        key.add("purpose", purpose).add("rules", book_.digest());
        for (const auto& file : failing.source.files) key.add("name", file.original_name);
        for (const JudgedTest& test : failing.tests)
            key.add(test.name, result_key(test.data, failing.rules))
                .add("verdict", code_of(test.verdict))
                .add("public", test.is_public ? 1 : 0);
        return key;
    }

    Json remembered(Ledger& ledger, const Digest& key, const std::function<Json()>& find) const {
        if (const auto record = engine_.options().reuse_results ? ledger.find(key) : std::nullopt)
            return Json::parse(*record);
        Json found = find();
        ledger.add(key, to_line(found));
        return found;
    }

    std::vector<Hint> repair_hints(Runner& runner, const FailingProgram& failing,
                                   const PreparedProblem& prepared, Ledger& ledger) const {
        Oracle* oracle = oracles_.contains(&prepared) ? oracles_.at(&prepared).get() : nullptr;
        const Digest key = key_of(failing, "repair")
                               .add("time", repair_time_->count())
                               .add("oracle", oracle != nullptr ? oracle->key() : Digest())
                               .finish();
        return remembered(ledger, key, [&] {
            const auto repair = find_repair(engine_, runner, failing, oracle, *repair_time_);
            return Json(repair ? hints_for_repair(*repair, failing.source) : std::vector<Hint>());
        });
    }

    Engine& engine_;
    RuleBook book_;
    std::optional<Duration> repair_time_;
    std::map<const PreparedProblem*, std::unique_ptr<Oracle>> oracles_;
};

}  // namespace

std::vector<Hint> hints_for_repair(const Repair& repair, const Source& source) {
    const std::size_t count = repair.steps.size();
    const std::string prefix = count == 1 ? "One small change here makes every test pass. "
                                          : (count == 2 ? "Two" : std::to_string(count)) +
                                                " small changes make every test pass, and one is here. ";
    std::vector<Hint> hints;
    for (const RepairStep& step : repair.steps) {
        Hint& hint = hints.emplace_back(Hint::plain("repair", prefix + what_to_check(step.mistake)));
        hint.test = repair.quoted_test;
        hint.file = main_file_of(source)->original_name;
        hint.line = step.line;
        hint.fix = step.fix;
    }
    return hints;
}

bool needs_explanation(const SubmissionResult& result) {
    return is_failure(result.verdict) && result.verdict != Verdict::JE;
}

void explain_results(Engine& engine, const std::vector<Submission>& submissions,
                     const std::vector<SubmissionResult*>& results, std::optional<Duration> repair_time) {
    std::vector<std::size_t> failed;
    for (std::size_t index = 0; index < results.size(); ++index) {
        if (needs_explanation(*results[index])) failed.push_back(index);
    }
    if (failed.empty()) return;
    attempt_extra([&] {
        Explainer explainer(engine, repair_time);
        for (const std::size_t index : failed) explainer.prepare_for(*submissions[index].problem);
        engine.for_each("Explaining failures", failed.size(), [&](Runner& runner, std::size_t position) {
            if (!engine.is_out_of_time())
                attempt_extra([&] {
                    explainer.explain(runner, submissions[failed[position]], *results[failed[position]]);
                });
        });
    });
}

std::vector<Hint> explain_counterexample(Engine& engine, const Oracle& oracle, const Source& source,
                                         const Counterexample& found) {
    std::vector<Hint> hints;
    const auto explain = [&](Runner& runner) {
        const RuleBook book(engine.options().installation.hint_rules());
        const Problem& problem = oracle.problem();
        const Source built = found.needs_sanitizers ? sanitized(source, Watch::Faults) : source;
        const auto program = engine.builder().build(runner, built, problem.compiler_limits).program;
        if (!program) {
            hints = best_of(causes_from_compile_error(book, source, found.message, found.message));
            return;
        }
        const auto hints_on = [&](const std::string& input, const std::string& answer) {
            FailingProgram failing{
                source, *program, problem, {oracle.checker(), problem.limits_for(*source.language)}};
            const TestData test = oracle.test_of(input, answer);
            failing.tests.push_back({"the counterexample", test, found.verdict,
                                     run_test(runner, *program, test, failing.rules).result.cpu, true});
            return explain_failure(engine, runner, book, failing).hints;
        };
        hints = hints_on(found.input, found.answer);
        // One input bears out no guess. And shrinking makes patterns of its own: every difference becomes 1.
        std::erase_if(hints, [](const Hint& hint) { return hint.text.starts_with("This is a guess"); });
        if (hints.empty() || found.first_input.empty()) return;
        const std::vector<Hint> unshrunk = hints_on(found.first_input, found.first_answer);
        std::erase_if(hints, [&](const Hint& hint) {
            return std::ranges::count(unshrunk, hint.kind, &Hint::kind) == 0;
        });
    };
    attempt_extra([&] { engine.pool().run(explain); });
    return hints;
}

}  // namespace judge
