#pragma once

#include "engine/engine.hpp"
#include "engine/test_run.hpp"
#include "problems/kinds/case_reports.hpp"

namespace judge {

/// One run of a whole suite.
struct JointRun {
    CaseReport report;
    /// How the run as such has ended, with its times.
    TestResult result;
};

/// Runs all cases of the suite, or lists them, unless the cache knows the outcome.
JointRun run_jointly(const Engine& engine, Runner& runner, const Program& program,
                     const std::shared_ptr<const Suite>& suite, const Rules& rules,
                     std::string_view selection);

/// What the run says of one case. Empty if that must run by itself, so that a crash costs no other case.
std::optional<TestResult> result_of_case(const JointRun& run, const TestData& test);

/// Whether a case has failed that is not among `known`, and that does not stand for some which are missing.
bool has_unknown_failure(const JointRun& run, const std::set<std::string>& known);

}  // namespace judge
