#include "support/course.hpp"

namespace judge {
namespace {

using Export = Course;

TEST_F(Export, ANewProblemVerifiesAndJudgesTheSameInBothFormats) {
    ASSERT_EQ(judge("new problem 'my max'").exit_code, 0);
    EXPECT_THAT(judge("verify 'my max'").output, testing::MatchesRegex("OK [^\n;]*\n.*"));
    EXPECT_THAT(judge("new problem 'my max'").errors, HasSubstr("exists already"));
    const std::string wrong = " 'my max/submissions/wrong_answer/starts_at_zero.cpp'";
    const auto original = run("'my max'" + wrong);
    for (const std::string format : {"2025-09", "legacy"}) {
        const CommandResult result = judge("export 'my max' --force --out max.zip --format " + format);
        EXPECT_THAT(result.errors, HasSubstr("no allowances"));
        EXPECT_EQ(contains(result.errors, "no time limit"), format == "legacy");
        EXPECT_THAT(judge("verify max.zip").output, testing::MatchesRegex("OK [^\n;]*\n.*"));
        const auto copy = run("max.zip" + wrong);
        EXPECT_TRUE(
            std::ranges::equal(original.tests, copy.tests, {}, &TestResult::verdict, &TestResult::verdict));
    }
    EXPECT_EQ(
        shell("unzip -q max.zip -d out; g++ -std=c++17 -fsyntax-only $(find out -name validate.cpp)").errors,
        "");
    EXPECT_EQ(shell("find out/input_validators -mindepth 2 -type d").output, "");
    EXPECT_EQ(shell("judge export 'my max' --latex --out tex > log; ls tex/statement").output,
              "problem.en.tex\n");
}

TEST_F(Export, ANewAssignmentGradesItsClass) {
    EXPECT_EQ(shell("judge new assignment lab3 && judge grade lab3 lab3/class --out out").exit_code, 0);
    EXPECT_EQ(totals(), "student1=100 student2=13.33");
}

TEST_F(Export, AGradescopeBundleWarnsThatItAppliesNoLatePenalty) {
    assign("late_penalty: 10%");
    EXPECT_THAT(
        judge("export lab.yaml --for gradescope --out g --judge-url https://example.invalid/j.tar.gz").errors,
        HasSubstr("applies no late_penalty"));
}

TEST_F(Export, WhatStudentsCanReadHoldsNoSecretAndNoSolution) {
    write_c("add/generators/pair.c", R"(puts("7171 7171");)");
    write("add/judge.yaml", "tests: {secret/small/made: pair 1}");
    write("add/solution/solution.en.md", "REFERENCE");
    const auto leaks = [&](const std::string& platform) {
        const std::string copy = platform == "classroom50" ? " --judge-url https://example.invalid/j" : "";
        EXPECT_EQ(judge("export lab.yaml --for " + platform + " --out " + platform + copy).exit_code, 0);
        return shell("cd " + platform +
                     R"(; find . -name judge.tar.xz -exec tar tJf {} \; -delete | grep -E 'reference|problems'
            sed -i /uuid/d $(find . -name problem.yaml); grep -rlE '7171|REFERENCE' .; find . -path '*secret*')")
            .output;
    };
    for (const char* platform : {"students", "github", "gitlab", "classroom50"})
        EXPECT_EQ(leaks(platform), "") << platform;
    EXPECT_THAT(leaks("gradescope"), HasSubstr("secret/small/made.in"));

    write("work/add.c", narrow_add);
    EXPECT_THAT(judge("grade students work --student me").output,
                HasSubstr("Total: 100/150. This score covers the public tests only."));
}

TEST_F(Export, ABundleFitsClassroom50OrIsRefused) {
    if (is_sanitized()) GTEST_SKIP() << "a build with sanitizers is too large";
    if (shell("ldd $(command -v judge) | grep libicudata | grep -v ' /lib\\| /usr/lib'").exit_code == 0)
        GTEST_SKIP() << "conda-forge's libarchive brings ICU, so this build needs --judge-url";
    EXPECT_EQ(judge("export lab.yaml --for classroom50 --out small").exit_code, 0);
    EXPECT_LT(Bytes::of(fs::file_size(path("small/judge.tar.xz"))), Bytes::mib(6));
    write("repository/add.c", right_add);
    EXPECT_EQ(shell("cd repository; PATH=/usr/bin:/bin HOME=$TMPDIR OWNER=me python3 ../small/autograder.py")
                  .exit_code,
              0);
    EXPECT_EQ(json_at(read("repository/result.json"), "/score"), "100");
    shell("mkdir -p add/attachments; head -c 6000000 /dev/urandom > add/attachments/data");
    const CommandResult refused = judge("export lab.yaml --for classroom50 --out large");
    EXPECT_EQ(refused.exit_code, 2);
    EXPECT_THAT(refused.errors, HasSubstr("refuses more than 10 MiB"));
}

TEST_F(Export, WarnsOfAFileThatIsTooLargeToPush) {
    const auto warnings_for = [&](const std::string& platform) {
        const CommandResult result = judge("export lab.yaml --force --judge-url file:///judge.tar.xz --for " +
                                           platform + " --out " + platform);
        EXPECT_EQ(result.exit_code, 0);
        return result.errors;
    };
    shell("mkdir -p add/attachments; truncate --size 100M add/attachments/data");
    EXPECT_THAT(warnings_for("github"), Not(HasSubstr("refuse")));
    shell("truncate --size +1 add/attachments/data");
    EXPECT_THAT(warnings_for("github"), HasSubstr("attachments/data has more than 100 MiB, so GitHub"));
    EXPECT_THAT(warnings_for("gitlab"), HasSubstr("attachments/data has more than 100 MiB, so GitLab"));
}

TEST_F(Export, ABundleRunsUnitTestsInPython) {
    write("half/judge.yaml", "unit_tests: test_half.py\n");
    write("half/test_half.py",
          "import unittest\nfrom half import half\nclass T(unittest.TestCase):\n" +
              replace_all("@a(self): self.assertEqual(half(4), 2)\n@b(self): self.assertEqual(half(6), 3)\n",
                          "@", "    def test_"));
    write("unit.yaml", "problems: [half]");
    write("work/half.py", "def half(n): return n // 2\n");
    judge("export unit.yaml --for gradescope --out g");
    const CommandResult result =
        shell("PATH=/usr/bin:/bin HOME=$TMPDIR sh g/judge.sh grade g work --student me -j1 --gradescope -");
    EXPECT_EQ(json_at(result.output, "/score"), "100") << result.errors;
}

TEST_F(Export, ABundleRunsOnItsOwnCopyOfJudge) {
    write("repository/add.c", right_add);
    write("repository/negate.c", right_negate);
    judge("export lab.yaml --for github --out repository");
    const std::string as_runner = "cd repository; export PATH=/usr/bin:/bin HOME=$TMPDIR GITHUB_ACTOR=me; ";
    const std::string step = as_runner + "sed -n 's/^ *run: //p' .github/workflows/judge.yml | sh";
    EXPECT_EQ(shell(step).exit_code, 0);
    write("repository/negate.c", right_add);
    EXPECT_EQ(shell(step).exit_code, 1);
}

TEST_F(Export, ABundleInstallsTheLanguagesThatStudentsMayUse) {
    const std::string command =
        "export lab.yaml --for gitlab --out g --force --judge-url https://example.invalid/j";
    EXPECT_THAT(judge(command).errors, HasSubstr("installs every language"));
    EXPECT_THAT(read("g/.judge/install.sh"), testing::AllOf(HasSubstr("rustc"), HasSubstr("ghc")));
    assign("languages: [haskell, kotlin]");
    EXPECT_THAT(judge(command).errors,
                testing::AllOf(HasSubstr("does not install Kotlin"), Not(HasSubstr("Haskell"))));
    EXPECT_THAT(read("g/.judge/install.sh"), testing::AllOf(HasSubstr("ghc"), Not(HasSubstr("rustc"))));
}

}  // namespace
}  // namespace judge
