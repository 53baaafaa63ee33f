#pragma once

#include "classroom/grading/adjustments.hpp"

namespace judge {

/// Holds the entry if one of the doubts bears on what it earned. Its points have been awarded.
void hold_if_in_doubt(Entry& entry, const std::vector<Doubt>& doubts);

/// Sets the final scores and the totals from the raw scores.
void settle_scores(Student& student, const std::vector<Adjustment>& adjustments);

/// Puts these adjustments in place of those that saved results have. A student for whom that takes grading is
/// held.
void settle_again(ClassResults& results, const std::vector<Adjustment>& adjustments);

/// The part of a student's adjustments that only grading can apply, as text.
std::string choices_in(const std::vector<Adjustment>& adjustments);

constexpr const char* missing_mark = "the manual mark is missing";

}  // namespace judge
