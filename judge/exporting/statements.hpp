#pragma once

#include "exporting/bundle.hpp"
#include "problem/problem.hpp"

namespace judge {

/// Copies the statements and their pictures. For the legacy format, pandoc turns Markdown into LaTeX.
void add_statements(Bundle& bundle, const Problem& problem, bool is_legacy);

}  // namespace judge
