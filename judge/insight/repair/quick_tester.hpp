#pragma once

#include "insight/repair/failing_program.hpp"
#include "programs/languages/edits.hpp"

namespace judge {

struct Trial {
    bool passed = false;
    /// From 0 to 1: how much of the answer the output has right.
    double closeness = 0;
};

/// Tries candidates far faster than building and judging each would, and less exactly.
class QuickTester {
public:
    virtual ~QuickTester() = default;

    /// A row for each candidate, which is given by its position, with a trial for each test. A row may end
    /// early when a test fails that the program had passed.
    virtual std::vector<std::vector<Trial>> run(const std::vector<std::size_t>& candidates,
                                                const std::vector<const JudgedTest*>& tests) = 0;
    /// How many candidates are best given to one call.
    [[nodiscard]] virtual std::size_t group_size() const = 0;
};

/// What a tester works on. All of it must outlive the tester.
struct TestingWork {
    Engine& engine;
    Runner& runner;
    const FailingProgram& failing;
    /// The failing program's source, perhaps with one edit made already.
    const Source& source;
    const Structure& code;
    const std::vector<Candidate>& candidates;
};

/// One build with switches for many candidates where that can be done, and else a build for each.
std::unique_ptr<QuickTester> make_building_tester(const TestingWork& work);

/// One process of an interpreter for many candidates. Null unless the language has a script for that, and the
/// tests are plain outputs or calls.
std::unique_ptr<QuickTester> make_script_tester(const TestingWork& work);

/// The share of the words and signs that two texts have in common at their starts and ends.
double closeness_of(std::string_view output, std::string_view answer);

}  // namespace judge
