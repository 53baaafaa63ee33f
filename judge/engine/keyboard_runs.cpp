#include "engine/keyboard_runs.hpp"

#include <algorithm>
#include <csignal>
#include <utility>

#include "problems/checking/prompt_comparison.hpp"

namespace judge {
namespace {

/// A terminal costs the program time for each line.
constexpr Bytes largest_typed_test = Bytes::kib(64);

bool is_typed(const TestData& test) {
    const TestSettings& settings = test.settings;
    return settings.comparison.allows_prompts && settings.has_printed_answer() &&
           settings.input_name.empty() && settings.output_name.empty() &&
           test.input.size() + test.answer.size() <= largest_typed_test &&
           std::cmp_less(std::ranges::count(test.input.text(), '\n'), most_typed_lines);
}

/// Nobody ends the input at "Press Enter to exit". What the program has printed by then is all that counts.
bool fails_at_last_question(const Interaction& run, const TestSettings& settings) {
    const RunReport& report = run.outcome.report;
    if (run.turns.size() < 3 || report.succeeded() || report.signal == SIGSYS || !settings.has_no_effects())
        return false;
    const Turn& turn = run.turns[run.turns.size() - 2];
    const std::string shown = turn.printed + turn.errors;
    const std::string_view text = trim(shown);
    return turn.typed.empty() && !text.empty() &&
           (!shown.ends_with('\n') || text.ends_with('?') || text.ends_with(':'));
}

std::vector<std::string> words_on_screen(const std::vector<Turn>& turns) {
    std::string screen;
    for (const Turn& turn : with_prompts_from_errors(turns)) screen += turn.printed;
    return split_words(screen);
}

}  // namespace

Interaction run_on_stage(Stage& stage, Invocation invocation, const TestData& test) {
    const auto run = [&] {
        auto [outcome, judgement] = test.settings.kind->run(stage, invocation, test);
        return Interaction{.outcome = std::move(outcome), .judgement = std::move(judgement)};
    };
    if (!is_typed(test)) return run();
    invocation.keyboard = Keyboard::ThenEndOfInput;
    Interaction typed = run();
    const std::string input = test.input.text();
    typed.turns = turns_of(input, typed.outcome);
    if (fails_at_last_question(typed, test.settings)) {
        invocation.keyboard = Keyboard::ThenStop;
        typed = run();
        typed.turns = turns_of(input, typed.outcome);
        typed.outcome.report = as_if_ended(typed.outcome.report, 0);
        return typed;
    }
    const RunReport& report = typed.outcome.report;
    const std::size_t lines_needed = contains(trim(input), "\n") ? 2 : 1;
    if (report.waits.size() >= lines_needed || trim(input).empty() || report.signal == SIGSYS ||
        !test.settings.writes.empty())
        return typed;
    // A program that maps its input, or takes it with a single read, gets all of it only from a file.
    invocation.keyboard = Keyboard::None;
    Interaction from_file = run();
    const bool does_better =
        from_file.outcome.report.succeeded() &&
        (!report.succeeded() || split_words(from_file.outcome.output.text()) != words_on_screen(typed.turns));
    return does_better ? from_file : typed;
}

std::shared_ptr<const AnswerWords> answer_words_among(const std::vector<TestData>& tests) {
    std::vector<InputAndAnswer> texts;
    for (const TestData& test : tests) {
        if (test.settings.has_printed_answer())
            texts.push_back({test.input.start(Bytes::kib(4)), test.answer.start(Bytes::kib(4))});
    }
    return std::make_shared<const AnswerWords>(answer_words_of(texts));
}

}  // namespace judge
