#pragma once

#include "model/class_results.hpp"

namespace judge {

/// The one filter between results and students. Every format that a student can read is made from its
/// output. It copies what is allowed, so a field that is added later stays hidden until it is listed here.
///
/// Of a secret test only the verdict and the folder pass. Its name may spell out its input, and a program
/// can put the input into its output, exit code, time or memory.
Student for_student(const Student& student, Feedback level);

/// The same for each student of a class, without the teacher's notes.
ClassResults for_students(const ClassResults& results, Feedback level);

}  // namespace judge
