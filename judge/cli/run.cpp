#include "cli/console.hpp"
#include "engine/judging.hpp"

namespace judge {
namespace {

struct RunFlags {
    std::string problem;
    std::vector<std::string> submissions;
    std::string language;
    bool fail_fast = false;
    SharedFlags shared;
};

ExitCode exit_code_for(const std::vector<SubmissionResult>& results) {
    const auto has = [&](Verdict verdict) {
        return std::ranges::count(results, verdict, &SubmissionResult::verdict);
    };
    if (has(Verdict::JE) > 0) return ExitCode::JudgeError;
    return has(Verdict::AC) == std::ssize(results) ? ExitCode::Success : ExitCode::Failure;
}

ExitCode run(const RunFlags& flags) {
    Console console(flags.shared);
    Problem problem = flags.shared.load(flags.problem);
    Engine engine(console.engine_options());
    const std::string language =
        flags.language.empty() ? "" : engine.languages().named(flags.language, {"--language"}).id;

    std::vector<Submission> submissions;
    for (const auto& path : flags.submissions) {
        // Read now, so that a wrong argument is refused before any work.
        Source source = engine.sources().submission({existing(path), language}, problem);
        submissions.push_back({.name = path, .load = [source = std::move(source)] { return source; }});
        if (flags.submissions.size() > 1) engine.protect(path);
    }
    const PreparedProblem prepared = prepare(engine, std::move(problem));
    for (auto& submission : submissions) submission.problem = &prepared;
    const auto results =
        judge_submissions(engine, submissions, {.fail_fast = flags.fail_fast, .hints = true});

    for (const auto& result : results) {
        const bool needs_gap = &result != results.data() && console.detail() != Detail::VerdictOnly;
        console.print((needs_gap ? "\n" : "") + render_result(result, console.style(), console.detail()));
    }
    console.write(flags.shared.json, [&](const TextSink& sink) { write_results_json(results, sink); });
    return exit_code_for(results);
}

}  // namespace

Command run_command_line() {
    const auto flags = std::make_shared<RunFlags>();
    return {"run", "Judge programs on every test of a problem", "judge run pots solution.cpp --fail-fast",
            flags->shared.after(
                {{"PROBLEM", &flags->problem, "A problem folder, or a shipped problem's name", "", true},
                 {"SUBMISSION", &flags->submissions, "Source files, or folders of them", "", true},
                 {"--language", &flags->language, "The language, where the file ending does not tell", "ID"},
                 {"--fail-fast", &flags->fail_fast, "Stop each submission at its first failure"}}),
            [flags] { return run(*flags); }};
}

}  // namespace judge
