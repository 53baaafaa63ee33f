#pragma once

#include "insight/explain/rule_book.hpp"
#include "insight/repair/failing_program.hpp"
#include "programs/languages/structure.hpp"

namespace judge {

/// A failed test that was run again, for all of its output.
struct Rerun {
    const JudgedTest* test = nullptr;
    TestRun run;
};

Fits sort_of(const TestData& test);

/// What the explanations of one failing program work from.
struct Inquiry {
    Engine& engine;
    Runner& runner;
    const RuleBook& book;
    const FailingProgram& failing;
    /// Null, and empty, if main_file_of() has none.
    const SourceFile* file;
    const Structure& code;
    /// The first few tests that end in each way.
    std::vector<Rerun> wrong_answers;
    std::vector<Rerun> crashes;

    [[nodiscard]] SourcePlace place_of(std::size_t token) const { return {file, code.line(token)}; }
};

/// Each of these looks at one kind of evidence.

/// How the outputs differ from the answers.
PossibleCauses causes_from_outputs(const Inquiry& inquiry);
/// Whether it would pass at a keyboard, with its prompts set aside.
PossibleCauses causes_from_keyboard(const Inquiry& inquiry);
/// What the program said as it crashed, and its exit code.
PossibleCauses causes_from_crashes(const Inquiry& inquiry);
/// One more build of C or C++, with warnings and with checks of memory.
PossibleCauses causes_from_checked_build(const Inquiry& inquiry);
/// Where the time, the memory or the output went.
PossibleCauses causes_from_limits(const Inquiry& inquiry);
/// The source alone.
PossibleCauses causes_from_habits(const Inquiry& inquiry);

struct Explanation {
    /// At most three, best first.
    std::vector<Hint> hints;
    /// Whether a failed test had another outcome when it was run again.
    bool is_unstable = false;
};

/// Looks into a failing program, at the cost of about one more build and a few runs.
Explanation explain_failure(Engine& engine, Runner& runner, const RuleBook& book,
                            const FailingProgram& failing);

}  // namespace judge
