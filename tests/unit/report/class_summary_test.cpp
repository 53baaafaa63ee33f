#include "report/class_summary.hpp"

#include "classroom/publish/reports.hpp"
#include "report/html.hpp"
#include "support/basics.hpp"

namespace judge {
namespace {

Student student_with(const std::string& id, const Outcome& outcome, SubmissionResult result = {}) {
    result.problem = "add";
    result.score = points_of(outcome);
    const std::vector<ProblemGrade> grades{{outcome, outcome}};
    const bool is_absent = is<NotHandedIn>(outcome);
    return {.person = {id},
            .origin = is_absent ? "" : id,
            .entries = {{.result = result, .grade = grades[0]}},
            .grade = {.outcome = outcome_of_total(points_of(outcome), is_absent, {}, grades),
                      .raw_total = points_of(outcome)}};
}

ClassResults class_of(const std::vector<Student>& students) {
    return {
        .title = "Lab", .problems = {{.id = "add", .points = 100}}, .students = students, .fingerprint = "f"};
}

std::string csv_of(const ClassResults& results) {
    std::string text;
    write_grades_csv(results, [&](std::string_view part) { text += part; });
    return text;
}

const std::vector<Student> one_of_each{
    student_with("ann", Graded{100}, {.verdict = Verdict::AC}),
    student_with("bob", Graded{50}, {.verdict = Verdict::WA}),
    student_with("cy", Held{{{.reason = "two files", .remedy = "pick one"}}}),
    student_with("di", JudgeFault(), {.message = "the checker crashed"}),
    student_with("eve", NotHandedIn{0}),
    student_with("fay", TimeRanOut{30}, {.message = "time ran out"})};

TEST(ClassSummary, CountsEachStateAndAveragesOnlyGrades) {
    EXPECT_EQ(class_headline(class_of(one_of_each)),
              "6 students: 2 graded, 1 needs attention, 2 not graded, 1 absent. Mean 75, median 75, of 100.");
}

TEST(ClassSummary, SaysWhyEachGradeIsMissing) {
    EXPECT_THAT(attention_list(class_of(one_of_each)),
                ElementsAre("cy: two files (pick one)", "di: the checker crashed", "fay: time ran out"));
}

TEST(GradesCsv, HasNoNumberWhereThereIsNoGrade) {
    const auto lines = split_lines(csv_of(class_of(one_of_each)));
    EXPECT_THAT(lines.at(2), testing::StartsWith("bob,,,50,50,50,100,graded,"));
    EXPECT_THAT(lines.at(3), testing::StartsWith("cy,,,,,,100,needs attention,"));
    EXPECT_THAT(lines.at(6), testing::StartsWith("fay,,,,,,100,not graded,"));
}

TEST(Reports, KeepAStudentsTextAsText) {
    const ClassResults results = class_of(
        {student_with("=<b>\x1B[2J", Graded{0}, {.verdict = Verdict::CE, .message = "<script>\x1B[2J"})});
    EXPECT_THAT(csv_of(results), HasSubstr("\n'=<b>"));
    EXPECT_THAT(one_student_html(results),
                testing::AllOf(HasSubstr("&lt;script&gt;"), Not(HasSubstr("<b>"))));
    EXPECT_THAT(render_class(results, {}, Detail::EveryTest) + render_student(results, {}, Detail::EveryTest),
                Not(HasSubstr("\x1B")));
}

TEST(Terminal, TellsACheckThatFailedFromOneThatDidNotRun) {
    using enum CheckResult::State;
    const std::string text =
        render_result({.checks = {{"no_warnings", 1, Failed}, {"no_leaks", 2, NotRun}}}, {}, Detail::Summary);
    EXPECT_THAT(text, testing::AllOf(HasSubstr("no_warnings  0/1\n"), HasSubstr("no_leaks  0/2  not run\n")));
}

}  // namespace

}  // namespace judge
