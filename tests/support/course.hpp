#pragma once

#include "support/workspace.hpp"

namespace judge {

/// An assignment `lab.yaml` of two problems. `add` is worth 40 for its small tests and 60 for its large
/// one, and `negate` is worth 50. Every secret input and answer holds the digits 7171.
class Course : public Workspace {
protected:
    static constexpr const char* right_add =
        "#include <stdio.h>\nint main() { long a, b; scanf(\"%ld %ld\", &a, &b); printf(\"%ld\\n\", a + b); "
        "}\n";
    /// Overflows on the large test, so it earns 40.
    static constexpr const char* narrow_add =
        "#include <stdio.h>\nint main() { long a, b; scanf(\"%ld %ld\", &a, &b); printf(\"%d\\n\", (int)(a + "
        "b)); }\n";
    static constexpr const char* right_negate =
        "#include <stdio.h>\nint main() { long a; scanf(\"%ld\", &a); printf(\"%ld\\n\", -a); }\n";

    void SetUp() override;
    void add_test(const std::string& name, const std::string& input, const std::string& answer) const;
    /// Appends to lab.yaml, whose last lines are those of `negate`.
    void assign(const std::string& yaml) const { write("lab.yaml", read("lab.yaml") + yaml + "\n"); }
    /// ann earns 150 and bob 40, in the folder `class`.
    void enrol_two() const;

    /// Grades into `out`.
    CommandResult grade(const std::string& arguments = "class") const;
    /// "ID=TOTAL" for each student, with spaces between.
    [[nodiscard]] std::string totals(const std::string& folder = "out") const;
    [[nodiscard]] std::string saved(const std::string& pointer) const {
        return json_at(read("out/results.json"), pointer);
    }
};

}  // namespace judge
