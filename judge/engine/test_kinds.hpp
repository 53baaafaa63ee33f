#pragma once

#include "problems/checking/interaction.hpp"

namespace judge {

/// All that differs between the kinds of test: what a run is given, and what is read from it.

/// Runs a program without an interactor. For a call, the output is the value that it returned. The judgement
/// is not AC if the run has failed in a way that no comparison would show, which counts only if it kept its
/// limits.
Interaction run_by_kind(Runner& runner, const Program& program, const TestData& test, Invocation invocation);

/// The report of a run as if the exit code that the test expects were 0.
RunReport with_expected_exit(RunReport report, const TestSettings& settings);

/// Whether anything is left to compare once the run itself has passed.
bool has_output_to_check(const TestSettings& settings);

/// Compares the files that the program wrote with those that the test asks for.
Judgement check_written_files(const TestData& test, const std::vector<NamedContent>& written);

/// Starts the message of a test that asked for a name which the program does not define.
constexpr std::string_view missing_name_lead = "the program has no function or class named ";

}  // namespace judge
