#pragma once

#include "classroom/grading/adjustments.hpp"
#include "model/class_results.hpp"

namespace judge {

struct Grade {
    TotalGrade total;
    /// One for each entry.
    std::vector<ProblemGrade> problems;
};

/// A pure function of the student's facts and rules, and of their own rows of the adjustments. It looks at no
/// earlier grade.
Grade grade_of(const Student& student, const std::vector<Adjustment>& adjustments);

/// Gives the student grade_of().
void set_grade(Student& student, const std::vector<Adjustment>& adjustments);

/// Puts these adjustments in place of those that saved results have. A student for whom that takes grading is
/// held.
void settle_again(ClassResults& results, const std::vector<Adjustment>& adjustments);

/// The part of a student's adjustments that only grading can apply, as text.
std::string choices_in(const std::vector<Adjustment>& adjustments);

}  // namespace judge
