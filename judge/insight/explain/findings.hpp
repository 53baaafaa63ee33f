#pragma once

#include "insight/explain/rule_book.hpp"
#include "insight/repair/failing_program.hpp"

namespace judge {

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
