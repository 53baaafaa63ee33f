#pragma once

#include "model/verification.hpp"
#include "report/style.hpp"

namespace judge {

enum class Detail : std::uint8_t { VerdictOnly, Summary, EveryTest };

std::string render_result(const SubmissionResult& result, const Style& style, Detail detail);

std::string render_verification(const Verification& verification, const Style& style, Detail detail);

/// The two excerpts, with a mark under the place where they part.
std::string render_difference(const Difference& difference, const Style& style);

/// A message's first line, then any others as a quoted block.
std::string render_message(const std::string& message);

/// "40" or "66.67".
std::string format_score(double score);

}  // namespace judge
