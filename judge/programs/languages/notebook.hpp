#pragma once

#include <string>
#include <vector>

#include "base/errors.hpp"
#include "model/result.hpp"

namespace judge {

bool is_notebook(const fs::path& file);

/// The code cells of a Jupyter notebook as one Python source, without magics. Each cell starts with a comment
/// that has its number among the code cells, and keeps its lines. Throws InputError, naming `file`.
std::string code_of_notebook(const std::string& json, const fs::path& file);

/// Gives each hint about a line of a notebook its cell.
void name_cells(SubmissionResult& result);

}  // namespace judge
