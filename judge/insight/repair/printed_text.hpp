#pragma once

#include "programs/languages/edits.hpp"

namespace judge {

/// A string in the source that printed the first wrong part of an output.
struct PrintedText {
    std::size_t token = 0;
    /// The string, with its quotes, as it would have to be.
    std::string corrected;
    /// How many of its own characters were found in the output.
    std::size_t matched = 0;
};

/// The best match comes first. Only the first 2,000 bytes from the line with the first difference are
/// compared.
std::vector<PrintedText> strings_that_printed(const Structure& code, std::string_view output,
                                              std::string_view answer);

/// The statements that print to standard output.
std::vector<const Statement*> printing_statements(const Structure& code);

/// Adds the corrected strings, and exchanges of one printed string for another.
void add_text_edits(const Structure& code, const std::vector<PrintedText>& printed, const std::string& test,
                    CandidateList& list);

}  // namespace judge
