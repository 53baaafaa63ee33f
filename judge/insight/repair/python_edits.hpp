#pragma once

#include "insight/repair/edits.hpp"

namespace judge {

/// Adds small changes to the expressions of a Python program.
void add_python_expression_edits(const Structure& code, CandidateList& list);

/// Adds statements that are left out, added, or indented otherwise.
void add_python_statement_edits(const Structure& code, CandidateList& list);

/// The variables that can be used at a token.
std::vector<std::string> python_names_at(const Structure& code, std::size_t token);

/// Short expressions that could stand at a token.
std::vector<std::string> python_values_at(const Structure& code, std::size_t token);

}  // namespace judge
