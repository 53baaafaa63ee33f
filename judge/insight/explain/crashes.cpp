#include <algorithm>

#include "base/text.hpp"
#include "insight/explain/inquiry.hpp"

namespace judge {
namespace {

std::string cause_in(const std::string& errors, bool is_last) {
    if (!is_last) return clip(errors, 2000);
    const auto lines = split_lines(trim(errors));
    return lines.empty() ? "" : lines.back();
}

/// The one that a harness loads, and whose lines it names.
const SourceFile* first_own_file(const Source& source) {
    const auto first = std::ranges::find(source.files, SourceFile::Origin::Author, &SourceFile::origin);
    return first == source.files.end() ? nullptr : &*first;
}

std::optional<PossibleCause> from_exception(const Inquiry& inquiry, const Rerun& crash) {
    const Source& source = inquiry.failing.source;
    const RunReport& report = crash.run.outcome.report;
    const bool is_last = source.language->traits().reports_cause_last;
    const std::string errors = source.for_author(is_last ? report.errors_end : report.errors_start);
    // A harness catches the exception, and puts it into the test's message.
    const std::string& message = crash.run.result.message;
    const auto raised = message.find(" raised ");
    const std::string summary =
        raised == std::string::npos ? cause_in(errors, is_last) : message.substr(raised);
    for (const auto& [sign, explanation] : source.language->explains) {
        if (contains(errors, sign)) return PossibleCause{Hint::plain("language", explanation)};
    }
    auto cause = inquiry.book.first_for(RuleBook::Section::Crash, source, summary, sort_of(crash.test->data));
    const auto places = places_in(errors, source);
    if (!cause && !places.empty()) cause = {Hint::plain("crash", "The program stops here with an error.")};
    if (!cause) return std::nullopt;
    if (!places.empty()) cause->at(is_last ? places.back() : places.front());
    if (const auto line = message.rfind(", on line ");
        line != std::string::npos && raised != std::string::npos)
        cause->at(
            {first_own_file(source), static_cast<int>(parse_integer(message.substr(line + 10)).value_or(0))});
    // In C and C++ the checked build finds the line too.
    if (cause->hint.line == 0) cause->rated(Strength::Likely);
    return cause;
}

/// The last `return` of main, or call of exit, with something other than 0.
SourcePlace place_of_exit(const Inquiry& inquiry) {
    const Structure& code = inquiry.code;
    SourcePlace place;
    for (const Statement& statement : code.statements) {
        const Statement* function = code.enclosing(statement, Statement::Kind::Function);
        const bool ends_main = statement.kind == Statement::Kind::Return &&
                               code.language.traits().main_returns_exit_code && function != nullptr &&
                               code.name_of(*function) == "main";
        const bool calls_exit = !statement.has_body() && code.mentions(statement.whole, "exit");
        const bool is_zero = code.mentions(statement.whole, "0 EXIT_SUCCESS") &&
                             statement.whole.end - statement.whole.first <= (ends_main ? 5 : 7);
        if ((ends_main || calls_exit) && !is_zero) place = inquiry.place_of(statement.whole.first);
    }
    return place;
}

PossibleCause from_exit_code(const Inquiry& inquiry, const Rerun& crash) {
    const FailingProgram& failing = inquiry.failing;
    const RunOutcome& outcome = crash.run.outcome;
    const bool is_output_right =
        failing.rules.checker.judges_plain_output() &&
        failing.rules.checker.check(inquiry.runner, crash.test->data, outcome.output).verdict == Verdict::AC;
    const Strength strength = is_output_right ? Strength::Proven : Strength::Observed;
    if (auto cause = inquiry.book.first_for(RuleBook::Section::Exit, failing.source, ""))
        return cause->rated(strength);
    const auto answer = parse_integer(trim(crash.test->data.answer.start(Bytes{100})));
    const bool is_answer =
        answer && outcome.output.size() == Bytes{} && (*answer & 0xFF) == outcome.report.exit_code;
    return inquiry.book.cause_named(is_answer ? "returned-answer" : "exit-code", strength)
        .at(place_of_exit(inquiry));
}

}  // namespace

PossibleCauses causes_from_crashes(const Inquiry& inquiry) {
    PossibleCauses causes;
    for (const Rerun& crash : inquiry.crashes) {
        const RunReport& report = crash.run.outcome.report;
        auto cause = from_exception(inquiry, crash);
        if (!cause && report.exited() && report.exit_code != 0 && crash.test->data.settings.exit_code == 0)
            cause = from_exit_code(inquiry, crash);
        if (cause) causes.push_back(cause->on_test(crash.test->name));
    }
    return causes;
}

}  // namespace judge
