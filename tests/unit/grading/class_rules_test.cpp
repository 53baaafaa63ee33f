#include <sstream>

#include "classroom/grading/saved_results.hpp"
#include "fakes/fake_course.hpp"
#include "report/class_summary.hpp"

namespace judge {
namespace {

class ClassRules : public testing::Test, public FakeCourse {
protected:
    std::string totals(const Files& files, const EnrolmentOptions& options = {}) {
        write(files);
        results = grade(options);
        return totals_of(results);
    }
    [[nodiscard]] std::string attention() const { return join(attention_list(results), "\n"); }

    const std::string full = solution("add");
    const std::string half = solution("add", 2);
    ClassResults results;
};

TEST_F(ClassRules, AnIdInTwoColumnsIsHeldUntilAColumnIsNamed) {
    EXPECT_EQ(totals({{"class/102/add.c", full},
                      {"class/555/add.c", half},
                      {"roster.csv", "id,student id,name\n1,102,Ann\n102,555,Bob\n"}}),
              "1=none 102=held 102 (absent)=none 555=held");
    EXPECT_THAT(attention(), HasSubstr("Ann (1) on line 2 and Bob (102) on line 3 of roster.csv"));
    Roster roster = Roster::load(path("roster.csv"), {});
    roster.match_by("Student ID");
    EXPECT_EQ(totals({}, {.roster = roster}), "102=100 555=50");
    EXPECT_EQ(results.students[0].person.name, "Ann");
}

TEST_F(ClassRules, NoAbsenteeGetsZeroWhileAnIdHasTwoNames) {
    EXPECT_EQ(totals({{"lab.yaml", "{problems: [add], absent: zero}"},
                      {"class/Ann Ash_101_assignsubmission_file/add.c", full},
                      {"class/Bob Ray_101_assignsubmission_file/add.c", full},
                      {"roster.csv", "id,name\n101,Ann Ash\n102,Bob Ray\n"}}),
              "101=held 102=held");
}

TEST_F(ClassRules, OneLanguageUnderTwoSpellingsIsRefused) {
    EXPECT_THROW(
        totals({{"lab.yaml", "{problems: [add], flags: {c: -O1, C: -O2}}"}, {"class/ann/add.c", full}}),
        InputError);
}

TEST_F(ClassRules, NoAbsenteeGetsZeroWhileAHandInMatchesNobody) {
    EXPECT_EQ(totals({{"lab.yaml", "{problems: [add], absent: zero}"},
                      {"class/anm/add.c", full},
                      {"roster.csv", "id\nann\ncy\n"}}),
              "anm=100 ann=held cy=held");
    EXPECT_TRUE(needs_attention(results));
    EXPECT_EQ(totals({{"roster.csv", "id,folder\nann,anm\ncy,\n"}}), "anm=100 cy=0");
    EXPECT_FALSE(needs_attention(results));
}

TEST_F(ClassRules, TeammatesShareAGradeAndAreNoCopies) {
    EXPECT_EQ(totals({{"class/red/add.c", full},
                      {"class/cy/add.c", full},
                      {"roster.csv", "id,team\nann,Red\nbob,Red\ncy,Blue\ndi,Blue\n"},
                      {"adjustments.csv", "student,deduction\nblue,10\nbob,1\n"}}),
              "ann=100 bob=99 cy=90 di=90");
    EXPECT_THAT(results.students[0].entries[0].identical_to, ElementsAre("cy", "di"));
}

TEST_F(ClassRules, ATeamThatHandsInTwiceIsHeldIfSomeoneDependsOnIt) {
    EXPECT_EQ(totals({{"class/ann/add.c", full},
                      {"class/bob/add.c", half},
                      {"roster.csv", "id,team\nann,Red\nbob,Red\n"}}),
              "ann=100 bob=50");
    EXPECT_THAT(totals({{"roster.csv", "id,team\nann,Red\nbob,Red\ncy,Red\n"}}),
                testing::StartsWith("ann=held"));
}

TEST_F(ClassRules, APlaceholderIsNoTeam) {
    EXPECT_EQ(totals({{"class/ann/add.c", full}, {"roster.csv", "id,team\nann,N/A\nbob,N/A\n"}}),
              "ann=100 bob=none");
}

TEST_F(ClassRules, FilesThatMayBeOneStudentsAreHeld) {
    EXPECT_EQ(
        totals({{"lab.yaml", "problems: [{problem: add, files: '*q1.c'}, {problem: negate, files: '*q2.c'}]"},
                {"class/ann_q1.c", full},
                {"class/ann_q2.c", solution("negate")}}),
        "ann_q1=held ann_q2=held");
}

TEST_F(ClassRules, ALaterAttemptThatCannotBeReadHoldsAllButFullMarks) {
    EXPECT_EQ(totals({{"class/L_ann_attempt_2026-10-01-09-00-00_add.c", half},
                      {"class/L_ann_attempt_2026-10-02-09-00-00_add.docx", "?"}}),
              "ann=held");
}

TEST_F(ClassRules, AnExtensionInMoodleHoldsThePenalty) {
    EXPECT_EQ(
        totals({{"lab.yaml", "{problems: [add], deadline: 2026-10-02, late_penalty: 10%}"},
                {"class/Ann_7_assignsubmission_file/add.c", full},
                {"roster.csv",
                 "Identifier,Full name,Status,Grade,Maximum Grade,Last modified (submission)\nParticipant "
                 "7,Ann,Extension granted until: Monday,,10,2026-10-04 09:00\n"}}),
        "7=held");
}

TEST_F(ClassRules, AnAdjustmentMayUseAnyIdOfTheRoster) {
    EXPECT_EQ(totals({{"class/7/add.c", full},
                      {"roster.csv", "id,login\n7,aash\n"},
                      {"adjustments.csv", "student,deduction\naash,5\n"}}),
              "7=95");
}

TEST_F(ClassRules, LatenessCountsDaysThatHaveBegunAfterAnyExtension) {
    const auto at = [&](const std::string& name, const std::string& time) {
        return std::pair{"class/L_" + name + "_attempt_2026-10-" + time + "-00_add.c", full};
    };
    EXPECT_EQ(totals({{"lab.yaml",
                       "{problems: [add], deadline: 2026-10-02 23:59, late_penalty: {per_day: 10%, grace: "
                       "10m, most: 30%}}"},
                      at("ann", "03-00-05"),
                      at("bob", "03-00-15"),
                      at("cy", "04-00-15"),
                      at("di", "20-00-00"),
                      at("eve", "06-12-00"),
                      {"adjustments.csv", "student,deadline\neve,2026-10-05\n"}}),
              "ann=100 bob=90 cy=80 di=70 eve=90");
}

TEST_F(ClassRules, CanvassMarkAloneCannotSayHowManyDays) {
    EXPECT_EQ(totals({{"lab.yaml", "{problems: [add], late_penalty: {per_day: 10%}}"},
                      {"class/ann_LATE_4410_9001_add.c", full},
                      {"class/bob_LATE_4411_9002_add.c", full},
                      {"adjustments.csv", "student,late\n4411,2\n"}}),
              "4410=held 4411=80");
}

TEST_F(ClassRules, AMissingManualMarkHoldsTheTotal) {
    EXPECT_EQ(totals({{"lab.yaml", "{problems: [add], manual: {style: 5}}"},
                      {"class/ann/add.c", full},
                      {"class/bob/add.c", half},
                      {"adjustments.csv", "student,problem,score,bonus\nann,Style,4,\nann,,,2\n"}}),
              "ann=106 bob=held");
    EXPECT_THAT(attention(), HasSubstr("style: 1 of 2 marked"));
    EXPECT_EQ(results.max_total(), 105);
}

TEST_F(ClassRules, AForbiddenNameHoldsTheGrade) {
    EXPECT_EQ(totals({{"lab.yaml", "{problems: [add], forbid: [qsort]}"},
                      {"class/ann/add.c", full + "// no qsort here\n"},
                      {"class/bob/add.c", "int f() { FROM_LIBRARY(qsort); }\n" + full}}),
              "ann=100 bob=held");
    EXPECT_THAT(attention(), HasSubstr("line 1 of add.c uses qsort"));
}

TEST_F(ClassRules, OnlyTheFirstFailureIsRevealed) {
    totals({{"lab.yaml", "{problems: [add], reveal: first-failure}"}, {"class/ann/add.c", half}});
    std::string opened;
    for (const auto& test : results.students[0].entries[0].result.tests)
        opened += test.disclosure ? "+" : "-";
    EXPECT_EQ(opened, "---+-");
}

TEST_F(ClassRules, LabGroupsAreNoTeams) {
    EXPECT_EQ(totals({{"class/ann/add.c", full}, {"roster.csv", "id,group\nann,Monday\nbob,Monday\n"}}),
              "ann=100 bob=none");
}

TEST_F(ClassRules, CanvasGroupsComeFromItsExportOfThem) {
    EXPECT_EQ(totals({{"class/teamred_4410_90001_add.c", full},
                      {"roster.csv",
                       "name,canvas_user_id,user_id,login_id,sections,group_name\n\"Ash, "
                       "Ann\",4410,s1,ann,A,Team Red\n\"Ray, Bob\",4411,4410,bob,A,Team Red\n"}}),
              "4410=100 4411=100");
}

TEST_F(ClassRules, AnUnknownTimeIsReportedAndHeldIfItCouldCost) {
    EXPECT_EQ(totals({{"lab.yaml", "{problems: [add], deadline: 2026-10-02}"},
                      {"class/ann/add.c", full},
                      {"class/bob/add.c", full}}),
              "ann=100 bob=100");
    EXPECT_THAT(results.notes, Contains(HasSubstr("no time that can be read for ann, bob")));
    EXPECT_EQ(totals({{"lab.yaml", "{problems: [add], deadline: 2026-10-02, late_penalty: 10%}"},
                      {"adjustments.csv", "student,late\nbob,yes\n"}}),
              "ann=held bob=90");
}

TEST_F(ClassRules, NumberedFoldersAreAttemptsAndBareNumbersAGuess) {
    EXPECT_EQ(totals({{"class/ann/attempt2/add.c", full},
                      {"class/ann/attempt10/add.c", half},
                      {"class/bob/1/add.c", full},
                      {"class/bob/2/add.c", half},
                      {"class/cy/1/add.c", half},
                      {"class/cy/2/add.c", full}}),
              "ann=50 bob=held cy=100");
}

TEST_F(ClassRules, AZeroIsHeldWhenAnEarlierAttemptHasTheRest) {
    EXPECT_EQ(
        totals({{"class/L_ann_attempt_2026-10-01-09-00-00_main.c", "int main() { f(); } // NEEDS(f)"},
                {"class/L_ann_attempt_2026-10-01-09-00-00_f.c", "int f() {} // DEFINES(f)"},
                {"class/L_ann_attempt_2026-10-02-09-00-00_f.c", "int f() {} // DEFINES(f) SOLVES(add 4)"}}),
        "ann=held");
}

TEST_F(ClassRules, AGuessThatEarnsNothingUnderAllOrNothingIsHeld) {
    EXPECT_EQ(totals({{"lab.yaml", "{problems: [add, negate], scoring: all-or-nothing}"},
                      {"class/ann/negate.c", solution("negate")},
                      {"class/ann/scratch.c", half}}),
              "ann=held");
}

TEST_F(ClassRules, AnOverrideThatLowersAScoreIsPointedOut) {
    EXPECT_EQ(totals({{"class/ann_add.c", full},
                      {"class/bob_add.c", half},
                      {"adjustments.csv", "Date,Score,Student\n1 May,70,ann_add\n2 May,70,BOB\n"}}),
              "ann=70 bob=70");
    EXPECT_THAT(warning_list(results),
                ElementsAre(HasSubstr("adjustments.csv:2 lowers the total from 100 to 70")));
}

TEST_F(ClassRules, AMisspeltColumnOfAdjustmentsIsRefused) {
    for (const char* text :
         {"student,scroe,note\nann,3,x\n", "student,points\nann,3\n", "student,score,deductions\nann,,3\n"})
        EXPECT_THAT(refusal_from([&] { totals({{"class/ann.c", full}, {"adjustments.csv", text}}); }),
                    HasSubstr("adjustments.csv:1: unknown column"));
}

TEST_F(ClassRules, AnyOtherRuleMakesShardsDiffer) {
    totals({{"class/ann.c", full}});
    const Files originals{{"lab.yaml", "problems: [add]\n"},
                          {"add/problem.yaml", read_input_file(path("add/problem.yaml"), Bytes::kib(1))}};
    for (const char* rule :
         {"deadline: 2026-10-02", "late_penalty: 1%", "absent: zero", "feedback: points",
          "counterexamples: false", "secret_visibility: hidden", "memory_limit: 99", "time_limit: 3",
          "languages: [c]", "flags: {c: -O0}", "scoring: all-or-nothing"}) {
        write({{"lab.yaml", originals.at("lab.yaml") + rule}});
        EXPECT_NE(difference_in_work(results, grade()), "") << rule;
    }
    write(originals);
    for (const char* rule : {"}\nconstants: {k: 1}", ", code: 1}", ", output: 1}", ", compilation_time: 5}",
                             "}\nallow_file_writing: true"}) {
        write({{"add/problem.yaml", replace_all(originals.at("add/problem.yaml"), "}", rule)}});
        EXPECT_NE(difference_in_work(results, grade()), "") << rule;
    }
    write(originals);
    EXPECT_EQ(difference_in_work(results, grade()), "");
}

TEST_F(ClassRules, DoubtsAndFatesSurviveSaving) {
    totals({{"lab.yaml", "{problems: [add], deadline: 2026-10-02, late_penalty: 10%}"},
            {"class/ann/add.c", "BROKEN"},
            {"class/ann/notes.txt", ""},
            {"class/bob/add.c", full},
            {"roster.csv", "id,team\nann,Red\ncy,Red\n"}});
    const auto saved = [](const ClassResults& these) {
        std::string json;
        write_class_json(these, [&](std::string_view text) { json += text; });
        return json;
    };
    std::istringstream stream(saved(results));
    const ClassResults loaded = read_class_json(stream);
    EXPECT_EQ(saved(loaded), saved(results));
    EXPECT_EQ(attention_list(loaded), attention_list(results));
}

TEST(SavedResults, OfTheFirstReleaseOpenWhole) {
    const ClassResults results = load_results(JUDGE_SOURCE_DIR "/tests/data/results-format-1.json");
    EXPECT_EQ(totals_of(results), "4410=90 4411=45 4412=held 4413=none");
    EXPECT_TRUE(results.students.at(0).is_late());
    EXPECT_EQ(results.students.at(1).entries.at(0).raw_score(), 50);
    EXPECT_EQ(results.students.at(1).entries.at(0).result.deciding_test()->evidence->answer, "0\n");
}

}  // namespace

}  // namespace judge
