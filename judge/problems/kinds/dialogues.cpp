#include <fmt/format.h>

#include <algorithm>

#include "base/pattern.hpp"
#include "problems/checking/screen.hpp"
#include "problems/kinds/kinds.hpp"

namespace judge {
namespace {

using Step = DialogueStep::Kind;

const NameTable<Step> step_keys{
    {"send", Step::Send}, {"expect", Step::Expect}, {"match", Step::Match}, {"waits", Step::Waits}};

DialogueStep read_step(const Yaml& item) {
    item.allow_keys({"send", "expect", "match", "waits"});
    if (item.entries().size() != 1)
        item.fail("a step has one of send, expect, match and waits. Start each with a dash");
    const Yaml value = item.entries()[0];
    const Step kind = *value_named(step_keys, value.key());
    if (kind == Step::Waits) return {value.flag_or(true) ? Step::Waits : Step::Ends};
    if (!value) value.fail(R"(this has no text. Put a text in quotes, and write "" for an empty line)");
    std::string text = value.text();
    if (kind != Step::Match && text.ends_with('\n')) text.pop_back();
    if (kind == Step::Send && contains(text, "\n"))
        value.fail("this is more than one line; send each in a step of its own");
    if (kind != Step::Send && text.empty()) value.fail("an empty text is in any output");
    try {
        if (kind == Step::Match) static_cast<void>(Pattern(text));
    } catch (const std::invalid_argument& error) {
        value.fail(error.what());
    }
    return {kind, text};
}

std::vector<DialogueStep> read_steps(const Yaml& entry) {
    const Yaml list = entry["dialogue"];
    if (!list.is_list()) list.fail("expected a list of steps, each after a dash");
    if (list.items().size() > most_typed_lines)
        list.fail(fmt::format("a dialogue may have at most {} steps", most_typed_lines));
    std::vector<DialogueStep> steps;
    bool has_ended = false;
    bool must_wait = false;
    for (const Yaml& item : list.items()) {
        const Step kind = steps.emplace_back(read_step(item)).kind;
        if (has_ended && (kind == Step::Send || kind == Step::Waits))
            item.fail("the program has ended before this step");
        has_ended |= kind == Step::Ends;
        must_wait = kind == Step::Waits || (must_wait && kind != Step::Send);
    }
    if (must_wait && (has_ended || entry["exit_code"] || entry["writes"]))
        list.fail("a program cannot both wait after its last line and end");
    if ((entry["exit_code"] || entry["writes"]) && !has_ended) steps.push_back({Step::Ends});
    if (std::ranges::all_of(steps, [](const DialogueStep& step) { return step.kind == Step::Send; }))
        list.fail("this dialogue checks nothing");
    return steps;
}

std::string lines_to_send(const std::vector<DialogueStep>& steps) {
    std::string lines;
    for (const DialogueStep& step : steps) {
        if (step.kind == Step::Send) lines += step.text + "\n";
    }
    return lines;
}

std::string quoted_step(const DialogueStep& step) {
    return "\"" + replace_all(printable(clip(step.text, 200)), "\n", "\\n") + "\"";
}

/// Follows "the program".
std::string demand_of(const DialogueStep& step) {
    switch (step.kind) {
        case Step::Send: return "reads " + quoted_step(step);
        case Step::Expect: return "prints " + quoted_step(step);
        case Step::Match: return "prints what fits the pattern " + quoted_step(step);
        case Step::Waits: return "waits for input";
        case Step::Ends: return "ends";
    }
    return {};
}

/// A number must stand whole, so 4 is not in 14, -4 or 4.5.
bool has_text(const std::string& shown, const std::string& text) {
    const std::string before = is_digit(text.front()) ? R"((?<!\d)(?<!\d\.)(?<!^-)(?<!\D-))" : "";
    const std::string after = is_digit(text.back()) ? R"((?!\.?\d))" : "";
    if (!contains(shown, text)) return false;
    return text.size() > 1000 || Pattern(before + as_literal_pattern(text) + after).is_in(shown);
}

/// Goes through the steps of a dialogue with the turns of a run.
class DialogueCheck {
public:
    explicit DialogueCheck(std::vector<Turn> turns) : turns_(std::move(turns)) {
        for (Turn& turn : turns_) turn.printed += std::exchange(turn.errors, {});
    }

    Judgement check(const std::vector<DialogueStep>& steps) {
        for (std::size_t index = 0; index < steps.size(); ++index) {
            const DialogueStep& step = steps[index];
            if (const std::string fault = fault_at(step); !fault.empty()) {
                const std::string place =
                    last_sent_ == nullptr ? "at the start" : "after " + quoted_step(*last_sent_);
                return {.verdict = Verdict::WA,
                        .message = fmt::format("step {}: {}, {}", index + 1, place, fault),
                        .screen = screen_of(turns_, wrong_part())};
            }
            if (step.kind != Step::Send) continue;
            last_sent_ = &step;
            ++turn_;
        }
        return {.screen = screen_of(turns_)};
    }

    /// Whether the check got as far as the last line.
    [[nodiscard]] bool is_past_last_line() const { return turns_[turn_].typed.empty(); }

private:
    /// After the last line, what the end of input brings counts too.
    [[nodiscard]] std::size_t last_turn() const { return is_past_last_line() ? turns_.size() - 1 : turn_; }

    [[nodiscard]] std::string shown() const {
        return turns_[turn_].printed + (last_turn() > turn_ ? turns_.back().printed : "");
    }

    [[nodiscard]] ScreenPlace wrong_part() const {
        const std::string& printed = turns_[last_turn()].printed;
        return {last_turn(), 0, printed.find_last_not_of(" \n") + 1};
    }

    [[nodiscard]] std::string fault_at(const DialogueStep& step) const {
        switch (step.kind) {
            case Step::Send:
                return turn_ + 1 < turns_.size() ? ""
                                                 : "the program ended, and never read " + quoted_step(step);
            case Step::Waits:
                return turns_[turn_].waits ? "" : "the program should wait for more input, but it ended";
            case Step::Ends:
                return turns_[last_turn()].waits ? "the program should end, but it waits for more input" : "";
            case Step::Match:
                return Pattern(step.text).is_in(shown())
                           ? ""
                           : "the program printed nothing that fits the pattern " + quoted_step(step);
            case Step::Expect: break;
        }
        if (has_text(shown(), step.text)) return {};
        const bool differs_in_case = has_text(lowercase(shown()), lowercase(step.text));
        return "the program did not print " + quoted_step(step) +
               (differs_in_case ? "; capital and small letters matter" : "");
    }

    std::vector<Turn> turns_;
    std::size_t turn_ = 0;
    const DialogueStep* last_sent_ = nullptr;
};

/// A test types lines, and says what the program must do between them.
struct DialogueTests : TestKind {
    DialogueTests()
        : TestKind({.name = "dialogue",
                    .reads_input = false,
                    .test_keys = {"dialogue"},
                    .stored_key = "dialogue"}) {}

    bool read_test(const Yaml& entry, TestCase& test) const override {
        const auto keys = entry.entries();
        if (std::ranges::count(keys, "dialogue", &Yaml::key) == 0) return false;
        for (const Yaml& key : keys) {
            if (is_one_of(key.key(), "input output call returns"))
                key.fail("a dialogue has its input and its output in its steps");
        }
        TestSettings& settings = test.settings;
        settings.kind = this;
        settings.checks_output = false;
        settings.dialogue = read_steps(entry);
        test.input_text = lines_to_send(settings.dialogue);
        std::string steps;
        for (std::size_t index = 0; index < settings.dialogue.size(); ++index)
            steps += fmt::format("{}. It {}\n", index + 1, demand_of(settings.dialogue[index]));
        test.answer_text = steps;
        return true;
    }

    [[nodiscard]] std::string stored_settings(const TestSettings& settings) const override {
        std::string text = "dialogue:\n";
        for (const auto& [kind, value] : settings.dialogue) {
            if (kind == Step::Waits || kind == Step::Ends) {
                text += fmt::format("  - waits: {}\n", kind == Step::Waits);
            } else {
                text += fmt::format("  - {}: {}\n", name_in(step_keys, kind), yaml_text(value));
            }
        }
        return text;
    }

    void read_problem(const Yaml& /*yaml*/, const Languages& /*languages*/, Problem& problem) const override {
        const auto is_dialogue = [&](const TestCase& test) { return test.settings.kind == this; };
        const auto first = std::ranges::find_if(problem.tests, is_dialogue);
        if (first == problem.tests.end()) return;
        if (!problem.interactor.empty())
            throw InputError(first->declared_at, "a problem with an interactor can have no dialogue");
        if (!problem.kind->traits.has_harness && std::ranges::all_of(problem.tests, is_dialogue))
            problem.kind = this;
    }

    [[nodiscard]] TestOutcome run(Stage& stage, const Invocation& invocation,
                                  const TestData& test) const override {
        const auto& steps = test.settings.dialogue;
        const std::string lines = lines_to_send(steps);
        Invocation typing = invocation;
        typing.input = Content::of(lines);
        typing.keyboard = Keyboard::ThenStop;
        TestOutcome stopped{stage.run(typing)};
        DialogueCheck check(turns_of(lines, stopped.run));
        stopped.judgement = check.check(steps);
        RunReport& report = stopped.run.report;
        const bool has_failed = stopped.judgement.verdict != Verdict::AC;
        const bool was_stopped = report.killed_for == KilledFor::Waiting;

        report = as_if_ended(report, test.settings.exit_code);

        if (!was_stopped || !has_failed || !check.is_past_last_line()) return stopped;
        // A program that reads everything at once prints nothing before the end of its input.
        typing.keyboard = Keyboard::ThenEndOfInput;
        TestOutcome ended{stage.run(typing)};
        ended.judgement = DialogueCheck(turns_of(lines, ended.run)).check(steps);
        const RunReport& ending = ended.run.report;
        return ending.exited() && ending.exit_code == test.settings.exit_code ? ended : stopped;
    }
};

}  // namespace

const TestKind& dialogue_tests() {
    static const DialogueTests kind;
    return kind;
}

}  // namespace judge
