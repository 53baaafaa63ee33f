#pragma once

#include "authoring/bundle.hpp"
#include "problems/problem.hpp"

namespace judge {

struct StatementOptions {
    fs::path folder;
    /// Whether pandoc converts those in Markdown.
    bool needs_latex = false;
    /// Whether to take only the statements and the files that they mention. The legacy format keeps
    /// editorials in the same folder.
    bool is_for_class = false;
};

/// The values of the constants, by each spelling that a statement may use.
std::map<std::string, std::string> statement_constants(const Problem& problem);

/// problem.tex, problem.sv.md or problem.pt-BR.pdf, but not problem.answers.tex.
bool is_statement(const fs::path& file);

/// The problem's statement, in English if there are several, with its constants filled in. Empty if it has
/// none but a PDF.
std::string text_of_statement(const Problem& problem);

void add_statements(Bundle& bundle, const Problem& problem, const StatementOptions& options);

}  // namespace judge
