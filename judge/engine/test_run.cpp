#include "engine/test_run.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <random>

#include "base/text.hpp"
#include "engine/blame.hpp"
#include "engine/keyboard_runs.hpp"
#include "engine/verdict_rules.hpp"
#include "model/comparison_options.hpp"
#include "problems/checking/comparison.hpp"
#include "problems/checking/interaction.hpp"
#include "problems/checking/screen_lines.hpp"
#include "programs/sandbox/host_limits.hpp"

namespace judge {
namespace {

/// A program can make no link, so this stays inside its folder.
std::optional<Content> written_file(const Stage& stage, const std::string& name, const Limits& limits) {
    if (!fs::is_regular_file(fs::symlink_status(stage.folder() / name))) return std::nullopt;
    return Content::of(read_untrusted_file(stage.folder() / name, limits.output));
}

Interaction run_once(Runner& runner, const Program& program, const TestData& test, const Rules& rules,
                     const Invocation& invocation) {
    // A pause upsets alarms, deadlines and dialogues, so the run is repeated.
    constexpr int most_tries = 3;
    for (int tries = 1;; ++tries) {
        Interaction run = rules.checker.interactor
                              ? interact(runner, program, invocation, test, rules.checker)
                              : run_among_files(runner, program, test, invocation);
        if (!run.outcome.report.was_paused || tries == most_tries) return run;
    }
}

bool was_stopped_at_refusal(const Interaction& run) {
    return run.outcome.report.signal == SIGSYS;
}

/// Most programs ask for nothing that is refused, and run once. Any other is stopped there, which tells us
/// what it asked for. It then runs again: with a temporary folder, and if need be with the refusal as an
/// error.
Interaction run_noting_refusals(Runner& runner, const Program& program, const TestData& test,
                                const Rules& rules, Invocation invocation) {
    invocation.stop_at = StopAt::ProcessOrFile;
    Interaction run = run_once(runner, program, test, rules, invocation);
    for (const StopAt stop_at : {StopAt::Process, StopAt::Nothing}) {
        if (!was_stopped_at_refusal(run)) break;
        // Where modes alone protect files, a program that may write at all may write to /tmp.
        const OwnedFolder temporary =
            runner.confinement().grants_files() ? runner.make_folder() : OwnedFolder();
        invocation.temporary_folder = temporary.path();
        invocation.stop_at = stop_at;
        run = run_once(runner, program, test, rules, invocation);
        if (stop_at == StopAt::Nothing) {
            run.refusal = invocation.limits.may_start_processes ? Refusal::Signal : Refusal::Process;
        } else if (!run.outcome.report.made_files) {
            run.refusal = Refusal::NewFile;
        }
    }
    return run;
}

/// A program that writes its answer to a file, and not to its output, fails even where it may.
bool fails_with_its_files_too(Runner& runner, const Program& program, const TestData& test, Rules rules) {
    if (!runner.confinement().grants_files() || rules.limits.may_write_files) return false;
    rules.limits.may_write_files = true;
    const TestRun run = run_test(runner, program, test, rules);
    return run.result.verdict != Verdict::AC && run.outcome.report.made_files;
}

/// One run that counts: the first, or after a close call perhaps the second.
Interaction run_fairly(Runner& runner, const Program& program, const TestData& test, const Rules& rules,
                       bool& rerun) {
    Invocation invocation = invocation_for(test, rules.limits);
    invocation.kill_factor = rules.kill_factor;
    invocation.environment = rules.environment;
    Interaction first = run_noting_refusals(runner, program, test, rules, invocation);
    const bool is_decided = first.rejected_first || first.judgement.verdict == Verdict::JE;
    if (is_decided || (!first.was_held_up && !deserves_second_run(first.outcome.report, rules.limits)))
        return first;
    rerun = true;
    invocation.company = Company::Alone;
    if (first.was_held_up) invocation.extra_wall = rules.checker.rules.limits.time;
    Interaction second = run_noting_refusals(runner, program, test, rules, invocation);
    return second_run_counts(first.outcome.report, second.outcome.report) ? second : first;
}

Judgement judge_pass(Runner& runner, const Program& program, const TestData& test, const Rules& rules,
                     const Interaction& pass) {
    const RunReport report =
        with_expected_exit(pass.outcome.report, test.settings, program.toolchain->language);
    if (pass.rejected_first || pass.judgement.verdict == Verdict::JE) return pass.judgement;
    // Waiting for a core was forgiven up to a point. Past it, nothing is known about the program.
    if (was_starved(report) && report.cpu <= rules.limits.time &&
        report.wall - report.core_wait < rules.limits.time * 2) {
        return {Verdict::JE, "the host was too busy to time this run"};
    }
    if (const RunVerdict ending = classify(report, rules.limits); ending.verdict != Verdict::AC) {
        const bool wants_other_code = report.exited() && ending.verdict == Verdict::RTE &&
                                      test.settings.exit_code != 0 &&
                                      test.settings.exit_code != report.exit_code;
        std::string message =
            ending.message +
            (wants_other_code ? ", expected " + std::to_string(test.settings.exit_code) : "");
        const std::string& step = pass.judgement.message;
        if (!pass.judgement.screen.empty() && !step.empty())
            message += ", at " + step.substr(0, report.exited() ? step.size() : step.find(':'));
        return {.verdict = ending.verdict, .message = message, .screen = pass.judgement.screen};
    }
    const Checker& checker = rules.checker;
    if (test.settings.kind->traits.answer == Answer::None) return pass.judgement;
    if (pass.judgement.verdict != Verdict::AC || (checker.interactor && checker.programs.empty()))
        return pass.judgement;
    if (Judgement files = check_written_files(test, pass.written);
        files.verdict != Verdict::AC || !test.settings.checks_output)
        return files;
    if (!pass.turns.empty()) return compare_screen(test, pass.outcome.output, pass.turns);
    const Content& output = pass.outcome.output;
    if (rules.trusts_answer && checker.judges_plain_output() && output.size() == test.answer.size() &&
        output.text() == test.answer.text())
        return {};
    if (rules.judgements == nullptr || checker.programs.empty() || !checker.judges_plain_output())
        return checker.check(runner, test, pass.outcome.output);
    const Digest key = KeyBuilder("judgement")
                           .add("test", result_key(test, {checker}))
                           .add("output", pass.outcome.output.digest())
                           .finish();
    return rules.judgements->remembered(key,
                                        [&] { return checker.check(runner, test, pass.outcome.output); });
}

void note_refusal(Runner& runner, const Program& program, const TestData& test, const Rules& rules,
                  TestRun& run) {
    TestResult& result = run.result;
    if (result.verdict != Verdict::AC && !result.refusal) {
        const std::string thrown = result.verdict == Verdict::RTE ? result.message : "";
        result.refusal = refusal_told_by(thrown + run.outcome.report.errors_end, preview(run.outcome.output),
                                         preview(test.answer));
    } else if (result.verdict == Verdict::AC || (result.refusal == Refusal::NewFile &&
                                                 fails_with_its_files_too(runner, program, test, rules))) {
        result.refusal.reset();
    }
    // The teacher may install what the host lacks, where no key of the cache would show it.
    run.conclusive &= result.refusal != Refusal::Locale && result.refusal != Refusal::TimeZone &&
                      result.refusal != Refusal::Library;
}

Evidence evidence_of(const TestData& test, const Interaction& pass, const Judgement& judgement) {
    const std::string& errors = pass.outcome.report.errors_start;
    Evidence evidence{.difference = judgement.difference,
                      .input = preview(test.input),
                      .answer = preview(test.answer),
                      .output = preview(pass.outcome.output),
                      .errors = clip(pass.turns.empty() ? errors : errors_without_prompts(pass.turns), 800),
                      .screen = judgement.screen};
    if (evidence.screen.empty() && !pass.turns.empty()) evidence.screen = screen_of(pass.turns);
    // A dialogue's screen has the errors too.
    if (!pass.judgement.screen.empty() && judgement.verdict == Verdict::WA) evidence.errors.clear();
    if (test.settings.kind->traits.answer != Answer::None) return evidence;
    return pass.judgement.evidence ? *pass.judgement.evidence : Evidence{.errors = evidence.errors};
}

}  // namespace

Interaction run_among_files(Runner& runner, const Program& program, const TestData& test,
                            Invocation invocation) {
    const TestSettings& settings = test.settings;
    invocation.limits.may_write_files |= !settings.writes.empty() || !settings.output_name.empty();
    const bool needs_own_folder =
        !test.files.empty() || !settings.input_name.empty() || invocation.limits.may_write_files;
    Stage stage(runner, program, needs_own_folder ? StageUse::Fresh : StageUse::ReadOnly);
    for (const auto& file : test.files) stage.add_file(file.name, file.content);
    if (!settings.input_name.empty())
        stage.add_file(settings.input_name, std::exchange(invocation.input, {}));
    Interaction run = run_on_stage(stage, invocation, test);
    for (const auto& [name, text] : settings.writes) {
        if (auto file = written_file(stage, name, invocation.limits))
            run.written.push_back({name, *std::move(file)});
    }
    if (!settings.output_name.empty()) {
        const auto file = written_file(stage, settings.output_name, invocation.limits);
        run.outcome.output = file.value_or(Content());
        if (!file) run.judgement = {Verdict::WA, "the program did not write " + settings.output_name};
    }
    const RunReport& report = run.outcome.report;
    if (report.succeeded() && settings.exit_code != 0 && !settings.suite &&
        run.judgement.verdict == Verdict::AC) {
        run.judgement.verdict = Verdict::WA;
        run.judgement.message = fmt::format("exited with code 0, expected {}", settings.exit_code);
    }
    return run;
}

RunReport with_expected_exit(RunReport report, const TestSettings& settings, const Language& language) {
    // VPL looks at no exit code, but it does read an exception's words as output.
    const bool is_ignored =
        settings.comparison.style == ComparisonOptions::Style::Vpl && report.errors_start.empty();
    const bool has_crashed =
        language.tells_of_a_crash(report.errors_start) || language.tells_of_a_crash(report.errors_end);
    if (report.exited() && (is_ignored || (report.exit_code == settings.exit_code && !has_crashed))) {
        report.exit_code = 0;
        report.host_limit.clear();
    }
    return report;
}

Judgement check_written_files(const TestData& test, const std::vector<NamedContent>& written) {
    const ComparisonOptions options{.case_sensitive = true,
                                    .space_change_sensitive = test.settings.comparison.space_change_sensitive,
                                    .tolerance = test.settings.comparison.tolerance};
    for (const auto& [name, text] : test.settings.writes) {
        const auto file = std::ranges::find(written, name, &NamedContent::name);
        if (file == written.end()) return {Verdict::WA, "the program did not write " + name};
        const auto difference = first_difference(Content::of(text), file->content, options);
        if (difference &&
            (text.ends_with('\n') || first_difference(Content::of(text + "\n"), file->content, options)))
            return {Verdict::WA, name + ", " + describe(*difference), difference};
    }
    return {};
}

Judgement Judgements::remembered(const Digest& key, const std::function<Judgement()>& check) {
    if (const std::scoped_lock lock(mutex_); known_.contains(key)) return known_.at(key);
    Judgement judgement = check();
    judgement.feedback.clear();
    const std::scoped_lock lock(mutex_);
    if (judgement.verdict != Verdict::JE && known_.size() < 20'000) known_.emplace(key, judgement);
    return judgement;
}

std::string preview(const Content& content) {
    constexpr Bytes shown{400};
    return clip(content.start(shown + Bytes{4}), shown.size());
}

Invocation invocation_for(const TestData& test, const Limits& limits) {
    return {.arguments = test.settings.submission_arguments,
            .input = test.input,
            .limits = limits,
            .is_judged = true};
}

TestRun run_test(Runner& runner, const Program& program, const TestData& test, Rules rules) {
    if (test.settings.suite) rules.limits = test.settings.suite->limits_within(rules.limits);
    TestRun run;
    TestResult& result = run.result;
    const RunReport& report = run.outcome.report;
    TestData current = test;
    Judgement judgement;
    std::string transcript;
    Interaction pass;
    for (int passes = 1;; ++passes) {
        pass = run_fairly(runner, program, current, rules, result.rerun);
        judgement = judge_pass(runner, program, current, rules, pass);
        run.outcome = pass.outcome;
        result.doubt = pass.judgement.doubt;

        if (pass.refusal) result.refusal = pass.refusal;
        result.cpu = std::max(result.cpu, report.cpu);
        result.wall = std::max(result.wall, report.wall);
        result.memory = std::max(result.memory, report.peak_memory);
        transcript += (transcript.empty() ? "" : "---\n") + pass.transcript;
        if (!judgement.next_pass) {
            if (rules.checker.rules.passes > 1 && judgement.verdict != Verdict::AC)
                judgement.message = "pass " + std::to_string(passes) + ": " + judgement.message;
            break;
        }
        if (passes == rules.checker.rules.passes) {
            judgement = {Verdict::JE,
                         "the checker asked for more than " + std::to_string(passes) + " passes"};
            break;
        }
        current.input = *judgement.next_pass;
        current.feedback = judgement.feedback;
    }
    const bool killed_by_host = report.signal == SIGKILL && report.killed_for == KilledFor::Nothing;
    // Waiting for a core costs no CPU time, so a program that is over its limit twice is too slow.
    const bool is_surely_slow =
        (result.rerun && report.cpu > rules.limits.time) || is_far_too_slow(report, rules.limits);
    run.conclusive =
        judgement.verdict != Verdict::JE && (!was_starved(report) || is_surely_slow) && !killed_by_host;
    run.feedback = std::move(judgement.feedback);
    result.verdict = judgement.verdict;
    result.message = std::move(judgement.message);
    result.team_message = std::move(judgement.team_message);
    result.credit = judgement.credit;
    result.is_case = test.settings.kind->traits.answer == Answer::None;
    result.wording = judgement.wording;
    note_refusal(runner, program, test, rules, run);
    // The other tests may yet show that its wording is wrong.
    if (result.verdict == Verdict::AC && (!result.wording || result.wording->lines.empty())) return run;
    Evidence evidence = evidence_of(test, pass, judgement);
    evidence.transcript = transcript;
    result.evidence = std::make_shared<const Evidence>(std::move(evidence));
    return run;
}

Content answer_by(Runner& runner, const Program& reference, const TestData& test, const Checker& checker,
                  const Limits& limits) {
    Checker unchecked = checker;
    unchecked.programs.clear();
    const Interaction run =
        run_noting_refusals(runner, reference, test, {unchecked, limits}, invocation_for(test, limits));
    const RunReport report =
        with_expected_exit(run.outcome.report, test.settings, reference.toolchain->language);
    if (!report.succeeded() && (!checker.interactor || run.judgement.verdict == Verdict::AC))
        throw ReferenceFailure("the reference solution " + describe_failure(report),
                               classify(report, limits).verdict);
    if (run.judgement.verdict != Verdict::AC)
        throw ReferenceFailure(std::string("the reference solution fails") +
                                   (checker.interactor ? " with the interactor: " : ": ") +
                                   run.judgement.message,
                               run.judgement.verdict);
    return run.turns.empty() ? run.outcome.output : Content::of(without_prompts(run.turns));
}

Digest result_key(const TestData& test, const Rules& rules) {
    KeyBuilder key("result 9");
    key.add("input", test.input.digest()).add("answer", test.answer.digest());
    for (const auto& file : test.files) key.add("file name", file.name).add("file", file.content.digest());
    key.add("arguments", test.settings.submission_arguments);
    const TestSettings& settings = test.settings;
    key.add("comparison", settings.comparison.as_arguments())
        .add("style", static_cast<int>(settings.comparison.style));
    key.add("kind", settings.kind->traits.name)
        .add("checks output", settings.checks_output ? 1 : 0)
        .add("exit code", settings.exit_code)
        .add("streams", std::vector{settings.input_name, settings.output_name});
    for (const auto& [name, text] : settings.writes) key.add("writes", name).add("text", text);
    if (settings.suite)
        key.add("suite", settings.suite->digest)
            .add("runs", settings.is_known_to_run ? 1 : 0)
            .add("weight", std::to_string(settings.case_weight));
    key.add("credit", std::to_string(settings.presentation_credit));
    key.add("of its kind", settings.kind->stored_settings(settings));
    if (const auto& words = settings.answer_words)
        key.add("varying", Arguments(words->varying.begin(), words->varying.end()))
            .add("fixed", Arguments(words->fixed.begin(), words->fixed.end()));
    key.add("checker", rules.checker.key()).add("checker arguments", test.settings.checker_arguments);
    key.add("time", rules.limits.time.count())
        .add("killed at", scaled(rules.limits.time, rules.kill_factor).count());
    key.add("memory", rules.limits.memory.count).add("output", rules.limits.output.count);
    key.add("may start processes", rules.limits.may_start_processes ? 1 : 0);
    return key.add("may write", rules.limits.may_write_files ? 1 : 0).finish();
}

}  // namespace judge
