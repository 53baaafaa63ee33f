#pragma once

#include "model/result.hpp"
#include "programs/languages/source.hpp"

namespace judge {

/// A right program has one wording that fits all its tests: fixed text, with blanks for the input's values
/// and for the answer. This fails the tests whose wording is wrong or rejected, and lists in `open_wordings`
/// the lines that only the teacher can settle. It takes each test's `wording` away.
void settle_wording(SubmissionResult& result, const WordingRulings& rulings, std::string_view fixed_text);

/// The strings in a student's files, which is the text that a program has whatever its input.
std::string fixed_text_of(const Source& source);

/// A wording as the teacher may have typed it, in the form that settle_wording() looks up.
std::string plain_wording(std::string_view text);

}  // namespace judge
