#pragma once

#include "checking/checker.hpp"

namespace judge {

/// What a program is judged by, apart from the test.
struct Rules {
    const Checker& checker;
    Limits limits;
    double kill_factor = close_call_factor;
};

struct TestRun {
    /// Without a name.
    TestResult result;
    RunOutcome outcome;
    /// False if the same run could end otherwise on a quiet host.
    bool conclusive = true;
};

Invocation invocation_for(const TestData& test, const Limits& limits);

/// Runs a program on one test, a second time if it is a close call, and checks its output.
TestRun run_test(Sandbox& sandbox, const Program& program, const TestData& test, const Rules& rules);

/// Covers everything but the program that a result depends on.
Digest result_key(const TestData& test, const Rules& rules);

}  // namespace judge
