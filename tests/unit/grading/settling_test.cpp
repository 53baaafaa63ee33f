#include <sstream>

#include "classroom/grading/combining.hpp"
#include "classroom/grading/saved_results.hpp"
#include "classroom/grading/scores.hpp"
#include "fakes/fake_course.hpp"
#include "model/class_json.hpp"
#include "report/class_summary.hpp"

namespace judge {
namespace {

std::string json_of(const ClassResults& results) {
    std::string json;
    write_class_json(results, [&](std::string_view text) { json += text; });
    return json;
}

ClassResults saved_and_read(const ClassResults& results) {
    std::istringstream saved(json_of(results));
    return read_class_json(saved);
}

class Settling : public testing::Test, public FakeCourse {
protected:
    void SetUp() override {
        write({{"lab.yaml",
                "{problems: [add], manual: {style: 10}, deadline: 2026-10-02 12:00, late_penalty: 10%}"},
               {"roster.csv", "id,name\nann,Ann\nbob,Bob\ncy,Cy\n"},
               {"class/ann/add.c", solution("add", 2)},
               {"class/bob/one.c", solution("add")},
               {"class/bob/two.c", solution("add", 1)}});
    }

    ClassResults graded_with(const std::string& rows) {
        write({{"adjustments.csv", first_rows + rows}});
        return grade();
    }

    /// As `judge report` does, from saved results, with a file for each text.
    ClassResults settled(const ClassResults& results, const std::vector<std::string>& texts) {
        ClassResults loaded = saved_and_read(results);
        std::vector<std::string> files;
        for (const auto& rows : texts) {
            files.push_back(path(std::to_string(files.size()) + ".csv"));
            write_file(files.back(), first_rows + rows);
        }
        settle_again(loaded, read_adjustments(files, loaded.problems, {}));
        return loaded;
    }

    const std::string first_rows =
        "student,problem,score,deduction,late,file,line,note\nann,,,,yes\nbob,,,,no\n";
};

TEST_F(Settling, SavedResultsTakeAdjustmentsAsGradingDoes) {
    const std::vector<std::string> choices{"", "ann,style,5\nann,add,,10%\n",
                                           "bob,add,70\nbob,style,1\ncy,style,2\n",
                                           "bob,,40\ncy,add,30\nann,add,,,,,1,Why?\n"};
    const auto without_times = [](ClassResults results) {
        results.fingerprint.clear();
        for (auto& student : results.students) student.entries[0].result.tests.clear();
        return json_of(results);
    };
    for (const auto& before : choices) {
        for (const auto& after : choices) {
            const ClassResults again = settled(graded_with(before), {after});
            EXPECT_EQ(without_times(again), without_times(saved_and_read(graded_with(after))))
                << before << "then " << after;
        }
    }
}

TEST_F(Settling, RowsThatMayNotMeanWhatTheyDoGetAWarning) {
    const auto warnings_for = [&](const std::string& rows) {
        return graded_with(rows).students.at(0).grade.warnings;
    };
    EXPECT_THAT(warnings_for("ann,add,,2,,,,magic\nann,add,,1,,,,Magic\n"),
                ElementsAre(HasSubstr("both count")));
    EXPECT_THAT(warnings_for("ann,,90\nann,add,,5\n"), ElementsAre(HasSubstr("does not change the total")));
    EXPECT_THAT(warnings_for("ann,add,,2,,,,magic\nann,add,,1,,,,names\n"), testing::IsEmpty());
}

TEST_F(Settling, ARemarkNamesWhatWasReallyDeducted) {
    EXPECT_EQ(graded_with("ann,add,,70\n").students.at(0).entries[0].grade.remarks, "50 deducted");
}

TEST_F(Settling, MarksOnAReplacedProgramAreNamed) {
    const ClassResults before = graded_with("ann,add,,2\n");
    EXPECT_THAT(marks_on_replaced_programs(before, grade()), testing::IsEmpty());
    write({{"class/ann/add.c", solution("add")}});
    EXPECT_THAT(marks_on_replaced_programs(before, grade()), ElementsAre("Ann (ann) on add"));
}

TEST_F(Settling, AdjustmentsLeaveTheFactsAsTheyAre) {
    const ClassResults results = graded_with("ann,add,7\nbob,add,3\n");
    const Student& ann = results.students.at(0);
    EXPECT_EQ(ann.entries[0].result.score, 50);
    EXPECT_EQ(ann.entries[0].score(), 7);
    EXPECT_TRUE(is<AwaitingMark>(ann.grade.outcome));
    EXPECT_TRUE(is<Held>(results.students.at(1).entries[0].grade.own));
    EXPECT_TRUE(is<Settled>(results.students.at(1).entries[0].grade.outcome));
    EXPECT_TRUE(is<NotHandedIn>(results.students.at(2).grade.outcome));
    EXPECT_EQ(points_of(grade_of(ann, {}).problems[0].outcome), 50);
}

TEST_F(Settling, AHeldOrAbsentStudentWithAScoreIsGraded) {
    const ClassResults results = graded_with("ann,,10\nbob,,40\ncy,add,100\n");
    EXPECT_EQ(class_headline(results), "3 students: 3 graded. Mean 50, median 40, of 110.");
    EXPECT_THAT(json_of(results), Not(HasSubstr(R"("needs_attention":true)")));
}

TEST_F(Settling, AChoiceOfFileNeedsGradingAndHoldsUntilThen) {
    const std::string marks = "ann,style,10\nbob,style,10\n";
    const ClassResults results = graded_with(marks + "bob,add,,,,one.c\n");
    EXPECT_EQ(totals_of(results), "ann=54 bob=110 cy=none");
    const ClassResults other_file = settled(results, {marks + "bob,add,,,,two.c\n"});
    EXPECT_EQ(totals_of(other_file), "ann=54 bob=held cy=none");
    EXPECT_EQ(totals_of(settled(other_file, {marks + "bob,add,,,,one.c\n"})), totals_of(results));
}

TEST_F(Settling, RowsThatSeveralFilesShareCountOnceAndAConflictIsNamed) {
    const ClassResults results = graded_with("");
    EXPECT_EQ(totals_of(settled(results, {"ann,style,10\nann,add,,2.5\ncy,,7\n",
                                          "ann,style,10\nann,add,,\"2,50\"\nbob,,9\n"})),
              "ann=51.75 bob=9 cy=7");
    EXPECT_THAT(refusal_from([&] { settled(results, {"ann,add,1\n", "Ann,add,2\n"}); }),
                testing::AllOf(HasSubstr("1.csv:4: a conflict for Ann (ann) on add"), HasSubstr("0.csv:4")));
}

TEST_F(Settling, ACommentStandsAtItsLineOrIsKeptAsARemark) {
    const Student ann = graded_with("ann,,,,,add.c,1,'-1 for this\nann,,,,,add.c,99,Lost\n").students[0];
    EXPECT_THAT(ann.entries[0].grade.comments, ElementsAre(LineComment{"add.c", 1, "-1 for this"}));
    EXPECT_THAT(ann.entries[0].grade.remarks, HasSubstr("Lost"));
    EXPECT_THAT(ann.grade.warnings, ElementsAre(HasSubstr("cannot find line 99")));
}

}  // namespace
}  // namespace judge
