#include "problems/checking/interaction.hpp"

#include "problems/checking/relay.hpp"

namespace judge {
namespace {

bool ended_cleanly(const RunReport& report, const Limits& limits) {
    return report.exit_code == 0 && report.signal == 0 && report.cpu <= limits.time &&
           report.peak_memory <= limits.memory;
}

}  // namespace

Interaction interact(Runner& runner, const Program& program, const Invocation& invocation,
                     const TestData& test, const Checker& checker) {
    Stage stage(runner, program);
    for (const auto& file : test.files) stage.add_file(file.name, file.content);
    CheckerRun interactor(runner.partner(), *checker.interactor, test, checker.rules);
    interactor.make_interactive();

    RunRequest request = stage.request_for(invocation);
    RunRequest interactor_request = interactor.stage().request_for(interactor.invocation());
    // Time spent waiting for the submission is not the interactor's.
    interactor_request.limits.wall = checker.rules.limits.time + Relay::longest_hold +
                                     request.limits.wall * (request.limits.forgive_core_wait ? 5 : 1);
    interactor_request.limits.forgive_core_wait = true;

    const RunGate::Pass pass = runner.admit(request.limits.memory, invocation.company);
    Relay relay;
    const auto start = [&](Runner& worker, RunRequest asked, Relay::Side side) {
        const Relay::Ends ends = relay.take_ends(side);
        return worker.start(std::move(asked), ends.input, ends.output);
    };
    // The interactor's start-up must not eat into the submission's deadline more than it has to.
    const auto interactor_run = start(runner.partner(), interactor_request, Relay::Interactor);
    const auto submission_run = start(runner, request, Relay::Submission);

    Interaction result;
    RunReport& report = result.outcome.report;
    RunReport interactor_report;
    std::array waiting{submission_run->descriptor(), interactor_run->descriptor()};
    while (waiting[0] >= 0 || waiting[1] >= 0) {
        const int ready = relay.pump(waiting, invocation.limits.output);
        if (ready == Relay::Submission) {
            report = stage.with_short_paths(submission_run->finish());
            if (ended_cleanly(report, invocation.limits)) relay.release_end();
        } else if (ready == Relay::Interactor) {
            interactor_report = interactor_run->finish();
            result.judgement = interactor.judgement(interactor_report);
            result.rejected_first = result.judgement.verdict == Verdict::WA && !relay.interactor_was_told();
        }
        if (ready >= 0) waiting.at(ready) = -1;
        const bool is_decided = ready < 0 || result.rejected_first || result.judgement.verdict == Verdict::JE;
        if (is_decided && waiting[0] >= 0) submission_run->stop();
    }
    if (relay.submission_output() + report.output > invocation.limits.output) {
        report.killed_for = KilledFor::Output;
        result.rejected_first = false;
    }
    if (result.judgement.verdict == Verdict::WA && result.judgement.message.empty())
        result.judgement.message = "the interactor rejected the exchange";
    report.was_paused |= interactor_report.was_paused;
    result.was_held_up =
        report.killed_for == KilledFor::WallTime && report.cpu + interactor_report.cpu > report.wall / 8;
    result.outcome.output = interactor.interactor_output();
    result.transcript = relay.transcript();
    return result;
}

}  // namespace judge
