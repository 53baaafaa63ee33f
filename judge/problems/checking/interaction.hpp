#pragma once

#include "problems/checking/checker.hpp"

namespace judge {

struct Interaction {
    /// The submission's run. Its output is what a testlib interactor wrote for the checker.
    RunOutcome outcome;
    Judgement judgement;
    /// Whether the interactor rejected without knowing of the submission's ending, which then does not count.
    bool rejected_first = false;
    /// Whether the wall deadline may have passed because of the interactor's work and ours.
    bool was_held_up = false;
    std::string transcript;
    /// Those of the files that the test asks for which the program left.
    std::vector<NamedContent> written;
};

/// Runs a submission and the problem's interactor side by side, each confined by itself.
Interaction interact(Runner& runner, const Program& program, const Invocation& invocation,
                     const TestData& test, const Checker& checker);

}  // namespace judge
