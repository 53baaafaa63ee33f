#include <algorithm>

#include "base/pattern.hpp"
#include "base/text.hpp"
#include "engine/sanitizers.hpp"
#include "insight/explain/inquiry.hpp"

namespace judge {
namespace {

/// What an int holds in the checked build until it is given a value.
constexpr std::string_view filler = "16843010";

class CheckedBuild {
public:
    CheckedBuild(const Inquiry& inquiry, Build build)
        : inquiry_(inquiry), source_(inquiry.failing.source), build_(std::move(build)) {}

    PossibleCauses causes() {
        for (const Rerun& crash : inquiry_.crashes) look_at(crash);
        for (std::size_t index = 0; index < std::min<std::size_t>(inquiry_.wrong_answers.size(), 3); ++index)
            look_at(inquiry_.wrong_answers[index]);
        drop_what_passing_runs_share();
        const bool has_named_variable = add_warnings();
        if (!unsteady_test_.empty() && !has_named_variable)
            causes_.push_back(inquiry_.book.cause_named("uninitialised", Strength::Likely)
                                  .at(counter_without_start())
                                  .on_test(unsteady_test_));
        return causes_;
    }

private:
    TestRun run(const JudgedTest& test) {
        using namespace std::chrono_literals;
        Rules rules = inquiry_.failing.rules;
        // A run that was quick must not hold up the hints by hanging now.
        rules.limits.time = std::min<Duration>(test.cpu * 7, 3s) + 400ms;
        rules.limits = with_room_for_sanitizers(rules.limits, Watch::Faults);
        return run_test(inquiry_.runner, *build_.program, test.data, rules);
    }

    /// The program can forge a report, so the general text holds only our own words.
    [[nodiscard]] std::optional<PossibleCause> fault_in(const RunReport& report) const {
        const std::string errors = source_.for_author(report.errors_start + "\n" + report.errors_end);
        const auto lines = split_lines(errors);
        const auto first = std::ranges::find_if(lines, [](const std::string& line) {
            return contains(line, ": runtime error: ") || contains(line, "ERROR: AddressSanitizer: ");
        });
        if (first == lines.end()) return std::nullopt;
        // The library says why it aborts before the report starts.
        const bool has_aborted = contains(*first, "ABRT");
        static const Pattern in_string_function(
            R"(^READ of size .*\n +#0 .* in \w*(printf_common|strlen|puts|strcmp|strchr|strcat|strcpy)\b)");
        std::string summary = has_aborted ? join({lines.begin(), first}, "\n") + " ABRT" : *first;
        if (contains(summary, "buffer-overflow") && in_string_function.is_in(errors))
            summary += " while reading a string";
        auto cause =
            inquiry_.book.first_for(RuleBook::Section::Crash, source_, replace_all(summary, "ERROR: ", ""));
        const auto places = places_in(join({first, lines.end()}, "\n"), source_);
        if (cause && !places.empty()) cause->at(places[0]);
        const auto index = first->find(": runtime error: index ");
        if (cause && index != std::string::npos)
            cause->hint.text +=
                " Here the position is " + clip(split_words(first->substr(index + 23) + " ?")[0], 24) + ".";
        return cause;
    }

    void look_at(const Rerun& failure) {
        const TestRun checked = run(*failure.test);
        const RunReport& report = checked.outcome.report;
        const bool met_filler =
            contains(report.errors_start, filler) || contains(report.errors_start, "fefefefe");
        auto fault = fault_in(report);
        const bool differs = !fault && report.exited() &&
                             inquiry_.failing.rules.checker.judges_plain_output() &&
                             checked.outcome.output.digest() != failure.run.outcome.output.digest() &&
                             failure.test->verdict == Verdict::WA;
        if ((met_filler || differs) && unsteady_test_.empty()) unsteady_test_ = failure.test->name;
        if (fault && !met_filler) causes_.push_back(fault->on_test(failure.test->name));
    }

    /// A fault that also happens where the program passes is real, but is seldom why it fails.
    void drop_what_passing_runs_share() {
        const auto passed = inquiry_.failing.tests_with(Verdict::AC);
        if (causes_.empty() || passed.empty() || !inquiry_.crashes.empty()) return;
        const auto fault = fault_in(run(*passed[0]).outcome.report);
        std::erase_if(causes_, [&](const PossibleCause& cause) {
            return fault && fault->hint.line == cause.hint.line;
        });
    }

    /// The warning is at a use, and the place to give the value is the declaration.
    [[nodiscard]] SourcePlace declaration_for(const SourcePlace& use, const std::string& warning) const {
        const Structure& code = inquiry_.code;
        for (std::size_t at = 0; at < code.tokens.size() && use.file == inquiry_.file; ++at) {
            if (code.line(at) != use.line ||
                !contains(with_plain_quotes(warning), "'" + std::string(code.word(at)) + "'"))
                continue;
            if (const Variable* variable = code.variable_at(at))
                return inquiry_.place_of(variable->scope.first);
        }
        return use;
    }

    /// Returns whether one of them accounts for a result that depends on old memory.
    bool add_warnings() {
        bool accounts = false;
        PossibleCauses warnings;
        for (const auto& line : split_lines(build_.message)) {
            const auto places = places_in(line, source_);
            auto cause = places.empty() || !contains(line, "warning: ")
                             ? std::nullopt
                             : inquiry_.book.first_for(RuleBook::Section::Warning, source_, line);
            if (!cause ||
                (is_one_of(cause->hint.kind, "maybe-uninitialised missing-return") && unsteady_test_.empty()))
                continue;
            const bool is_unset = cause->hint.kind.ends_with("uninitialised");
            const bool can_vary = is_unset || is_one_of(cause->hint.kind, "format missing-return");
            if (is_unset) cause->hint.kind = "uninitialised";
            if (is_unset && unsteady_test_.empty()) cause->rated(Strength::Guess);
            if (can_vary && !unsteady_test_.empty()) cause->rated(Strength::Observed);
            accounts |= can_vary;
            warnings.push_back(cause->at(is_unset ? declaration_for(places[0], line) : places[0]));
        }
        // A warning is nearer to the cause than the crash that follows from it.
        if (std::ranges::any_of(warnings, [](const PossibleCause& cause) {
                return is_one_of(cause.hint.kind, "format pointer");
            }))
            std::erase_if(causes_,
                          [](const PossibleCause& cause) { return cause.hint.kind == "bad-address"; });
        causes_.insert(causes_.begin(), warnings.begin(), warnings.end());
        return accounts;
    }

    /// A local variable or array with no initial value, whose first use adds to it.
    [[nodiscard]] SourcePlace counter_without_start() const {
        const Structure& code = inquiry_.code;
        for (const Variable& variable : code.variables) {
            if (!variable.is_local || variable.is_parameter || !variable.initial_value.empty()) continue;
            std::size_t use = variable.end_of_name;
            while (use < variable.scope.end && code.word(use) != variable.name) ++use;
            for (++use; code.word(use) == "[";) use = code.after(use);
            if (use < variable.scope.end && is_one_of(code.word(use), "++ += *="))
                return inquiry_.place_of(variable.scope.first);
        }
        return {};
    }

    const Inquiry& inquiry_;
    const Source& source_;
    Build build_;
    PossibleCauses causes_;
    /// A test whose result depends on what memory held before, or empty.
    std::string unsteady_test_;
};

}  // namespace

PossibleCauses causes_from_checked_build(const Inquiry& inquiry) {
    const FailingProgram& failing = inquiry.failing;
    if (!can_watch(*failing.source.language, Watch::Faults) ||
        (inquiry.wrong_answers.empty() && inquiry.crashes.empty()))
        return {};
    Build build =
        build_sanitized(inquiry.engine, inquiry.runner, failing.source, failing.problem, Watch::Faults);
    return build.program ? CheckedBuild(inquiry, std::move(build)).causes() : PossibleCauses();
}

}  // namespace judge
