#pragma once

#include "insight/explain/rule_book.hpp"

namespace judge {

/// The first error in plain words, at the author's own line even if it arose in a library's header.
Clues clues_from_compile_error(const RuleBook& book, const Source& source, const std::string& message);

}  // namespace judge
