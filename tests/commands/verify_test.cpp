#include "support/workspace.hpp"

namespace judge {
namespace {

class Verify : public Workspace {
protected:
    void SetUp() override {
        Workspace::SetUp();
        make_problem("ok\n", "time_limit: 0.2");
        write("p/statement/problem.en.md", "Say ok.\n");
        write_c("p/input_validators/starts_with_1.c", "return getchar() == '1' ? 42 : 43;");
        write_c("p/submissions/accepted/a.c", R"(puts("ok");)");
    }
};

TEST_F(Verify, ASoundProblemIsClean) {
    write_c("p/submissions/time_limit_exceeded/slow.c", "burn(9);");
    write_c("p/submissions/run_time_error/hog.c", "touch(3000);");
    make_problem("ok\n", "time_limit: 0.5, memory: 16");
    const CommandResult result = judge("verify p");
    EXPECT_EQ(result.exit_code, 0);
    EXPECT_THAT(result.output,
                testing::StartsWith("OK     p: 1 test, 0 validation tests, 3 examples, time limit 500 ms\n"));
    EXPECT_THAT(result.output, HasSubstr("over 4.0 times the limit on secret/1"));
    EXPECT_THAT(result.output, testing::ContainsRegex("secret/1 +[0-9]+ +MLE [0-9]+ +TLE [0-9]+"));
}

TEST_F(Verify, WarnsOfAWrongExampleWithFullPoints) {
    write("p/data/sample/1.in", "1\n");
    write("p/data/sample/1.ans", "ok\n");
    write_c("p/submissions/wrong_answer/w.c", R"(getchar(); puts(getchar() == ' ' ? "ok" : "no");)");
    EXPECT_THAT(judge("verify p").output, HasSubstr("earns full points, although it gets WA on sample/1"));
}

TEST_F(Verify, ReportsEveryFindingInOneRun) {
    make_problem("ok\n", "time_limit: 2");
    write_c("p/output_validator/check.c", "return getchar() == 'o' ? 42 : 43;");
    write("p/data/secret/2.in", "2\n");
    write("p/data/secret/2.ans", "no\n");
    write("p/data/invalid_input/fine.in", "1\n");
    for (const std::string ending : {"in", "ans", "out"})
        write("p/data/invalid_output/fine." + ending, ending == "in" ? "1" : "ok");
    write_c("p/submissions/accepted/tight.c", R"(burn(1.01); puts("ok");)");
    write_c("p/submissions/wrong_answer/right.c", R"(puts("ok");)");
    write_c("p/submissions/time_limit_exceeded/barely.c", R"(burn(2.01); puts("ok");)");
    write("p/submissions/accepted/broken.c", "not C");
    const CommandResult result = judge("verify p");
    EXPECT_EQ(result.exit_code, 1);
    for (const char* finding :
         {"secret/2 is rejected by starts_with_1.c", "rejects the answer of secret/2", "no validator rejects",
          "accepts the invalid output", "should be at least 2 times that", "right.c: should get WA",
          "at least 1.5 times the time limit", "broken.c: does not compile"}) {
        EXPECT_THAT(result.output, HasSubstr(finding));
    }
}

TEST_F(Verify, FollowsSubmissionsYaml) {
    write_c("p/submissions/mixed/a.c", "");
    write("p/submissions/submissions.yaml", "'mixed/{a,b}.*':\n  secret/*: {permitted: [AC]}\n");
    EXPECT_THAT(judge("verify p").output, HasSubstr("got WA on secret/1, where only AC is permitted"));
}

TEST_F(Verify, AProgramInAnUnknownLanguageIsNotRun) {
    write("p/input_validators/format.viva", "<x>;");
    write("p/submissions/accepted/a.scala", "@main def run() = ()");
    const CommandResult result = judge("verify p");
    EXPECT_EQ(result.exit_code, 0);
    EXPECT_THAT(result.output,
                testing::AllOf(HasSubstr("format.viva: not run"), Not(HasSubstr("no input was validated")),
                               HasSubstr("a.scala: not run")));
    fs::remove(path("p/input_validators/starts_with_1.c"));
    EXPECT_THAT(judge("verify p").output, testing::ContainsRegex("warning: .*no input was validated"));
}

TEST_F(Verify, ACrashingCheckerExitsWithThree) {
    write_c("p/output_validator/check.c", "abort();");
    EXPECT_EQ(judge("verify p").exit_code, 3);
}

}  // namespace
}  // namespace judge
