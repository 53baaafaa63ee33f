#pragma once

#include "engine/prepare.hpp"

namespace judge {

/// The problem's statement with its samples, as one page that works offline. Empty if it has no statement in
/// Markdown or LaTeX. LaTeX needs pandoc.
std::optional<std::string> statement_page(const PreparedProblem& prepared, Scratch& scratch);

}  // namespace judge
