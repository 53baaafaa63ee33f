#include <fmt/format.h>

#include "base/files.hpp"
#include "base/interrupt.hpp"
#include "base/log.hpp"
#include "base/text.hpp"
#include "cli/console.hpp"
#include "cli/kept_runs.hpp"
#include "cli/report_flags.hpp"
#include "cli/shared_flags.hpp"
#include "engine/case_list.hpp"
#include "engine/judging.hpp"
#include "engine/reference_trial.hpp"
#include "engine/sanitizers.hpp"
#include "engine/saved_text.hpp"
#include "engine/test_choice.hpp"
#include "insight/explain/explain.hpp"
#include "programs/languages/notebook.hpp"

namespace judge {
namespace {

constexpr Bytes largest_input = Bytes::mib(512);

struct RunFlags {
    std::string problem;
    std::vector<std::string> submissions;
    std::vector<std::string> tests;
    std::string input;
    std::string keep;
    bool fail_fast = false;
    bool watch = false;
    bool sanitize = false;
    bool shows_errors = false;
    SourceFlags source;
    ReportFlags reports;
    RepairFlags repair;
    SharedFlags shared;

    [[nodiscard]] bool looks_into_runs() const { return !input.empty() || !keep.empty() || shows_errors; }
};

ExitCode exit_code_for(const std::vector<SubmissionResult>& results) {
    const auto has = [&](Verdict verdict) {
        return std::ranges::count(results, verdict, &SubmissionResult::verdict);
    };
    if (has(Verdict::JE) > 0) return ExitCode::JudgeError;
    const bool is_held = std::ranges::any_of(results, &SubmissionResult::is_in_doubt);
    return has(Verdict::AC) == std::ssize(results) && !is_held ? ExitCode::Success : ExitCode::Failure;
}

void check_combination(RunFlags& flags) {
    if (!flags.input.empty() && flags.submissions.empty())
        flags.submissions = {std::exchange(flags.problem, "")};
    if (flags.submissions.empty()) throw InputError("SUBMISSION is required; see 'judge run --help'");
    if (!flags.input.empty() && !flags.tests.empty())
        throw InputError("give --input or --test, but not both");
    if (flags.looks_into_runs() && flags.submissions.size() > 1)
        throw InputError("--input, --stderr and --keep take one submission");
    if (!flags.problem.empty() && flags.looks_into_runs() && flags.reports.reader() == Reader::Students)
        throw InputError("--input, --stderr and --keep could show students what is secret; add --show all");
}

Problem problem_to_run(const RunFlags& flags, const Languages& languages) {
    if (!flags.problem.empty()) return flags.shared.load(flags.problem, languages);
    Problem problem{.id = "your input", .output_limit_follows_answers = true};
    problem.limits.time = std::chrono::seconds(10);
    flags.shared.apply_to(problem);
    return problem;
}

/// The same form that a stored test gets.
Content as_programs_get_it(const Content& saved) {
    if (!needs_unix_form(saved)) return saved;
    Fd file = Fd::in_memory();
    write_unix_form(saved, file);
    return Content::sealing(std::move(file));
}

PreparedProblem prepare_for(const RunFlags& flags, Engine& engine, Problem problem,
                            const std::vector<Submission>& submissions,
                            const std::optional<std::string>& pasted) {
    const Pictures pictures = flags.reports.html.empty() ? Pictures::No : Pictures::Yes;
    PreparedProblem prepared;
    if (flags.input.empty()) {
        prepared = prepare(engine, std::move(problem), pictures);
    } else {
        const Content saved = Content::of(pasted ? *pasted : read_input_file(flags.input, largest_input));
        prepared = prepare_for_input(engine, std::move(problem), "input", as_programs_get_it(saved));
    }
    list_cases_of_programs(engine, prepared, submissions);
    if (!flags.tests.empty()) keep_matching_tests(prepared, flags.tests);
    if (flags.input.empty()) try_reference(engine, prepared);
    if (flags.sanitize) {
        log::note("sanitizers cost time and memory, so both limits are three times the usual");
        prepared.problem.limits = with_room_for_sanitizers(prepared.problem.limits, Watch::Faults);
    }
    return prepared;
}

/// The output is all that goes to standard output, so that it can be piped.
void print_unchecked_run(Console& console, const SubmissionResult& result, const KeptRuns& kept) {
    console.print(printable(kept.last_output().text()));
    const std::string errors = kept.render_errors(Style());
    std::fputs(errors.c_str(), stderr);
    log::note(fmt::format("{} ended well, after {} and with {}; its output was not checked",
                          result.submission, describe(result.tests.at(0).cpu),
                          describe(result.tests.at(0).memory)));
}

std::vector<Submission> read_submissions(const RunFlags& flags, Engine& engine, const Problem& problem) {
    std::vector<Submission> submissions;
    for (const auto& path : flags.submissions) {
        Source source = flags.source.read(engine, path, problem);
        if (submissions.empty()) note_replaced_flags(source, problem);
        if (flags.sanitize && !can_watch(*source.language, Watch::Faults))
            log::warning("--sanitize does nothing for " + source.language->name);
        if (flags.sanitize) source = sanitized(source, Watch::Faults);
        submissions.push_back({.name = path,
                               .load = [source = std::move(source)] { return source; },
                               .timeouts = {.give_up_after = problem.course.give_up_after}});
        if (flags.submissions.size() > 1) engine.protect(path);
    }
    return submissions;
}

ExitCode run_once(const RunFlags& flags, Console& console, const Reports& reports,
                  const std::optional<std::string>& pasted) {
    Engine engine(console.engine_options());
    Problem problem = problem_to_run(flags, engine.languages());
    // Read now, so that a wrong argument is refused before any work.
    std::vector<Submission> submissions = read_submissions(flags, engine, problem);
    KeptRuns kept(flags.keep, problem);
    const PreparedProblem prepared = prepare_for(flags, engine, std::move(problem), submissions, pasted);
    for (auto& submission : submissions) submission.problem = &prepared;
    JudgingOptions options{.fail_fast = flags.fail_fast};
    if (flags.looks_into_runs())
        options.on_run = [&](std::size_t, const PreparedTest& test, const RunOutcome& outcome) {
            kept.add(test, outcome);
        };
    auto results = judge_submissions(engine, submissions, options);
    std::vector<SubmissionResult*> to_explain;
    to_explain.reserve(results.size());
    for (auto& result : results) {
        add_check_points(result);
        if (result.is_in_doubt() || !flags.tests.empty() || !flags.input.empty()) result.score.reset();
        to_explain.push_back(&result);
    }
    if (!was_interrupted()) explain_results(engine, submissions, to_explain, flags.repair.time());

    for (auto& result : results) name_cells(result);
    ClassResults all = as_class(results);
    all.title = all.problems[0].title = prepared.problem.title;
    all.feedback = flags.reports.level_or(Feedback::Full);
    if (!flags.input.empty() && results[0].verdict == Verdict::AC) {
        print_unchecked_run(console, results[0], kept);
    } else {
        if (!flags.input.empty()) console.print(printable(kept.last_output().start(Bytes::kib(4))));
        if (flags.problem.empty()) {
            console.print(render_entries(all, console.style(), console.detail()));
        } else {
            flags.reports.print(console, all);
        }
        if (flags.shows_errors) console.print(kept.render_errors(console.style()));
    }
    if (!flags.keep.empty() && !was_interrupted())
        console.print(kept.save_program(engine, submissions[0].load(), prepared.problem));
    reports.write(all);
    return exit_code_for(results);
}

/// The submissions, the headers beside them, and the input.
std::vector<fs::path> watched_sources(const RunFlags& flags) {
    std::vector<fs::path> paths(flags.source.include_folders.begin(), flags.source.include_folders.end());
    for (const fs::path path : flags.submissions) {
        paths.push_back(path);
        std::ranges::copy_if(
            visible_entries(fs::absolute(path).parent_path()), std::back_inserter(paths),
            [](const fs::path& file) { return is_one_of(file.extension().native(), ".h .hh .hpp"); });
    }
    if (!flags.input.empty()) paths.emplace_back(flags.input);
    return paths;
}

ExitCode run(RunFlags& flags) {
    Console console(flags.shared);
    check_combination(flags);
    const Reports reports = flags.reports.prepare(console, flags.shared.json);
    std::optional<std::string> pasted;
    if (flags.input == "-") {
        pasted = read_pasted("--input", largest_input);
    }
    if (!flags.watch) return run_once(flags, console, reports, pasted);
    watch_files(
        console, [&] { return watched_sources(flags); }, {flags.problem},
        [&] { run_once(flags, console, reports, pasted); });
}

}  // namespace

Command run_command_line() {
    const auto flags = std::make_shared<RunFlags>();
    return {
        "run", "Judge programs on every test of a problem", "judge run pots solution.cpp --fail-fast",
        flags->shared.after(flags->reports.after(flags->repair.after(flags->source.after(
            {{"PROBLEM", &flags->problem,
              "A problem folder, or a shipped problem's name; with --input it may be left out"},
             {"[SUBMISSION]", &flags->submissions, "Source files, or folders of them"},
             {"--test PATTERN", &flags->tests,
              "Only the tests that match, such as 'sample' or '0*'; may be repeated"},
             {"--input FILE", &flags->input, "Run on this input, and print the output; - is standard input"},
             {"--watch", &flags->watch, "Run again whenever a file is saved"},
             {"--sanitize", &flags->sanitize,
              "Build C and C++ with checks of memory use and undefined behaviour"},
             {"--stderr", &flags->shows_errors, "Show what every run wrote to standard error"},
             {"--keep DIR", &flags->keep,
              "Save whole inputs and outputs there, and the program for a debugger"},
             {"--fail-fast", &flags->fail_fast, "Stop each submission at its first failure"}})))),
        [flags] { return run(*flags); }};
}

}  // namespace judge
