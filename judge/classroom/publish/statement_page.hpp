#pragma once

#include <functional>
#include <string>

#include "engine/prepare.hpp"

namespace judge {

/// Markdown, with the TeX of each formula in a span of its own. HTML in it stays text. `picture` gives the
/// data URL for a file's name, or nothing.
std::string markdown_html(const std::string& markdown,
                          const std::function<std::string(const std::string&)>& picture);

/// The problem's statement with its samples, as one page that works offline. Empty if it has no statement in
/// Markdown or LaTeX. LaTeX needs pandoc.
std::optional<std::string> statement_page(const PreparedProblem& prepared, Scratch& scratch);

}  // namespace judge
