#pragma once

#include "engine/engine.hpp"
#include "engine/test_run.hpp"

namespace judge {

/// A test, and how the program did on it.
struct JudgedTest {
    std::string name;
    TestData data;
    Verdict verdict = Verdict::AC;
    Duration cpu{};
    bool is_public = false;
    /// As its evidence has it, where that was kept and not filtered.
    std::optional<std::string> start_of_output;
    /// Of a case whose framework has said why it failed, so that another run would tell no more.
    std::optional<TestResult> as_reported;

    [[nodiscard]] bool passed_a_limit() const {
        return verdict == Verdict::TLE || verdict == Verdict::MLE || verdict == Verdict::OLE;
    }
};

/// A program that was built and judged, and failed some test.
struct FailingProgram {
    const Source& source;
    const Program& program;
    const Problem& problem;
    Rules rules;

    std::vector<JudgedTest> tests;

    /// Public tests come first, then those with less input.
    [[nodiscard]] std::vector<const JudgedTest*> tests_with(Verdict verdict) const;
    [[nodiscard]] std::vector<const JudgedTest*> failed_tests() const;
};

/// The author's longest source file, which is the one that is looked into. Null if it has more than 64 KiB,
/// or is in a language whose statements we cannot read.
const SourceFile* main_file_of(const Source& source);

/// The source with another text in that file.
Source with_main_text(Source source, std::string text);

}  // namespace judge
