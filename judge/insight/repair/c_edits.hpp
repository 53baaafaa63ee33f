#pragma once

#include "insight/repair/edits.hpp"

namespace judge {

/// Adds small changes to the expressions of a C, C++ or Java program.
void add_c_expression_edits(const Structure& code, CandidateList& list);

/// Adds changes to its declarations, and statements that are left out, added or moved.
void add_c_statement_edits(const Structure& code, CandidateList& list);

/// Whether a variable, or each of its elements, is a number.
bool holds_numbers(const Variable& variable);

}  // namespace judge
