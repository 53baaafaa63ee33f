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

std::optional<Hint> first_warning(Engine& engine, Runner& runner, const Source& source,
                                  const Problem& problem) {
    const Source strict = source.with_flags(source.language->traits().warning_flags);
    for (const auto& line : split_lines(
             engine.builder().build(runner, strict, problem.compiler_limits, BuildMode::Dynamic).message)) {
        const auto places = places_in(line, source);
        if (!places.empty() && (contains(line, "warning: ") || contains(line, "[-Werror")))
            return hint_at(places, "no-warnings", "No points for no_warnings: " + clip(line, 300));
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
    const Limits limits = with_room_for_sanitizers(result.limits, Watch::Leaks);
    const auto [program, message] = build_sanitized(engine, runner, source, prepared.problem, Watch::Leaks);
    if (!program) throw JudgeError("for no_leaks, the program does not compile:\n" + message);
    const auto ledger = results_ledger(engine, *program);
    std::size_t runs = 0;
    for (std::size_t index = 0; index < result.tests.size() && runs < most_leak_tests; ++index) {
        if (result.tests[index].verdict != Verdict::AC) continue;
        ++runs;
        const TestData& test = prepared.tests[index].data;
        const Rules rules{prepared.checker, limits};
        const Digest key = KeyBuilder("no leak").add("result", result_key(test, rules)).finish();
        if (engine.options().reuse_results && ledger->find(key)) continue;
        const TestRun run = run_test(runner, *program, test, rules);
        const std::string& errors = run.outcome.report.errors_end;
        if (run.result.verdict != Verdict::AC && contains(errors, "Sanitizer: "))
            return leak_hint(run.outcome.report.errors_start + errors, source, result.tests[index].name);
        if (!run.outcome.report.exited() || run.result.verdict == Verdict::JE)
            throw JudgeError("no_leaks cannot be decided: under the sanitizers, the program " +
                             describe_ending(run.outcome.report));
        ledger->add(key, "clean");
    }
    return std::nullopt;
}

bool has_check(const Language& language, const CheckResult& check) {
    return check.name == "no_warnings" ? !language.traits().warning_flags.empty()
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
            fault = first_warning(engine, runner, source, prepared.problem);
        } else if (is_available) {
            fault = first_leak(engine, runner, source, prepared, result);
        }
        check.state = is_available ? Passed : Unchecked;
        if (!fault) continue;
        check.state = Failed;
        result.hints.push_back(*fault);
    }
}

void look_for_forbidden_names(const Source& source, const CourseRules& rules, SubmissionResult& result) {
    for (const auto& file : source.files) {
        if (rules.forbidden_names.empty() || file.origin != SourceFile::Origin::Author ||
            !source.is_source(file.name))
            continue;
        const auto use = find_forbidden_use(file.text, source.language->notation, rules.forbidden_names);
        if (!use) continue;
        result.forbidden_use = fmt::format("line {} of {} uses {}, which is forbidden here", use->line,
                                           to_utf8(file.original_name), use->name);
        result.hints.push_back(hint_at({{&file, use->line}}, "forbidden",
                                       "The grade is held, because " + use->name + " is forbidden here."));
        return;
    }
}

}  // namespace judge
