#include "engine/joint_runs.hpp"

#include <nlohmann/json.hpp>

#include "engine/blame.hpp"
#include "engine/judging.hpp"
#include "engine/verdict_rules.hpp"
#include "model/result_json.hpp"
#include "problems/kinds/case_verdicts.hpp"
#include "problems/kinds/kinds.hpp"

namespace judge {

JointRun run_jointly(const Engine& engine, Runner& runner, const Program& program,
                     const std::shared_ptr<const Suite>& suite, const Rules& rules,
                     std::string_view selection) {
    const TestData test{.input = Content::of(selection),
                        .settings = {.kind = &unit_tests(), .suite = suite, .checks_output = false}};
    const auto ledger = results_ledger(engine, program);
    const Digest key = KeyBuilder("joint run").add("result", result_key(test, rules)).finish();
    if (const auto record = engine.options().reuse_results ? ledger->find(key) : std::nullopt) {
        const Json json = Json::parse(*record);
        JointRun run{decode_case_report(json.at("report")), json.at("result")};
        run.result.cached = true;
        return run;
    }
    const TestRun run = run_test(runner, program, test, rules);
    const std::string report = run.outcome.output.text();
    JointRun joint{decode_case_report(report), run.result};
    joint.report.is_whole &=
        classify(run.outcome.report, suite->limits_within(rules.limits)).verdict == Verdict::AC;
    const auto is_broken = [](const CaseOutcome& one) { return one.status == CaseOutcome::Status::Broken; };
    if ((run.conclusive || joint.report.is_whole) && !run.result.refusal &&
        std::ranges::none_of(joint.report.cases, is_broken))
        ledger->add(key, to_line({{"report", encode_case_report(joint.report)}, {"result", run.result}}));
    return joint;
}

std::optional<TestResult> result_of_case(const JointRun& run, const TestData& test) {
    const bool can_run_alone = !test.settings.suite->framework->is_shell();
    const CaseOutcome* outcome = outcome_in(run.report, test.input.text());
    const bool has_failed = outcome != nullptr && outcome->has_failed();
    // A file that does not load fails in the same way for each of its cases.
    const bool is_settled = run.report.is_whole || (has_failed && outcome->is_container);
    const bool was_refused =
        has_failed && (run.result.refusal == Refusal::Signal || run.result.refusal == Refusal::Process);
    if (can_run_alone && (!is_settled || outcome == nullptr || was_refused)) return std::nullopt;
    TestResult result = run.result;
    if (outcome == nullptr) return result;
    Judgement judgement = judge_case(*outcome, test.settings);
    result.verdict = judgement.verdict;
    result.message = std::move(judgement.message);
    result.team_message = std::move(judgement.team_message);
    result.credit = judgement.credit;
    result.evidence = judgement.evidence;
    if (!was_refused)
        result.refusal =
            result.verdict == Verdict::RTE ? refusal_told_by(result.message, "", "") : std::nullopt;
    return result;
}

bool has_unknown_failure(const JointRun& run, const std::set<std::string>& known) {
    std::set<std::string> reported;
    bool has_failure = false;
    for (const CaseOutcome& one : run.report.cases) {
        reported.insert(one.id);
        const bool is_known = known.contains(one.id) || known.contains(one.id.substr(0, one.id.rfind("/[")));
        has_failure |= one.has_failed() && !one.is_container && !is_known;
    }
    return has_failure && std::ranges::includes(reported, known);
}

}  // namespace judge
