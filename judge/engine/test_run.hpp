#pragma once

#include <functional>

#include "problems/checking/checker.hpp"
#include "problems/checking/interaction.hpp"

namespace judge {

/// Runs a program without an interactor, among the test's files, and collects those that it must write.
Interaction run_among_files(Runner& runner, const Program& program, const TestData& test,
                            Invocation invocation);

/// The report of a run as if the exit code that the test expects were 0. A crash is never that exit.
RunReport with_expected_exit(RunReport report, const TestSettings& settings, const Language& language);

/// Compares the files that the program wrote with those that the test asks for.
Judgement check_written_files(const TestData& test, const std::vector<NamedContent>& written);

/// What a special checker has said of each distinct output, since most of a class prints the same.
/// Thread-safe.
class Judgements {
public:
    Judgement remembered(const Digest& key, const std::function<Judgement()>& check);

private:
    std::mutex mutex_;
    std::map<Digest, Judgement> known_;
};

/// What a program is judged by, apart from the test.
struct Rules {
    const Checker& checker;
    Limits limits;
    double kill_factor = close_call_factor;
    /// May be null.
    Judgements* judgements = nullptr;
    /// Whether an output that equals the answer byte for byte needs no checker.
    bool trusts_answer = false;
    /// NAME=VALUE, for a program that was built to be looked into. Never for one that is graded.
    Arguments environment;
};

struct TestRun {
    /// Without a name. With several passes, it has the largest times and memory.
    TestResult result;
    /// Of the last pass.
    RunOutcome outcome;
    /// What the checker left in its feedback folder. Empty with `Rules::judgements`.
    std::vector<NamedContent> feedback;
    /// False if the same run could end otherwise on a quiet host.
    bool conclusive = true;
};

/// The first few hundred bytes, as evidence keeps them.
std::string preview(const Content& content);

Invocation invocation_for(const TestData& test, const Limits& limits);

/// Runs a program on one test, a second time if it is a close call, and checks its output.
TestRun run_test(Runner& runner, const Program& program, const TestData& test, Rules rules);

class ReferenceFailure : public JudgeError {
public:
    ReferenceFailure(const std::string& message, Verdict ending) : JudgeError(message), verdict(ending) {}

    Verdict verdict;
};

/// The answer file that a reference solution makes for a test. Throws ReferenceFailure.
Content answer_by(Runner& runner, const Program& reference, const TestData& test, const Checker& checker,
                  const Limits& limits);

/// Covers everything but the program that a result depends on.
Digest result_key(const TestData& test, const Rules& rules);

}  // namespace judge
