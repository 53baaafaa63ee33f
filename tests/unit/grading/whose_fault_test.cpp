#include <fmt/format.h>

#include "fakes/fake_course.hpp"
#include "report/class_summary.hpp"

namespace judge {
namespace {

class WhoseFault : public testing::Test, public FakeCourse {
protected:
    void hand_in(int students, const std::string& source) const {
        for (int number = 1; number <= students; ++number)
            write({{fmt::format("class/s{}/add.c", number), source}});
    }
    void add_reference(const std::string& source) const {
        write({{"add/judge.yaml", "reference: right.c"}, {"add/right.c", source}});
    }
};

TEST_F(WhoseFault, ATestThatTheReferenceFailsIsGradedForNobody) {
    hand_in(1, solution("add"));
    add_reference(solution("add", 3));
    const ClassResults results = grade();
    EXPECT_EQ(totals_of(results), "s1=none");
    EXPECT_THAT(results.students[0].entries[0].result.tests.at(4).message,
                testing::AllOf(HasSubstr("secret/4.in"), HasSubstr("right.c gets WA")));
    add_reference("BROKEN" + solution("add"));
    EXPECT_EQ(totals_of(grade()), "s1=none");
}

TEST_F(WhoseFault, AFailureOfFiveIsHeldUntilTheTestIsConfirmedOrProven) {
    hand_in(4, solution("add", 3));
    EXPECT_EQ(totals_of(grade()), "s1=75 s2=75 s3=75 s4=75");
    hand_in(5, solution("add", 3));
    const ClassResults held = grade();
    EXPECT_EQ(totals_of(held), "s1=held s2=held s3=held s4=held s5=held");
    EXPECT_THAT(attention_list(held), testing::Contains(HasSubstr("confirmed: [secret/4]")));
    const std::string graded = "s1=75 s2=75 s3=75 s4=75 s5=75";
    write({{"lab.yaml", "{problems: [add], confirmed: [secret/4]}"}});
    EXPECT_EQ(totals_of(grade()), graded);
    write({{"lab.yaml", "problems: [add]"}});
    add_reference(solution("add"));
    EXPECT_EQ(totals_of(grade()), graded);
}

TEST_F(WhoseFault, OneProgramThatPassesProvesATest) {
    hand_in(5, solution("add", 3));
    hand_in(1, solution("add"));
    EXPECT_EQ(totals_of(grade()), "s1=100 s2=75 s3=75 s4=75 s5=75");
}

TEST_F(WhoseFault, AClassThatCannotBuildIsHeld) {
    hand_in(5, "BROKEN" + solution("add"));
    EXPECT_EQ(totals_of(grade()), "s1=held s2=held s3=held s4=held s5=held");
}

TEST_F(WhoseFault, ARefusedProcessHoldsTheGradeUnlessTheProblemAllowsIt) {
    hand_in(1, "// FORKS\n" + solution("add"));
    const ClassResults results = grade();
    EXPECT_EQ(totals_of(results), "s1=held");
    EXPECT_THAT(attention_list(results), ElementsAre(HasSubstr("processes: true")));
    write({{"lab.yaml", "{problems: [add], processes: true}"}});
    EXPECT_EQ(totals_of(grade()), "s1=100");
}

TEST_F(WhoseFault, UntouchedStarterCodeIsNoCopy) {
    hand_in(2, solution("add", 1));
    EXPECT_THAT(grade().students[0].entries[0].identical_to, ElementsAre("s2"));
    write({{"add/attachments/add.c", solution("add", 1)}});
    EXPECT_THAT(grade().students[0].entries[0].identical_to, IsEmpty());
}

TEST(LateDays, AreCalendarDaysInTheDeadlinesZone) {
    const auto days = [](const char* time, const char* deadline) {
        return days_late(*parse_timestamp(time), *parse_deadline(deadline), {});
    };
    EXPECT_EQ(days("2026-11-02 04:30 UTC", "2026-10-31 23:59 America/New_York"), 1);
    EXPECT_EQ(days("2026-03-09 04:30 UTC", "2026-03-07 23:59 America/New_York"), 2);
    EXPECT_EQ(days("2026-11-02 04:30 UTC", "2026-10-31 23:59 -04:00"), 2);
    const Timestamp extension =
        parse_deadline("2026-11-05")->in_zone_of(*parse_deadline("2026-10-31 America/New_York"));
    EXPECT_EQ(extension.text(), "2026-11-05 23:59:59 -05:00");
}

TEST_F(WhoseFault, MoodlesOwnDatesCountAndItsDraftsAreReported) {
    for (const char* who : {"Ann_1", "Bob_2", "Cy_3"})
        write({{fmt::format("class/{}_assignsubmission_file/add.c", who), solution("add")}});
    write(
        {{"lab.yaml", "{problems: [add], deadline: 2026-10-02, late_penalty: 10%}"},
         {"roster.csv", R"(Identifier,Full name,Status,Due date,Grade,Maximum Grade,Last modified (submission)
Participant 1,Ann,Submitted,"Friday, 9 October 2026, 11:59 PM",,100,"Monday, 5 October 2026, 3:00 PM"
Participant 2,Bob,"Submitted - Extension granted until: Monday, 5 October 2026, 4:00 PM",,,100,"Monday, 5 October 2026, 3:00 PM"
Participant 3,Cy,Draft (not submitted),"Friday, 2 October 2026, 11:59 PM",,100,"Monday, 5 October 2026, 3:00 PM"
)"}});
    const ClassResults results = grade();
    EXPECT_EQ(totals_of(results), "1=100 2=100 3=90");
    EXPECT_THAT(results.notes, testing::Contains(HasSubstr("Cy (3) has left their work as a draft")));
}

}  // namespace
}  // namespace judge
