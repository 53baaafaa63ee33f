#include <algorithm>
#include <cmath>

#include "base/log.hpp"
#include "base/text.hpp"
#include "problems/kinds/kinds.hpp"
#include "problems/kinds/values.hpp"

namespace judge {
namespace {

/// The words that stand outside every block and bracket, and before any "=" on their line.
std::set<std::string> names_defined_in(const std::string& text, const Language& language) {
    std::set<std::string> names;
    int depth = 0;
    int line = 0;
    bool is_inside = false;
    for (const Token& token : language.tokens(text)) {
        const std::size_t at = token.offset_in(text);
        if (std::exchange(line, token.line) != token.line)
            is_inside = language.traits().ends_statements_at_line_ends && at > 0 && text[at - 1] != '\n';
        if (is_one_of(token.text, "( [ {")) ++depth;
        if (is_one_of(token.text, ") ] }")) --depth;
        is_inside |=
            token.text == "=" || (token.text == ":" && language.traits().ends_statements_at_line_ends);
        if (token.text == ";") is_inside = false;
        if (depth == 0 && !is_inside && token.kind == Token::Kind::Word) names.emplace(token.text);
    }
    return names;
}

bool is_needed(const fs::path& prelude, const std::vector<Call>& calls, const Languages& languages) {
    const Language* language = languages.for_source(prelude);
    if (language == nullptr) return false;
    const auto names = names_defined_in(text_of_file(prelude), *language);
    return std::ranges::any_of(calls, [&](const Call& call) {
        return std::ranges::any_of(language->tokens(call.text), [&](const Token& token) {
            return names.contains(std::string(token.text)) &&
                   !is_one_of(token.text, "int long char double float bool void new const for in if");
        });
    });
}

/// A test calls one of the student's functions, and its answer is the value.
struct CallTests : TestKind {
    CallTests()
        : TestKind({.name = "calls",
                    .reads_input = false,
                    .answer = Answer::Value,
                    .has_harness = true,
                    .problem_keys = {"calls", "prelude"},
                    .test_keys = {"call", "returns"}}) {}

    bool read_test(const Yaml& entry, TestCase& test) const override {
        const bool is_call = static_cast<bool>(entry["call"]);
        for (const auto& key : entry.entries()) {
            if (is_one_of(key.key(), is_call ? "input output exit_code" : "returns"))
                key.fail("a test has either 'call' and 'returns', or 'input' and 'output'");
            if (key.key() == "returns" && !key.is_scalar()) key.fail("put the value in quotes");
        }
        if (!is_call) return false;
        test.settings.kind = this;
        test.input_text = entry["call"].text();
        if (!test.input_text.ends_with('\n')) test.input_text += '\n';
        if (entry["returns"]) test.answer_text = entry["returns"].text();
        return true;
    }

    void read_problem(const Yaml& yaml, const Languages& /*languages*/, Problem& problem) const override {
        const bool all_are_calls = yaml["calls"].flag_or(false);
        const auto is_call = [&](const TestCase& test) {
            return all_are_calls || test.settings.kind == this;
        };
        if (!all_are_calls && std::ranges::none_of(problem.tests, is_call)) {
            if (yaml["prelude"]) yaml["prelude"].fail("this is only for calls");
            return;
        }
        adopt_harness(problem, *this, yaml["prelude"]);
        for (auto& test : problem.tests) {
            if (test.generator || !is_call(test))
                throw InputError(test.declared_at, "where one test is a call, every test must be one");
            test.settings.kind = this;
            test.settings.checks_output = true;
            const std::string call =
                test.input_file.empty() ? test.input_text : text_of_file(test.input_file);
            const Location place{test.declared_at.file.filename(), test.declared_at.line};
            problem.harness.calls.push_back({std::string(trim(call)), test.is_public, place.text()});
        }
    }

    [[nodiscard]] bool can_run(const Harness& /*harness*/, const Language& language) const override {
        return language.traits().has_calls;
    }

    [[nodiscard]] std::optional<Harness> public_harness(const Problem& problem,
                                                        const Languages& languages) const override {
        Harness shown = problem.harness;
        std::erase_if(shown.calls, [](const Call& call) { return !call.is_public; });
        std::erase_if(shown.files,
                      [&](const fs::path& prelude) { return !is_needed(prelude, shown.calls, languages); });
        return shown;
    }

    void add_harness(HarnessWriter& writer) const override { writer.language.syntax->add_calls(writer); }

    [[nodiscard]] TestOutcome run(Stage& stage, const Invocation& invocation,
                                  const TestData& test) const override {
        return run_reporting_harness(stage, invocation, test);
    }

    [[nodiscard]] std::optional<Judgement> compare(const TestData& test,
                                                   const Content& value) const override {
        if (is_same_value(test.answer.text(), value.text(), test.settings.comparison)) return Judgement();
        const auto shown = [](const Content& content) {
            return clip(trim(plain_form_of(content.start(Bytes::kib(1)))), 200);
        };
        return Judgement{Verdict::WA, shown(test.input) + " returned " + shown(value) + ", expected " +
                                          shown(test.answer)};
    }

    [[nodiscard]] ExportedHarness exported(const Problem& problem, const Languages& languages,
                                           bool is_for_students) const override {
        Problem shown = problem;
        if (is_for_students) shown.harness = *public_harness(problem, languages);
        if (is_for_students && !shown.harness.files.empty())
            log::warning(problem.id +
                         ": students get the whole prelude, since a public test uses it. See that it gives "
                         "nothing away");
        ExportedHarness copy = exported_under("prelude", shown, "harness");
        copy.settings += "calls: true\n";
        return copy;
    }
};

}  // namespace

const TestKind& call_tests() {
    static const CallTests kind;
    return kind;
}

}  // namespace judge
