#pragma once

#include "classroom/grading/enrolment.hpp"
#include "engine/engine.hpp"
#include "support/basics.hpp"

namespace judge {

/// A folder with the problems `add` and `negate`, and an engine on the fake runner. Each problem has a sample
/// and four secret tests, so a source with SOLVES(add 3) earns 75.
class FakeCourse {
public:
    FakeCourse();

    [[nodiscard]] fs::path path(const std::string& name) const { return root_.path() / "course" / name; }
    void write(const Files& files) const { write_files(path(""), files); }

    /// Grades `class` by `lab.yaml`, with `roster.csv` and `adjustments.csv` if they are there.
    ClassResults grade(EnrolmentOptions options = {});
    [[nodiscard]] Assignment assignment() const;
    Engine& engine() { return engine_; }

private:
    [[nodiscard]] EngineOptions engine_options() const;

    Scratch root_;
    Engine engine_;
};

/// A C program of one file that passes this many secret tests.
std::string solution(const std::string& problem, int tests = 4);

/// "ID=TOTAL" for each student, with spaces between. A total is "held" or "none" if there is no grade.
std::string totals_of(const ClassResults& results);

}  // namespace judge
