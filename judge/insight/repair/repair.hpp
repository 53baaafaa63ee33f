#pragma once

#include "insight/repair/failing_program.hpp"
#include "insight/stress/oracle.hpp"
#include "programs/languages/edits.hpp"

namespace judge {

/// One of the one or two places where a repair changes the main file.
struct RepairStep {
    Mistake mistake = Mistake::Value;
    /// In the source as it was handed in.
    int line = 0;
    /// Such as "change `i < n` to `i <= n`".
    std::string fix;
};

struct Repair {
    std::vector<RepairStep> steps;
    /// A test whose answer the fixes quote, or empty. It is a secret one if any that they quote is.
    std::string quoted_test;
};

/// Searches for a small edit that makes every test pass, and the oracle's inputs too if there is one.
/// Whatever it returns has been built and judged as a submission is.
std::optional<Repair> find_repair(Engine& engine, Runner& runner, const FailingProgram& failing,
                                  Oracle* oracle, Duration budget);

/// What an edit does to its lines, in words.
std::string describe_edit(const Edit& edit, const std::string& text);

}  // namespace judge
