#include "problems/kinds/kinds.hpp"

namespace judge {
namespace {

/// The teacher's program reads each test, and calls the student's code.
struct DriverTests : TestKind {
    DriverTests() : TestKind({.name = "driver", .has_harness = true, .problem_keys = {"driver"}}) {}

    void read_problem(const Yaml& yaml, const Languages& /*languages*/, Problem& problem) const override {
        if (yaml["driver"]) adopt_harness(problem, *this, yaml["driver"]);
    }

    void add_harness(HarnessWriter& writer) const override { writer.language.syntax->add_driver(writer); }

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
