#pragma once

#include "programs/languages/edits.hpp"

namespace judge {

const Syntax& python_syntax();

/// An import gives every file that it could mean.
Outline outline_python(std::string_view text);

void read_python_statements(Structure& structure);
/// The white space before the first token of the line that holds this one.
std::string_view indentation_of(const Structure& structure, std::size_t token);

void add_python_expression_edits(const Structure& code, CandidateList& list);
/// Statements that are left out, added, or indented otherwise.
void add_python_statement_edits(const Structure& code, CandidateList& list);

/// The variables that can be used at a token.
std::vector<std::string> python_names_at(const Structure& code, std::size_t token);
/// Short expressions that could stand at a token.
std::vector<std::string> python_values_at(const Structure& code, std::size_t token);

}  // namespace judge
