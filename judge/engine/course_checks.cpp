#include "engine/course_checks.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "engine/judging.hpp"
#include "engine/sanitizers.hpp"
#include "engine/test_run.hpp"
#include "programs/languages/forbidden.hpp"
#include "programs/languages/source.hpp"
#include "programs/sandbox/host_limits.hpp"

namespace judge {
namespace {

/// Each costs a slow run.
constexpr std::size_t most_leak_tests = 20;

Hint hint_at(const std::vector<SourcePlace>& places, const std::string& kind, const std::string& text) {
    Hint hint = Hint::plain(kind, text);
    if (places.empty()) return hint;
    hint.file = places[0].file->original_name;
    hint.line = places[0].line;
    return hint;
}

/// A Makefile chooses its own warnings. So a project's sources are compiled once more as any others would be,
/// a language at a time.
std::vector<Source> as_plain_sources(const Engine& engine, const Source& project, const Problem& problem) {
    std::map<const Language*, Source> sources;
    std::set<std::string> folders;
    for (const SourceFile& file : project.files) {
        if (project.is_source(file.name)) folders.insert("-I./" + fs::path(file.name).parent_path().string());
        if (project.language->compiles(file.name)) sources[engine.languages().for_file(file.name)] = {};
    }
    std::vector<Source> plain;
    for (auto& [language, source] : sources) {
        source = {.language = language, .files = project.files, .entry = project.entry};
        if (const auto own = problem.flags.find(LanguageId(*language)); own != problem.flags.end())
            source.flags = own->second;
        for (SourceFile& file : source.files) {
            file.is_compiled = engine.languages().for_file(file.name) == language;
            if (contains("-@", file.name.substr(0, 1))) file.name.insert(0, "./");
        }
        plain.push_back(source.with_flags({folders.begin(), folders.end()}));
    }
    return plain;
}

std::optional<Hint> first_warning(Engine& engine, Runner& runner, const Source& source,
                                  const Problem& problem) {
    const std::string no_points = "No points for no_warnings: ";
    for (const SourceFile& file : source.files) {
        if (file.origin != SourceFile::Origin::Author || !source.is_source(file.name)) continue;
        if (const int line = line_that_hides_warnings(file.text, source.language->notation))
            return hint_at({{&file, line}}, "no-warnings", no_points + "this can switch warnings off.");
    }
    const Source strict = source.with_flags(source.language->traits().warning_flags);
    const std::string said =
        engine.builder().build(runner, strict, problem.compiler_limits, BuildMode::Dynamic).message;
    for (const auto& line : split_lines(said)) {
        const auto places = places_in(line, source);
        if (places.empty()) continue;
        // A warning could quote the secret code that was built with the program.
        if (contains(line, "warning: ") || contains(line, "[-Werror"))
            return hint_at(
                places, "no-warnings",
                no_points + (source.without_secrets ? "the compiler warns of this line." : clip(line, 300)));
        if (contains(line, "error: ")) throw JudgeError("no_warnings cannot be decided: " + clip(line, 300));
    }
    return std::nullopt;
}

std::optional<Hint> first_warning_in_any(Engine& engine, Runner& runner, const Source& source,
                                         const Problem& problem) {
    if (!is_self_built(*source.language)) return first_warning(engine, runner, source, problem);
    for (const Source& plain : as_plain_sources(engine, source, problem)) {
        if (auto warning = first_warning(engine, runner, plain, problem)) return warning;
    }
    return std::nullopt;
}

std::optional<Hint> hook_of_sanitizer(const Source& source) {
    for (const SourceFile& file : source.files) {
        if (file.origin != SourceFile::Origin::Author || !source.is_source(file.name)) continue;
        for (const Token& token : source.language->tokens(file.text)) {
            if (contains(token.text, "__lsan_") || contains(token.text, "__asan_") ||
                contains(token.text, "__SANITIZE_"))
                return hint_at({{&file, token.line}}, "no-leaks",
                               "No points for no_leaks: this can switch the check off.");
        }
    }
    return std::nullopt;
}

Hint leak_hint(const std::string& errors, const Source& source, const std::string& test) {
    const bool is_leak = contains(errors, "LeakSanitizer");
    Hint hint = hint_at(
        places_in(source.for_author(errors), source), "no-leaks",
        std::string("No points for no_leaks: ") + (is_leak ? "memory is allocated and never freed."
                                                           : "the program uses memory that is not its own."));
    hint.test = test;
    return hint;
}

std::optional<Hint> first_leak(Engine& engine, Runner& runner, const Source& source,
                               const PreparedProblem& prepared, const SubmissionResult& result) {
    if (auto hook = hook_of_sanitizer(source)) return hook;
    const Limits limits = with_room_for_sanitizers(result.limits, Watch::Leaks);
    const auto [program, message] = build_sanitized(engine, runner, source, prepared.problem, Watch::Leaks);
    if (!program) throw JudgeError("for no_leaks, the program does not compile:\n" + message);
    const auto ledger = results_ledger(engine, *program);
    std::size_t runs = 0;
    for (std::size_t index = 0; index < result.tests.size() && runs < most_leak_tests; ++index) {
        if (result.tests[index].verdict != Verdict::AC ||
            !prepared.problem.is_run_by_main_source(prepared.tests[index].data.settings))
            continue;
        ++runs;
        const TestData& test = prepared.tests[index].data;
        const Rules rules{.checker = prepared.checker,
                          .limits = limits,
                          .environment = {"LSAN_OPTIONS=disable_coredump=0:log_threads=1"}};
        const Digest key = KeyBuilder("no leak").add("result", result_key(test, rules)).finish();
        if (engine.options().reuse_results && ledger->find(key)) continue;
        const TestRun run = run_test(runner, *program, test, rules);
        const std::string& errors = run.outcome.report.errors_end;
        if (run.result.verdict != Verdict::AC && contains(errors, "Sanitizer: "))
            return leak_hint(run.outcome.report.errors_start + errors, source, result.tests[index].name);
        if (!run.outcome.report.exited() || run.result.verdict == Verdict::JE)
            throw JudgeError("no_leaks cannot be decided: under the sanitizers, the program " +
                             describe_ending(run.outcome.report));
        // With log_threads, the search for leaks says that it has run.
        if (!contains(errors, "Processing thread"))
            return Hint::plain(
                "no-leaks",
                "No points for no_leaks: the program ends in a way that skips the check, as _exit does.");
        ledger->add(key, "clean");
    }
    return std::nullopt;
}

bool has_check(const Language& language, const CheckResult& check) {
    return check.name == "no_warnings" ? !language.traits().warning_flags.empty() || is_self_built(language)
                                       : can_watch(language, Watch::Leaks);
}

}  // namespace

std::vector<CheckResult> checks_of(const CourseRules& rules) {
    std::vector<CheckResult> checks{{"no_warnings", rules.for_no_warnings}, {"no_leaks", rules.for_no_leaks}};
    std::erase_if(checks, [](const CheckResult& check) { return check.points <= 0; });
    return checks;
}

void run_checks(Engine& engine, Runner& runner, const Source& source, const PreparedProblem& prepared,
                SubmissionResult& result) {
    using enum CheckResult::State;
    if (!result.awaits_checks()) return;
    for (auto& check : result.checks) {
        const bool is_available = has_check(*source.language, check);
        std::optional<Hint> fault;
        if (check.name == "no_warnings") {
            // Another compiler may warn without being asked to.
            fault = first_warning_in_any(engine, runner, source, prepared.problem);
        } else if (is_available) {
            fault = first_leak(engine, runner, source, prepared, result);
        }
        check.state = is_available ? Passed : Unchecked;
        if (!fault) continue;
        check.state = Failed;
        result.hints.push_back(*fault);
    }
}

}  // namespace judge
