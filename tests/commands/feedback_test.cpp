// What students see, in every format.
#include <pugixml.hpp>

#include "support/course.hpp"

namespace judge {
namespace {

class StudentView : public Course {
protected:
    /// Puts its input into its output, its errors and a sanitizer's finding.
    void hand_in_a_spy() const {
        write("work/add.c",
              "#include <stdio.h>\nint cells[2];\nint main() { long a, b; scanf(\"%ld %ld\", &a, &b);\n"
              "fprintf(stderr, \"%ld\\n\", a); printf(\"%ld0\\n\", a); fflush(0);\nif (a > 99999) return "
              "cells[a]; }\n");
    }
    void add_generator(const std::string& body) const {
        write_c("add/generators/pair.c", "long n = atol(argv[1]) % 9; " + body);
        write("add/judge.yaml", "stress: 'pair {seed}'\n");
    }
    CommandResult grade_one(const std::string& flags, const std::string& before = "") const {
        return shell(before + " judge grade lab.yaml work --student me " + flags);
    }
};

TEST_F(StudentView, NoFormatAtAnyLevelHoldsASecret) {
    hand_in_a_spy();
    write_c("add/output_validator/check.c",
            R"(long a, b = 0; fscanf(fopen(argv[2], "r"), "%ld", &a); scanf("%ld", &b);
        fprintf(stderr, "wanted %ld", a); return a == b ? 42 : 43;)");
    write_c("add/output_visualizer/draw.c",
            R"(char text[99]; fgets(text, 99, fopen(argv[1], "r")); chdir(argv[3]);
        fputs(text, fopen("teamimage.svg", "w"));)");
    add_test("add/data/sample/1", "1 9", "10");
    for (const std::string level : {"full", "verdicts", "points"}) {
        grade_one("--out out --feedback " + level +
                      " --junit seen/j --gradescope seen/g --classroom50 seen/c --html seen/h"
                      " --json seen/json -v > seen/terminal 2> seen/log",
                  "mkdir -p seen; GITHUB_ACTIONS=true GITHUB_STEP_SUMMARY=seen/summary");
        // The second pattern starts the picture of a secret input.
        EXPECT_EQ(shell("grep -rlE "
                        "'[^0-9a-f.]7171|base64,NzE3' seen out/feedback")
                      .output,
                  "")
            << level;
        EXPECT_EQ(contains(read("out/feedback/me.html"),
                           "Line 5 of the program:</strong> The program uses a position outside"),
                  level != "points");
        EXPECT_EQ(contains(read("seen/g"), "secret/small/#2"), level != "points");
    }
    EXPECT_THAT(read("out/report.html"), testing::AllOf(HasSubstr("wanted 7171"), HasSubstr("base64,NzE3")));
}

TEST_F(StudentView, WhatTheOperatorSeesNeverReachesStudents) {
    hand_in_a_spy();
    for (const std::string flag : {"--show all", "--show all --feedback points"}) {
        const CommandResult result =
            grade_one("--out out --junit j --gradescope g -v " + flag, "GITHUB_ACTIONS=true");
        EXPECT_THAT(result.output, HasSubstr("named-7171"));
        EXPECT_THAT(read("out/feedback/me.html") + read("j") + read("g"), Not(HasSubstr("named-7171")));
    }
}

TEST_F(StudentView, ReportKeepsTheLevelThatWasSaved) {
    hand_in_a_spy();
    grade_one("--out out --feedback points");
    for (const auto& [flags, shows_tests] : {std::pair{"", false}, {"--feedback full", true}, {"", true}}) {
        judge(std::string("report out ") + flags);
        EXPECT_EQ(contains(read("out/feedback/me.html"), "sample/1"), shows_tests) << flags;
    }
}

TEST_F(StudentView, AClassLogInCiQuotesNoChecker) {
    enrol_two();
    write_c(
        "negate/output_validator/check.c",
        R"(long a; fscanf(fopen(argv[2], "r"), "%ld", &a); fprintf(stderr, "wanted %ld", a); return a < -9 ? 1 : 42;)");
    EXPECT_THAT(grade().output, HasSubstr("wanted -7171"));
    const CommandResult result = shell("GITLAB_CI=true judge grade lab.yaml class --out out -v");
    EXPECT_THAT(result.output + result.errors,
                testing::AllOf(HasSubstr("not graded"), Not(HasSubstr("7171"))));
}

TEST_F(StudentView, TheTeamsMessageTakesThePlaceOfTheJudges) {
    write("work/add.c", right_add);
    write_c(
        "add/output_validator/check.c",
        R"(chdir(argv[3]); fputs("FOR JUDGES", fopen("judgemessage.txt", "w")); fputs("FOR TEAMS", fopen("teammessage.txt", "w")); return 43;)");
    shell("rm -r add/submissions");
    grade_one("--out out");
    EXPECT_THAT(read("out/feedback/me.html"),
                testing::AllOf(HasSubstr("FOR TEAMS"), Not(HasSubstr("FOR JUDGES"))));
    EXPECT_THAT(read("out/report.html"), HasSubstr("FOR JUDGES"));
}

TEST_F(StudentView, NeitherAProgramNorTheCompilerQuotesTheDriver) {
    write("add/include/c/driver.c",
          "#include <stdio.h>\nlong add(long, long);\nint main() { long a, b; scanf(\"%ld %ld\", &a, &b); /* "
          "HIDDEN */\nprintf(\"%ld\\n\", add(a, b)); }\n");
    write("class/own_main/add.c", "long add(long a, long b) { return a + b; }\nint main() { return 1; }");
    write("class/includer/add.c", "#define scanf 1 +\n#include \"driver.c\"\n");
    write("class/reader/add.c",
          "#include <stdio.h>\nlong add(long a, long b) { FILE* f = fopen(\"driver.c\", \"r\"); for (int c; "
          "f && (c = fgetc(f)) > 0;) fputc(c, stderr); return 0; }");
    write("add/submissions/accepted/a.c", "long add(long a, long b) { return a + b; }");
    judge("grade add class --out out");
    EXPECT_EQ(totals(), "includer=0 own_main=100 reader=0");
    EXPECT_EQ(shell("grep -rl HIDDEN out/feedback").output, "");
}

TEST_F(StudentView, ACounterexampleIsNeverASecretInput) {
    write("work/add.c", replace_all(right_add, "a + b", "b ? a + b : 0"));
    add_generator(R"(puts(n < 8 ? "7171  0" : "123456 0");)");
    grade_one("--out out");
    EXPECT_EQ(saved("/results/0/counterexample/input"), "123456 0\n");
    EXPECT_THAT(read("out/feedback/me.html"), HasSubstr("123456 0"));
    assign("counterexamples: false");
    grade_one("--out out");
    EXPECT_EQ(saved("/results/0/counterexample"), "null");
}

TEST_F(StudentView, StressingTheAcceptedChangesNoGradeAndTellsOnlyTheTeacher) {
    write("class/ann/add.c", replace_all(right_add, "a + b", "a == 808 ? 0 : a + b"));
    write("class/bob/add.c", right_add);
    add_generator(R"(printf("%ld 1\n", n * 101);)");
    EXPECT_THAT(grade("class --stress-accepted").output,
                HasSubstr("Accepted, but wrong\n  ann: add gets WA on 808 1\n\n"));
    EXPECT_EQ(totals(), "ann=100 bob=100");
    EXPECT_EQ(read("out/new-tests/add/stress/01.ans"), "809\n");
    EXPECT_THAT(read("out/feedback/ann.html"), Not(HasSubstr("808 1")));
}

TEST_F(StudentView, JunitIsValidForAnyBytesWithDistinctNames) {
    add_test("add/data/sample/a.1", "1 1", "2");
    add_test("add/data/sample/a_1", "1 2", "3");
    write_c("work/add.c", R"(write(1, "]]><x>&\0\1\xFF\xEF\xBF\xBF", 13);)");
    const std::string xml = grade_one("--junit -").output;
    pugi::xml_document document;
    ASSERT_TRUE(document.load_string(xml.c_str()));
    EXPECT_EQ(
        shell("python3 -c 'import sys, xml.dom.minidom as x; x.parse(sys.stdin)' <<'END'\n" + xml + "END")
            .errors,
        "");
    EXPECT_EQ(document.select_nodes("//testcase").size(), 7);
    EXPECT_TRUE(document.select_node("//testcase[@name='sample/a_1 (no. 2)']"));
    EXPECT_THAT(document.select_node("//failure").node().text().get(),
                HasSubstr("found \"]]><x>&\\x00\\x01"));
}

TEST_F(StudentView, GithubGetsAnnotationsAndNoForeignCommand) {
    hand_in_a_spy();
    write("work/src/neg,ate.c", "int main() {\n#error ::stop-commands::x ##[error]y 100%\n}\n");
    const CommandResult result = shell(
        "cd work; GITHUB_ACTIONS=true GITHUB_STEP_SUMMARY=../summary judge grade ../lab.yaml . --student me");
    std::vector<std::string> commands = split_lines(result.output + result.errors);
    std::erase_if(commands, [](const std::string& line) {
        return !trim(line).starts_with("::") && !contains(line, "##[");
    });
    EXPECT_THAT(commands,
                ElementsAre(testing::StartsWith("::error file=add.c,line=5,"),
                            testing::AllOf(testing::StartsWith("::error file=src/neg%2Cate.c,line=2,"),
                                           testing::EndsWith("## [error]y 100%25"))));
    EXPECT_THAT(read("summary"), HasSubstr("compile error"));

    write("summary", std::string((1 << 20) - 900, '\n'));
    grade_one("", "GITHUB_ACTIONS=true GITHUB_STEP_SUMMARY=summary");
    EXPECT_THAT(read("summary").size(), testing::AllOf(testing::Gt((1 << 20) - 900), testing::Le(1 << 20)));
}

TEST_F(StudentView, GradescopeGetsScoresAndVisibility) {
    write("work/add.c", narrow_add);
    assign("secret_visibility: after_due_date");
    const CommandResult result = grade_one("--gradescope -");
    EXPECT_EQ(result.exit_code, 0);
    for (const auto& [pointer, value] : {std::pair{"/score", "40"},
                                         {"/tests/0/max_score", "100"},
                                         {"/output_format", "text"},
                                         {"/tests/1/visibility", "visible"},
                                         {"/tests/2/visibility", "after_due_date"},
                                         {"/tests/2/status", "failed"}})
        EXPECT_EQ(json_at(result.output, pointer), value) << pointer;
}

TEST_F(StudentView, ATimeBudgetEndsWithWhatWasEarned) {
    write("work/add.c", right_add);
    write_c("work/negate.c", "sleep(9);");
    for (int test = 2; test < 40; ++test)
        add_test("negate/data/secret/" + std::to_string(test), std::to_string(test), "0");
    const std::string json = grade_one("--gradescope - --time-budget 3 -j1").output;
    EXPECT_EQ(json_at(json, "/score"), "100");
    EXPECT_THAT(json_at(json, "/output"), HasSubstr("Time ran out"));
    EXPECT_EQ(json_at(grade_one("--gradescope - --time-budget 0.001").output, "/score"), "0");

    shell(R"(judge grade lab.yaml work --student me --gradescope so-far.json -j1 &
             until grep -qs '"score":100' so-far.json; do sleep 0.05; done; kill -KILL $!)");
    EXPECT_EQ(json_at(read("so-far.json"), "/score"), "100");
}

TEST_F(StudentView, AHeldGradeIsPostedAsNoScore) {
    write("lab.yaml", "{problems: [add], forbid: [scanf]}");
    write("work/add.c", right_add);
    write("result.json", "an earlier score");
    EXPECT_EQ(grade_one("--gradescope g --classroom50 result.json --junit j").exit_code, 1);
    EXPECT_THAT(read("g"), testing::AllOf(Not(HasSubstr("score")), HasSubstr("uses scanf")));
    EXPECT_FALSE(fs::exists(path("result.json")));
    EXPECT_THAT(read("j"), HasSubstr(R"(errors="1")"));
}

TEST_F(StudentView, TimeThatEndsDuringTheChecksIsSaid) {
    write("lab.yaml", "{problems: [negate], time_limit: 20, checks: {no_leaks: 7}}");
    write_c("work/negate.c", R"(
#ifndef __OPTIMIZE__
sleep(30);
#endif
long a; scanf("%ld", &a); printf("%ld\n", -a);)");
    const std::string json = grade_one("--gradescope - --time-budget 4 --out out").output;
    EXPECT_EQ(json_at(json, "/score"), "100");
    EXPECT_THAT(json_at(json, "/output"), HasSubstr("Time ran out"));
    EXPECT_EQ(saved("/students/0/status"), "not graded");
}

TEST_F(StudentView, Classroom50GetsIntegersAndExitCodeZero) {
    write("lab.yaml", "problems: [{problem: add, points: 1}]");
    write("work/add.c", narrow_add);
    const CommandResult result = grade_one("--classroom50 -", "CLASSROOM=algo SUBMISSION_TAG=submit/1");
    EXPECT_EQ(result.exit_code, 0);
    for (const auto& [pointer, value] : {std::pair{"/score", "0"},
                                         {"/max-score", "1"},
                                         {"/classroom", "algo"},
                                         {"/submission", "submit/1"},
                                         {"/tests/0/passed", "false"}})
        EXPECT_EQ(json_at(result.output, pointer), value) << pointer;

    write_c("add/output_validator/check.c", "abort();");
    EXPECT_EQ(grade_one("--classroom50 result.json").exit_code, 3);
    EXPECT_FALSE(fs::exists(path("result.json")));
}

}  // namespace
}  // namespace judge
