#pragma once

#include "engine/test_run.hpp"
#include "programs/store/store.hpp"

namespace judge {

/// Runs a program on a test again, and lets the problem's output visualizer draw what it printed. The
/// pictures are kept in `ledger`, which must be the program's own. Whatever fails only costs the pictures.
std::vector<Picture> draw_output(Runner& runner, const Program& visualizer, const Program& program,
                                 const TestData& test, const Rules& rules, Ledger& ledger);

}  // namespace judge
