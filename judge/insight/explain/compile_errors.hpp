#pragma once

#include "insight/explain/rule_book.hpp"
#include "model/result.hpp"
#include "problems/source_loader.hpp"
#include "programs/languages/harness.hpp"

namespace judge {

/// Hints for the functions and classes that the teacher's code asks for, and the student's lacks.

/// From what the compiler said.
std::vector<Hint> explain_missing_names(const Source& source, const std::string& compiler_message);
/// From the messages of the tests of an interpreted program.
std::vector<Hint> explain_missing_names(const Source& source, const Harness& harness,
                                        const std::vector<std::string>& messages);

/// The first error in plain words, at the author's own line even if it arose in a library's header.
/// `message` is what the student may read. Of `whole_message`, only the names that the tests ask for are
/// used.
PossibleCauses causes_from_compile_error(const RuleBook& book, const Source& source,
                                         const std::string& whole_message, const std::string& message);

}  // namespace judge
