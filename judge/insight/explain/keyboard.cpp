#include <algorithm>

#include "engine/keyboard_runs.hpp"
#include "insight/explain/inquiry.hpp"
#include "problems/checking/printed_tokens.hpp"
#include "problems/checking/wordings.hpp"

namespace judge {
namespace {

bool is_compared_by_default(const JudgedTest& test) {
    const TestSettings& settings = test.data.settings;
    return settings.has_printed_answer() && !settings.comparison.allows_prompts &&
           settings.comparison.style == ComparisonOptions::Style::Tokens;
}

/// Costs no run, and rules most wrong programs out.
bool has_more_than_answer(const Rerun& wrong) {
    const TestData& test = wrong.test->data;
    const std::string output = wrong.run.outcome.output.start(Bytes::kib(64));
    const std::string answer = test.answer.start(Bytes::kib(32));
    const auto wanted = printed_tokens(answer);
    const auto found = printed_tokens(output);
    auto next = wanted.begin();
    for (const PrintedToken& token : found) {
        if (next != wanted.end() && token.passes_for(*next, test.settings.comparison)) ++next;
    }
    return next == wanted.end() && found.size() > wanted.size();
}

/// Whether every test that it failed passes under `compare: prompts`, with nothing left for the teacher.
bool passes_among_prompts(const Inquiry& inquiry) {
    const FailingProgram& failing = inquiry.failing;
    std::vector<TestData> all;
    std::ranges::transform(failing.tests, std::back_inserter(all), &JudgedTest::data);
    const auto words = answer_words_among(all);
    SubmissionResult result;
    for (const JudgedTest* test : failing.failed_tests()) {
        if (!is_compared_by_default(*test) || test->passed_a_limit()) return false;
        TestData data = test->data;
        data.settings.comparison.allows_prompts = true;
        data.settings.answer_words = words;
        result.tests.push_back(run_test(inquiry.runner, failing.program, data, failing.rules).result);
        if (result.tests.back().verdict != Verdict::AC) return false;
    }
    settle_wording(result, {}, fixed_text_of(failing.source));
    return result.open_wordings.empty() && result.count(Verdict::AC) == result.tests.size();
}

/// The lines of the source with a string that was printed, and that has a word which the answer lacks.
std::set<int> lines_that_print_more(const Inquiry& inquiry, const Rerun& wrong) {
    const std::vector<std::string> in_answer =
        words_and_numbers(wrong.test->data.answer.start(Bytes::kib(32)));
    const std::vector<std::string> in_output =
        words_and_numbers(wrong.run.outcome.output.start(Bytes::kib(64)));
    std::set<int> lines;
    for (const Token& token : inquiry.failing.source.language->tokens(inquiry.code.text)) {
        if (token.kind != Token::Kind::Literal) continue;
        const auto is_surplus = [&](const std::string& word) {
            return word.size() > 1 && is_among(word, in_output) && !is_among(word, in_answer);
        };
        const std::string text = replace_all(token.text, "\\n", " ");
        const bool is_short_prompt =
            text.size() > 3 &&
            contains(wrong.run.outcome.output.start(Bytes::kib(1)), text.substr(1, text.size() - 2)) &&
            contains(text, ":");
        if (std::ranges::any_of(words_and_numbers(text), is_surplus) ||
            (is_short_prompt && !contains(wrong.test->data.answer.start(Bytes::kib(1)), ":")))
            lines.insert(token.line);
    }
    return lines;
}

PossibleCause for_prompts(const Inquiry& inquiry) {
    const Rerun& first = inquiry.wrong_answers[0];
    PossibleCause cause = inquiry.book.cause_named("prompts").on_test(first.test->name);
    const std::set<int> lines = lines_that_print_more(inquiry, first);
    if (lines.empty()) return cause;
    cause.at({inquiry.file, *lines.begin()});
    Arguments others;
    for (auto line = std::next(lines.begin()); line != lines.end() && others.size() < 10; ++line)
        others.push_back(std::to_string(*line));
    if (!others.empty())
        cause.hint.text = cause.hint.general_text += std::string(" There is more on line") +
                                                     (others.size() > 1 ? "s " : " ") + join(others, ", ") +
                                                     ".";
    return cause;
}

/// The second reader of a program finds the input gone only if that came all at once.
bool may_need_keyboard(const Inquiry& inquiry) {
    const auto has_lines = [](const Rerun& crash) {
        return contains(trim(crash.test->data.input.start(Bytes::kib(4))), "\n");
    };
    return std::ranges::all_of(inquiry.crashes, has_lines) &&
           std::ranges::all_of(inquiry.crashes,
                               [](const Rerun& crash) { return crash.run.outcome.report.exited(); });
}

}  // namespace

PossibleCauses causes_from_keyboard(const Inquiry& inquiry) {
    const Checker& checker = inquiry.failing.rules.checker;
    if (!checker.programs.empty() || !checker.judges_plain_output() || inquiry.failing.source.has_driver)
        return {};
    if (!inquiry.crashes.empty()) {
        if (!may_need_keyboard(inquiry) || !passes_among_prompts(inquiry)) return {};
        return {inquiry.book.cause_named("keyboard-only", Strength::Proven)};
    }
    if (inquiry.wrong_answers.empty() || !std::ranges::all_of(inquiry.wrong_answers, has_more_than_answer) ||
        !passes_among_prompts(inquiry))
        return {};
    return {for_prompts(inquiry)};
}

}  // namespace judge
