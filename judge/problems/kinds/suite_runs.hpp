#pragma once

#include "problems/test_kind.hpp"

namespace judge {

/// Runs the case that the test's input names, or all, or lists them. The output is then an encoded
/// CaseReport.
TestOutcome run_suite(Stage& stage, Invocation invocation, const TestData& test);

/// Runs the suite's command on the test's input.
TestOutcome run_command_of_suite(Stage& stage, Invocation invocation, const TestData& test);

}  // namespace judge
