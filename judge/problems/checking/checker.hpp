#pragma once

#include "model/result.hpp"
#include "problems/checking/screen.hpp"
#include "problems/test_kind.hpp"
#include "programs/toolchain/program.hpp"

namespace judge {

/// The default comparison of a test that allows prompts.
Judgement compare_screen(const TestData& test, const Content& output, const std::vector<Turn>& turns);

/// One run of a checker, interactor or visualizer on a test, by either protocol.
class CheckerRun {
public:
    CheckerRun(Runner& runner, const Program& program, const TestData& test, const CheckingRules& rules);

    /// Sets the run up to judge an output that is complete.
    void give_output(const Content& output);
    /// Sets it up to talk on its standard streams.
    void make_interactive();

    Stage& stage() { return stage_; }
    [[nodiscard]] const Invocation& invocation() const { return invocation_; }
    /// What the finished run says.
    [[nodiscard]] Judgement judgement(const RunReport& report) const;
    /// What a testlib interactor wrote for the checker.
    [[nodiscard]] Content interactor_output() const;
    [[nodiscard]] std::vector<NamedContent> feedback_files() const;

private:
    [[nodiscard]] Judgement read_kattis(const RunReport& report) const;
    [[nodiscard]] Judgement read_testlib(const RunReport& report) const;
    [[nodiscard]] Judgement failure(const RunReport& report, const std::string& message,
                                    const std::string& expected) const;

    const CheckingRules& rules_;
    const Language& language_;
    Stage stage_;
    Invocation invocation_;
    Arguments testlib_options_;
    bool is_interactive_ = false;
};

/// Decides whether an output is right: by the default comparison, or by special checkers that all must
/// accept.
struct Checker {
    std::vector<std::shared_ptr<const Program>> programs;
    /// Null unless the problem is interactive.
    std::shared_ptr<const Program> interactor;
    CheckingRules rules;

    Judgement check(Runner& runner, const TestData& test, const Content& output) const;
    /// Whether an output can be judged without running the program that wrote it.
    [[nodiscard]] bool judges_plain_output() const { return !interactor && rules.passes == 1; }
    /// Changes when a judgement could.
    [[nodiscard]] Digest key() const;
};

}  // namespace judge
