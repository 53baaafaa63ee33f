#include <algorithm>

#include "base/text.hpp"
#include "insight/explain/inquiry.hpp"
#include "insight/explain/output_patterns.hpp"
#include "insight/repair/printed_text.hpp"

namespace judge {
namespace {

constexpr Bytes largest_compared = Bytes::kib(256);

std::multiset<Wording> wordings_of(const FailingProgram& failing) {
    std::multiset<Wording> wordings;
    for (std::size_t index = 0; index < std::min<std::size_t>(failing.tests.size(), 200); ++index)
        wordings.insert(wording_of(failing.tests[index].data.answer.start(Bytes::kib(4))));
    return wordings;
}

bool is_right_without_chatter(const Inquiry& inquiry, const TestData& test, const std::string& output) {
    const std::string answer = test.answer.text();
    return std::ranges::any_of(without_chatter(output, answer), [&](const std::string& cleaned) {
        return split_words(cleaned) == split_words(answer) ||
               inquiry.failing.rules.checker.check(inquiry.runner, test, Content::of(cleaned)).verdict ==
                   Verdict::AC;
    });
}

std::optional<std::string> pattern_of(const Inquiry& inquiry, const Rerun& wrong,
                                      const std::multiset<Wording>& wordings) {
    const TestData& test = wrong.test->data;
    const Content& output = wrong.run.outcome.output;
    if (output.size() > largest_compared || test.answer.size() > largest_compared) return std::nullopt;
    if (test.settings.kind->traits.answer == Answer::Value)
        return pattern_in_value(test.answer.text(), output.text());
    // The fault may be in a file or in the exit code.
    if (!test.settings.has_printed_answer() || !test.settings.writes.empty() ||
        test.settings.exit_code != 0 || !test.settings.output_name.empty())
        return std::nullopt;
    // The comparison has marked the wrong part itself, and these patterns would take prompts for results.
    if (test.settings.comparison.allows_prompts) return std::nullopt;
    const auto pattern =
        pattern_in(test.input.start(Bytes::kib(1)), test.answer.text(), output.text(), wordings);
    const bool may_be_chatter = !pattern || is_one_of(*pattern, "wording extra-end");
    if (may_be_chatter && !wordings.contains(wording_of(output.text())) &&
        is_right_without_chatter(inquiry, test, output.text()))
        return "extra-text";
    // A checker may accept other outputs than the answer, so a difference from that shows nothing.
    return inquiry.failing.rules.checker.programs.empty() || pattern == "no-output" ? pattern : std::nullopt;
}

/// The string that printed the first wrong part, or else the only statement that prints.
SourcePlace place_of_printing(const Inquiry& inquiry, const Rerun& wrong) {
    const auto strings =
        strings_that_printed(inquiry.code, wrong.run.outcome.output.text(), wrong.test->data.answer.text());
    const auto printing = printing_statements(inquiry.code);
    const bool is_clear =
        strings.size() == 1 ||
        (strings.size() > 1 && (strings[0].matched > strings[1].matched || strings[0].matched > 2));
    if (is_clear) return inquiry.place_of(strings[0].token);
    return printing.size() == 1 ? inquiry.place_of(printing[0]->whole.first) : SourcePlace();
}

/// A function that gave None has come to its end, or has printed what it should return.
PossibleCause for_none(const Inquiry& inquiry, const Rerun& wrong) {
    const Structure& code = inquiry.code;
    const std::string call = wrong.test->data.input.start(Bytes::kib(1));
    PossibleCause cause = inquiry.book.cause_named("returns-none");
    for (const Statement& function : code.statements) {
        if (function.kind != Statement::Kind::Function ||
            !call.starts_with(std::string(code.name_of(function)) + "("))
            continue;
        const bool only_prints =
            code.mentions(function.whole, "print") && !code.mentions(function.whole, "return");
        cause = inquiry.book.cause_named(only_prints ? "prints-result" : "returns-none")
                    .at(inquiry.place_of(function.whole.end - 1));
        const auto returns_at_end = [&](const Statement& last) {
            return last.kind == Statement::Kind::Return && last.whole.end == function.whole.end &&
                   &code.statements[last.parent.value_or(0)] == &function &&
                   last.whole.end > last.whole.first + 1;
        };
        if (std::ranges::any_of(code.statements, returns_at_end))
            cause = {Hint::plain("returns-none", "The function returns None in place of a result."),
                     Strength::Likely};
    }
    return cause;
}

bool is_always_opposite(const Inquiry& inquiry, const std::multiset<Wording>& wordings) {
    return std::set(wordings.begin(), wordings.end()).size() == 2 &&
           inquiry.failing.tests_with(Verdict::WA).size() == inquiry.failing.tests.size() &&
           inquiry.wrong_answers.size() > 2 &&
           std::ranges::all_of(inquiry.wrong_answers, [&](const Rerun& wrong) {
               const Wording found = wording_of(wrong.run.outcome.output.start(Bytes::kib(4)));
               return wordings.contains(found) &&
                      found != wording_of(wrong.test->data.answer.start(Bytes::kib(4)));
           });
}

void add_spacing_fix(const Rerun& wrong, Hint& hint) {
    const TestData& test = wrong.test->data;
    const auto [action, place] = spacing_fix(test.answer.text(), wrong.run.outcome.output.text(),
                                             test.settings.comparison.space_change_sensitive);
    if (action.empty()) return;
    hint.text += " " + action + (place.empty() ? "" : " " + place) + ".";
    hint.general_text += " " + action + ".";
}

PossibleCause cause_for(const Inquiry& inquiry, const std::string& pattern,
                        const std::vector<const Rerun*>& matches) {
    const Rerun& first = *matches[0];
    if (pattern == "returns-none") return for_none(inquiry, first);
    const bool is_about_text =
        is_one_of(pattern, "extra-text spacing letter-case punctuation wording digits");
    const bool is_everywhere = matches.size() == inquiry.wrong_answers.size();
    Strength strength = Strength::Likely;
    if (is_about_text)
        strength = is_everywhere && inquiry.crashes.empty() ? Strength::Proven : Strength::Observed;
    if (is_one_of(pattern, "off-by-one first-case-only garbage") && matches.size() < 2)
        strength = Strength::Guess;
    PossibleCause cause = inquiry.book.cause_named(pattern, strength);
    if (pattern == "spacing") add_spacing_fix(first, cause.hint);
    const bool has_loop =
        std::ranges::count(inquiry.code.statements, Statement::Kind::Loop, &Statement::kind) > 0;
    if (has_loop && is_one_of(pattern, "off-by-one missing-end"))
        cause.hint.text = cause.hint.general_text += " Check where each loop starts and ends.";
    if (!first.test->data.settings.has_printed_answer() || pattern == "no-output") return cause;
    const SourcePlace place = place_of_printing(inquiry, first);
    if (is_about_text) return cause.at(place);
    // A wrong value is only printed there. Its cause is likely to be elsewhere, so that line is not marked.
    if (place.file != nullptr)
        cause.hint.text = cause.hint.general_text +=
            " It is printed on line " + std::to_string(place.line) + " of the program.";
    return cause;
}

}  // namespace

PossibleCauses causes_from_outputs(const Inquiry& inquiry) {
    if (inquiry.wrong_answers.empty() || !inquiry.failing.rules.checker.judges_plain_output()) return {};
    const auto wordings = wordings_of(inquiry.failing);
    if (is_always_opposite(inquiry, wordings)) return {inquiry.book.cause_named("opposite")};
    std::map<std::string, std::vector<const Rerun*>> matches;
    for (const Rerun& wrong : inquiry.wrong_answers) {
        if (const auto pattern = pattern_of(inquiry, wrong, wordings)) matches[*pattern].push_back(&wrong);
    }
    PossibleCauses causes;
    // Python's numbers have no limit.
    if (inquiry.failing.source.language->is_interpreted()) matches.erase("overflow");
    for (const auto& [pattern, reruns] : matches) {
        PossibleCause cause = cause_for(inquiry, pattern, reruns);
        // One output in many may fit a pattern by chance.
        if (cause.strength <= Strength::Observed || reruns.size() * 2 > inquiry.wrong_answers.size())
            causes.push_back(cause.on_test(reruns[0]->test->name));
    }
    return causes;
}

}  // namespace judge
