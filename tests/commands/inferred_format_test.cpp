#include "support/workspace.hpp"

namespace judge {
namespace {

using testing::AllOf;

/// The maximum of an array, from two samples. The wrong program forgets negative numbers.
class FromSamples : public Workspace {
protected:
    void SetUp() override {
        Workspace::SetUp();
        write("t/1.in", "3\n4 -9 2\n");
        write("t/1.out", "4\n");
        write("t/2.in", "2\n-5 7\n");
        write("t/2.out", "7\n");
        write_maximum("right.c", "-2000000000");
        write_maximum("wrong.c", "0");
    }
    void write_maximum(const std::string& name, const std::string& start,
                       const std::string& each = "") const {
        write_c(name, "int n, x, best = " + start + R"(; scanf("%d", &n); while (n--) { scanf("%d", &x); )" +
                          each + R"( if (x > best) best = x; } printf("%d\n", best);)");
    }
    [[nodiscard]] std::string stressed(const std::string& arguments) const {
        return judge("stress --json - " + arguments).output;
    }
};

TEST_F(FromSamples, FindsTheSmallestInputAndPrintsAFormatThatCanBePassedBack) {
    const std::string json = stressed("t wrong.c --reference right.c");
    EXPECT_THAT(json_at(json, "/counterexample/input"), testing::StartsWith("2\n-"));
    EXPECT_EQ(json_at(json, "/counterexample/limits_inferred"), "true");
    EXPECT_EQ(json_at(json, "/candidates/0/input"), "1\n-1\n");
    EXPECT_THAT(json_at(json, "/candidates/0/guess"), HasSubstr("No test is like it, at line 1"));
    const std::string stated =
        stressed("wrong.c --reference right.c --format " + shell_quote(json_at(json, "/input_format")));
    EXPECT_THAT(json_at(stated, "/counterexample/input"), testing::StartsWith("2\n-"));
    EXPECT_EQ(json_at(stated, "/counterexample/limits_inferred"), "false");
}

TEST_F(FromSamples, DropsWhatTheReferenceFailsOn) {
    write_maximum("picky.c", "-99", "if (x == 0) abort();");
    const std::string json = stressed("t right.c --reference picky.c --runs 40");
    EXPECT_EQ(json_at(json, "/counterexample"), "null");
    EXPECT_NE(json_at(json, "/dropped_inputs"), "0");
    write_c("broken.c", "return 1;");
    EXPECT_EQ(judge("stress t right.c --reference broken.c --runs 16").exit_code, 3);
}

TEST_F(FromSamples, WithoutAReferenceHuntsCrashesAndEndlessLoops) {
    write_maximum("outside.c", "-99",
                  "int seen[10]; seen[abs(x)] = 1; if (!*(volatile int*)&seen[abs(x)]) return 1;");
    EXPECT_THAT(json_at(stressed("t outside.c --seconds 1"), "/counterexample/input"), HasSubstr("10"));
    write_maximum("loops.c", "-99", "for (volatile int y = x; y == 1;);");
    const std::string json = stressed("t loops.c --time-limit 0.1");
    EXPECT_EQ(json_at(json, "/counterexample/verdict"), "TLE");
    EXPECT_THAT(json_at(json, "/counterexample/input"), testing::AnyOf("2\n0 1\n", "2\n1 0\n"));
    EXPECT_THAT(judge("stress t wrong.c --runs 8").output, HasSubstr("No answer was checked"));
}

TEST_F(FromSamples, ADifferenceFarBeyondTheSamplesIsInTheHeadlineAndNoVerdict) {
    write_maximum("short.c", "-2000000000", "x = (short)x;");
    const CommandResult result = judge("stress t short.c --reference right.c --runs 160 -q --json out.json");
    EXPECT_EQ(result.exit_code, 1);
    EXPECT_THAT(result.output, testing::StartsWith("DIFF short.c: the programs differ on a guessed input"));
    EXPECT_THAT(json_at(read("out.json"), "/beyond_samples/guess"), HasSubstr("far beyond the samples"));
}

TEST_F(FromSamples, AStatementsLimitsAreKeptAndShown) {
    write_maximum("short.c", "-2000000000", "x = (short)x;");
    write("t/statement.md",
          "## Input\n$2 \\le n \\le 5$, $|a_i| \\le 3 \\cdot 10^4$. No two inputs are alike.");
    EXPECT_THAT(judge("stress t short.c --reference right.c --runs 60").output,
                AllOf(HasSubstr("array(n, -30000..30000)"), HasSubstr("unread: No two"), HasSubstr("OK ")));
    EXPECT_EQ(json_at(stressed("t short.c --reference right.c --runs 60 --constraints - <<E\n1 <= n <= 5\n-9 "
                               "<= a_i <= 10^5\nE"),
                      "/counterexample/input"),
              "1\n32768\n");
}

TEST_F(FromSamples, AHintThatShrinkingMadeIsLeftOut) {
    write_c("none.c", R"(puts("0");)");
    const CommandResult result =
        judge("stress none.c --reference right.c --format 'n:1..9; array(n, 1..99)'");
    EXPECT_THAT(result.output, AllOf(HasSubstr("WA "), Not(HasSubstr("exactly 1"))));
}

TEST_F(FromSamples, SeveralTestsComeFromOneLineAndAreSharedByGroups) {
    write("p/problem.yaml", "problem_format_version: 2025-09\ntype: scoring\nlimits: {time_limit: 1}\n");
    write("p/data/secret/a/test_group.yaml", "max_score: 30\n");
    write("p/data/secret/b/test_group.yaml", "max_score: 70\n");
    write("p/judge.yaml",
          "format: 'n:1..50; array(n, 1..999)'\ntests:\n  secret/a/{1..10}: format {seed} n=2\n"
          "  secret/b/small: {same_as: secret/a}\n  secret/b/big: format 1 n=50\n");
    shell("mkdir -p p/submissions/accepted; cp right.c p/submissions/accepted");
    write_maximum("p/submissions/run_time_error/small.c", "0", "if (n > 9) abort();");
    EXPECT_THAT(judge("verify p").output,
                AllOf(HasSubstr("21 tests"), HasSubstr("secret/b/small/07"),
                      HasSubstr("30/100 points: a 30/30, b 0/70; should earn less than all")));
    EXPECT_EQ(judge("export p --format legacy --out old.zip").exit_code, 0);
    EXPECT_EQ(judge("export old.zip --out old").exit_code, 0);
    EXPECT_EQ(run("old p/submissions/run_time_error/small.c --time-limit 1").score, 30);
}

TEST_F(FromSamples, OneInputIsSavedForAllThatItCatches) {
    write("t/judge.yaml", "format: 'n:1..9; array(n, -9..9)'\nreference: ../right.c\n");
    write_maximum("class/ann.c", "-99");
    write_maximum("class/bob.c", "0");
    write_maximum("class/cy.c", "-1");
    judge("grade t class --out g");
    const CommandResult result = judge("mutate t g wrong.c --runs 40 --save");
    EXPECT_THAT(result.output,
                AllOf(HasSubstr("3 proven gaps"), HasSubstr("stress/01.in"), Not(HasSubstr("02.in")),
                      testing::ContainsRegex("Possibly equivalent.*ann")));
    EXPECT_EQ(judge("mutate t g --runs 40").exit_code, 0);
}

TEST_F(FromSamples, ReachesTheLimitsOfAStatedFormat) {
    write_maximum("small.c", "-99", "if (n > 600) abort();");
    const std::string format = " --format 'n:1..10000; array(n, 0..1)' --runs 100";
    EXPECT_THAT(json_at(stressed("small.c --reference right.c" + format), "/counterexample/input"),
                testing::StartsWith("602\n0 0 0"));
    EXPECT_EQ(json_at(stressed("right.c --slowest" + format), "/largest_input_bytes"), "20006");
}

TEST_F(FromSamples, TheProblemsOwnTestsComeFirst) {
    write_maximum("odd.c", "-99", "if (x == 7) x = 8;");
    const std::string json =
        stressed("t odd.c --reference right.c --format 'n:1..3; array(n, 0..1)' --runs 8");
    EXPECT_EQ(json_at(json, "/counterexample/generator"), "test 2");
    EXPECT_THAT(judge("stress t odd.c --reference right.c --format 'n:1..3; array(n, 0..1)' --runs 8").output,
                HasSubstr("the problem's test 2"));
    EXPECT_THAT(
        judge("stress t right.c --reference right.c --format 'n:1..3; array(n, 0..1)' --runs 8").errors,
        Not(HasSubstr("warning")));
}

TEST_F(FromSamples, WarnsOfAGeneratorThatIgnoresItsSeed) {
    write_c("same.c", R"(puts("1 5");)");
    EXPECT_THAT(judge("stress right.c --generator same.c --reference right.c --runs 8").output,
                AllOf(HasSubstr("1 distinct input"), HasSubstr("may ignore its seed")));
}

TEST_F(FromSamples, AFormatMakesAndValidatesTests) {
    write("t/judge.yaml",
          "format: 'n:1..50; array(n, -8..8)'\nreference: ../right.c\ntests:\n  secret/big: format 1 n=49\n");
    EXPECT_THAT(judge("verify t").output,
                AllOf(HasSubstr("rejected by the format: line 2"), HasSubstr("secret/big"),
                      HasSubstr("no test reaches either bound of n")));
}

TEST_F(FromSamples, SavesIntoAScoredGroupOrRefusesAtOnce) {
    write("p/problem.yaml", "problem_format_version: 2025-09\ntype: scoring\nlimits: {time_limit: 1}\n");
    write("p/data/secret/all/test_group.yaml", "max_score: 100\n");
    shell(
        "cp t/1.in t/2.in p/data/secret/all; cp t/1.out p/data/secret/all/1.ans; cp t/2.out "
        "p/data/secret/all/2.ans; zip -qr p.zip p");
    EXPECT_THAT(judge("stress p wrong.c --reference right.c --save").output,
                HasSubstr("secret/all/stress-01.in"));
    EXPECT_EQ(run("p wrong.c").score, 0);
    const CommandResult refused = judge("stress p.zip wrong.c --reference right.c --save");
    EXPECT_EQ(refused.exit_code, 2);
    EXPECT_EQ(refused.output, "");
}

TEST_F(FromSamples, AcceptedProgramsStandInForAReference) {
    for (const std::string name : {"ann", "bob", "cy"})
        write_maximum("class/" + name + ".c", "-99" + std::to_string(name[0]));
    write_maximum("class/dee.c", "0");
    write_maximum("class/eve.c", "-99", "if (x > 4) x = 4;");
    const CommandResult result = judge("grade t class --stress-accepted --out g");
    EXPECT_THAT(result.output, HasSubstr("dee: t gets WA on"));
    EXPECT_THAT(result.output, Not(HasSubstr("ann: t gets")));
    const std::string page = shell("cat g/feedback/eve*.html g/feedback/eve*/*.html").output;
    EXPECT_THAT(page,
                AllOf(HasSubstr("A small input that it fails on"), HasSubstr("inferred from the tests")));
}

}  // namespace
}  // namespace judge
