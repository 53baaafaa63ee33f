#include <algorithm>

#include "problems/kinds/kinds.hpp"
#include "problems/kinds/value_comparison.hpp"

namespace judge {
namespace {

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
            problem.harness.calls.emplace_back(
                trim(test.input_file.empty() ? test.input_text : text_of_file(test.input_file)));
        }
    }

    [[nodiscard]] bool can_run(const Harness& /*harness*/, const Language& language) const override {
        return language.traits().has_calls;
    }

    void add_harness(HarnessWriter& writer) const override { writer.language.syntax->add_calls(writer); }

    [[nodiscard]] TestOutcome run(Stage& stage, Invocation invocation, const TestData& test) const override {
        return run_reporting_harness(stage, std::move(invocation), test);
    }

    [[nodiscard]] std::optional<Judgement> compare(const TestData& test,
                                                   const Content& value) const override {
        if (is_same_value(test.answer.text(), value.text(), test.settings.comparison)) return Judgement();
        const auto shown = [](const Content& content) {
            return clip(trim(content.start(Bytes::kib(1))), 200);
        };
        return Judgement{Verdict::WA, shown(test.input) + " returned " + shown(value) + ", expected " +
                                          shown(test.answer)};
    }

    [[nodiscard]] ExportedHarness exported(const Problem& problem, const Languages& /*languages*/,
                                           bool /*is_for_students*/) const override {
        ExportedHarness copy = exported_under("prelude", problem, "harness");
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
