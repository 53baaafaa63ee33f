#pragma once

#include "model/class_results.hpp"

namespace judge {

/// Results as students may see them. Only the filter behind these functions can make one, and every format
/// for students takes nothing else. The filter copies what is allowed, so a field that is added later stays
/// hidden until it is listed there.
///
/// Of a secret test only the verdict and the folder pass. Its name may spell out its input, and a program
/// can put the input into its output, exit code, time or memory.
class StudentView {
public:
    /// Every student's results, each at the level that `results` has.
    static StudentView of(const ClassResults& results);
    /// The same, as a class of one.
    static StudentView of(const ClassResults& results, const Student& student);
    /// The whole class, with what its teacher must be told about names and files, for a log in CI.
    static StudentView for_log(const ClassResults& results);

    [[nodiscard]] const ClassResults& results() const { return results_; }

private:
    explicit StudentView(const ClassResults& results);

    ClassResults results_;
};

}  // namespace judge
