#include "problems/kinds/kinds.hpp"

namespace judge {
namespace {

/// The teacher's program reads each test, and calls the student's code.
struct DriverTests : TestKind {
    DriverTests() : TestKind({.name = "driver", .has_harness = true, .problem_keys = {"driver"}}) {}

    void read_problem(const Yaml& yaml, const Languages& /*languages*/, Problem& problem) const override {
        if (!yaml["driver"]) return;
        adopt_harness(problem, *this, yaml["driver"]);
        for (TestCase& test : problem.tests) test.settings.kind = this;
    }

    void add_harness(HarnessWriter& writer) const override { writer.language.syntax->add_driver(writer); }

    [[nodiscard]] TestOutcome run(Stage& stage, const Invocation& invocation,
                                  const TestData& /*test*/) const override {
        TestOutcome outcome{stage.run(invocation)};
        const std::string& errors = outcome.run.report.errors_end;
        const std::size_t start = errors.rfind("the driver is broken: ");
        if (start != std::string::npos && !outcome.run.report.succeeded())
            outcome.judgement = {Verdict::JE, clip(trim(errors.substr(start)), 600)};
        return outcome;
    }

    [[nodiscard]] ExportedHarness exported(const Problem& problem, const Languages& /*languages*/,
                                           bool is_for_students) const override {
        if (is_for_students) return {.is_withheld = true};
        require_own_name(problem);
        return exported_under("driver", problem, "harness");
    }
};

}  // namespace

const TestKind& driver_tests() {
    static const DriverTests kind;
    return kind;
}

}  // namespace judge
