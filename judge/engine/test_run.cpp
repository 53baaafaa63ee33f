#include "engine/test_run.hpp"

#include <csignal>

#include "base/text.hpp"
#include "engine/verdict_rules.hpp"

namespace judge {
namespace {

std::string preview(const Content& content) {
    constexpr Bytes shown{400};
    return clip(content.start(shown + Bytes{4}), shown.size());
}

}  // namespace

Invocation invocation_for(const TestData& test, const Limits& limits) {
    return {.arguments = test.settings.submission_arguments, .input = test.input, .limits = limits};
}

TestRun run_test(Sandbox& sandbox, const Program& program, const TestData& test, const Rules& rules) {
    Invocation invocation = invocation_for(test, rules.limits);
    invocation.kill_factor = rules.kill_factor;
    TestRun run{.outcome = run_program(sandbox, program, invocation, test.files)};
    const RunReport& report = run.outcome.report;
    if (deserves_second_run(report, rules.limits)) {
        invocation.company = Company::Alone;
        RunOutcome second = run_program(sandbox, program, invocation, test.files);
        if (second_run_counts(report, second.report)) run.outcome = std::move(second);
        run.result.rerun = true;
    }

    const RunVerdict ending = classify(report, rules.limits);
    Judgement judgement{ending.verdict, ending.message};
    if (ending.verdict == Verdict::AC) judgement = rules.checker.check(sandbox, test, run.outcome.output);
    // Waiting for a core was forgiven up to a point. Past it, nothing is known about the program.
    if (was_starved(report) && report.cpu <= rules.limits.time &&
        report.wall - report.core_wait < rules.limits.time * 2) {
        judgement = {Verdict::JE, "the host was too busy to time this run"};
    }
    const bool killed_by_host = report.signal == SIGKILL && report.killed_for == KilledFor::Nothing;
    run.conclusive = judgement.verdict != Verdict::JE && !was_starved(report) && !killed_by_host;

    TestResult& result = run.result;
    result.verdict = judgement.verdict;
    result.message = std::move(judgement.message);
    result.cpu = report.cpu;
    result.wall = report.wall;
    result.memory = report.peak_memory;
    if (result.verdict != Verdict::AC) {
        result.evidence = std::make_shared<const Evidence>(
            Evidence{judgement.difference, preview(test.input), preview(test.answer),
                     preview(run.outcome.output), clip(report.errors_start, 800)});
    }
    return run;
}

Digest result_key(const TestData& test, const Rules& rules) {
    KeyBuilder key("result 1");
    key.add("input", test.input.digest()).add("answer", test.answer.digest());
    for (const auto& file : test.files) key.add("file name", file.name).add("file", file.content.digest());
    key.add("arguments", test.settings.submission_arguments);
    key.add("checker", rules.checker.key()).add("checker arguments", test.settings.checker_arguments);
    key.add("time", rules.limits.time.count())
        .add("killed at", scaled(rules.limits.time, rules.kill_factor).count());
    key.add("memory", rules.limits.memory.count).add("output", rules.limits.output.count);
    return key.add("may write", rules.limits.may_write_files ? 1 : 0).finish();
}

}  // namespace judge
