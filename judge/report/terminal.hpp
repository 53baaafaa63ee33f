#pragma once

#include "model/class_results.hpp"
#include "model/findings.hpp"
#include "model/scoring.hpp"
#include "report/style.hpp"

namespace judge {

enum class Detail : std::uint8_t { VerdictOnly, Summary, EveryTest };

std::string render_result(const SubmissionResult& result, const Style& style, Detail detail);

/// The result, and its counterexample.
std::string render_entry(const Entry& entry, const Style& style, Detail detail);
/// The one entry of each student, as the results of `judge run` have them.
std::string render_entries(const ClassResults& results, const Style& style, Detail detail);

/// Every entry of a class of one, then the total.
std::string render_student(const ClassResults& results, const Style& style, Detail detail);
/// A failed test with its evidence.
std::string render_failure(const TestResult& test, const Style& style);
std::string render_verification(const Verification& verification, const Style& style, Detail detail);

/// The verdict in words, as far as the reader may know it.
std::string outcome_of(const SubmissionResult& result);

constexpr const char* public_only_notice = "This score covers the public tests only.";

/// The two excerpts, with a mark under the place where they part.
std::string render_difference(const Difference& difference, const Style& style);

/// A message's first line, then any others as a quoted block.
std::string render_message(const std::string& message);

/// Such as "40/100" or "needs attention".
std::string total_or_status(const Student& student, const ClassResults& results);

/// "40/100", or "40" if there is no maximum.
std::string score_fraction(double score, std::optional<double> max_score);

/// Each hint, with its line of the source below it.
std::string render_hints(const std::vector<Hint>& hints, const std::vector<SourceText>& sources,
                         const Style& style);

}  // namespace judge
