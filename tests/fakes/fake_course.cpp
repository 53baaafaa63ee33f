#include "fakes/fake_course.hpp"

#include <fmt/format.h>

#include "classroom/grading/combining.hpp"
#include "classroom/grading/grading.hpp"
#include "fakes/fake_runner.hpp"
#include "model/scoring.hpp"

namespace judge {

FakeCourse::FakeCourse() : engine_(engine_options()) {
    for (const std::string problem : {"add", "negate"}) {
        write({{problem + "/problem.yaml", "problem_format_version: 2025-09\nlimits: {time_limit: 1}\n"}});
        for (int test = 0; test <= 4; ++test) {
            const std::string name =
                fmt::format("{}/data/{}/{}", problem, test == 0 ? "sample" : "secret", test);
            write({{name + ".in", fmt::format("{} {}\n", problem, test)}, {name + ".ans", "ok\n"}});
        }
    }
    write({{"lab.yaml", "problems: [add]\n"}});
}

EngineOptions FakeCourse::engine_options() const {
    write_file(root_.path() / "languages.yaml", FakeRunner::languages());
    return {.installation = {JUDGE_BUILD_DIR},
            .cache = root_.path() / "cache",
            .user_languages = root_.path() / "languages.yaml",
            .allow_unconfined = true,
            .jobs = 1,
            .make_runner = [](Scratch& scratch) { return std::make_unique<FakeRunner>(scratch); }};
}

Assignment FakeCourse::assignment() const {
    return load_assignment(path("lab.yaml"), path("shipped"), engine_.languages());
}

ClassResults FakeCourse::grade(EnrolmentOptions options) {
    const Assignment lab = assignment();
    options.download = path("class");
    if (!options.roster && fs::exists(path("roster.csv")))
        options.roster = Roster::load(path("roster.csv"), options.encoding);
    if (fs::exists(path("adjustments.csv")))
        options.adjustments =
            read_adjustments({path("adjustments.csv")}, graded_problems(lab), options.encoding);
    Unpacker unpacker(engine_.scratch());
    const Enrolment enrolment = enrol(lab, engine_.languages(), unpacker, options);
    return Grader(engine_, lab, enrolment).grade({});
}

std::string solution(const std::string& problem, int tests) {
    return fmt::format("int main() {{}} // SOLVES({} {})\n", problem, tests);
}

std::string totals_of(const ClassResults& results) {
    std::vector<std::string> parts;
    for (const auto& student : results.students) {
        const std::string without_grade = status_of(student) == Status::NeedsAttention ? "held" : "none";
        parts.push_back(student.person.id + "=" +
                        (student.total() ? format_score(*student.total()) : without_grade));
    }
    return join(parts, " ");
}

}  // namespace judge
