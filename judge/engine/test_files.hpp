#pragma once

#include "problems/checking/interaction.hpp"

namespace judge {

/// Runs a program without an interactor, among the test's files, and collects those that it must write.
Interaction run_among_files(Runner& runner, const Program& program, const TestData& test,
                            Invocation invocation);

/// The report of a run as if the exit code that the test expects were 0.
RunReport with_expected_exit(RunReport report, const TestSettings& settings);

/// Compares the files that the program wrote with those that the test asks for.
Judgement check_written_files(const TestData& test, const std::vector<NamedContent>& written);

}  // namespace judge
