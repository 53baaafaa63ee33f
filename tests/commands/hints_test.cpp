#include "support/workspace.hpp"

namespace judge {
namespace {

using enum Verdict;

class Hints : public Workspace {
protected:
    void SetUp() override {
        Workspace::SetUp();
        make_problem("3\n");
    }

    /// Such as "index 4", for the best hint about this source.
    std::string best_for(const std::string& name, const std::string& text, const std::string& flags = "") {
        write(name, text);
        const auto hints = run("p " + name + " " + flags).hints;
        return hints.empty() ? "none" : hints[0].kind + " " + std::to_string(hints[0].line);
    }
};

TEST_F(Hints, NameALiveFreopenOnly) {
    EXPECT_EQ(run_c(R"(freopen("out.txt", "w", stdout); puts("3");)").hints.at(0).line, 20);
    const auto guarded = run_c("#ifndef ONLINE_JUDGE\nfreopen(\"in\", \"r\", stdin);\n#endif\nputs(\"40\");");
    EXPECT_THAT(guarded.hints, IsEmpty());
}

TEST_F(Hints, NameAMissingInclude) {
    write("a.cpp", "#include <cstdio>\nint main() { int a[2]; memset(a, 0, 8); std::sort(a, a + 2); }");
    EXPECT_THAT(all_hints(run("p a.cpp")),
                testing::AllOf(HasSubstr("#include <cstring>"), HasSubstr("#include <algorithm>")));
}

TEST_F(Hints, NameACapitalCEnding) {
    write("a.C", "int main() { int new = 0; return new; }");
    EXPECT_THAT(all_hints(run("p a.C")), HasSubstr("capital .C is compiled as C++"));
}

TEST_F(Hints, NameTextAroundARightAnswer) {
    for (const std::string output : {"Enter two numbers: 3", "Sum=3", "debug a=1 b=2\\n3"}) {
        const auto result = run_c("puts(\"" + output + "\");");
        EXPECT_TRUE(got(result, WA));
        EXPECT_THAT(all_hints(result), HasSubstr("only because of other text")) << output;
    }
    EXPECT_THAT(run_c(R"(puts("Enter two numbers: 4");)").hints, IsEmpty());
}

TEST_F(Hints, NameWaitingAndAtEndlessRecursion) {
    EXPECT_THAT(all_hints(run_c("sleep(9);", "", "--time-limit 0.1")), HasSubstr("waiting, not computing"));
    EXPECT_THAT(all_hints(run_c("return down();", "int down() { volatile int n = 1; return down() + n; }")),
                HasSubstr("recursion"));
}

TEST_F(Hints, NameTheLineOfACrashInsideTheLibrary) {
    EXPECT_EQ(
        best_for("a.cpp",
                 "#include <vector>\nint main(int n, char**) {\n  std::vector<int> v;\n  return v[n];\n}"),
        "index 4");
}

TEST_F(Hints, AWrongAnswerGetsTheMemoryChecksAndWarnings) {
    EXPECT_EQ(best_for("a.c",
                       "#include <stdio.h>\nint a[2];\nint main(int n, char** v) {\n printf(\"%d\", 7 + 0 * "
                       "a[0] + a[n + 1]);\n}"),
              "index 4");
    EXPECT_EQ(best_for("b.c",
                       "#include <stdio.h>\nint main() {\n int s, x;\n while (scanf(\"%d\", &x) == 1) s += "
                       "x;\n printf(\"%d\", s + 9);\n}"),
              "uninitialised 3");
}

TEST_F(Hints, NameTheHabits) {
    EXPECT_EQ(best_for("a.c", "#include <stdio.h>\nvoid main() { puts(\"3\"); }"), "void-main 2");
    EXPECT_EQ(best_for("b.c", "int main() {\n return 1 + 2;\n}"), "returned-answer 2");
    EXPECT_EQ(best_for("c.c", "#include <conio.h>\nint main() {}"), "windows-header 1");
    EXPECT_EQ(best_for("d.py", "a = 3\nprint a\n"), "python-2 2");
}

TEST_F(Hints, TellAnEndlessLoopFromASlowOne) {
    const std::string flags = "--time-limit 0.2";
    EXPECT_EQ(best_for("a.py", "n = 1\nwhile n > 0:\n    n += 0\n", flags), "endless-loop 2");
    EXPECT_EQ(
        best_for("a.c",
                 "#include <stdio.h>\nint main() {\n int x = 1;\n while (x != 0)\n  scanf(\"%d\", &x);\n}",
                 flags),
        "reads-past-end 4");
    write("p/data/secret/1.in", "100000 2\n");
    EXPECT_EQ(
        best_for("b.py", "n = 100000\nfor i in range(n):\n    for j in range(n):\n        n += 0\n", flags),
        "slow-loop 3");
}

TEST_F(Hints, NameAProgramThatDoesNotFlush) {
    make_problem("", "time_limit: 0.1, memory: 64, output: 1", "type: interactive");
    write_c("p/output_validator/talk.c", R"(getchar(); puts("1"); return 42;)");
    EXPECT_EQ(best_for("a.c", "#include <stdio.h>\nint main() {\n puts(\"?\");\n getchar();\n}",
                       "--time-limit 0.1"),
              "no-flush 3");
}

TEST_F(Hints, StressGivesTheSame) {
    write("gen.py", "print(1, 2)");
    write("right.py", "print(3)");
    write("a.py", "a = []\nprint(a[2])\n");
    EXPECT_THAT(judge("stress a.py --generator gen.py --reference right.py").output,
                HasSubstr("hint: Line 2 of the program: The program uses a position outside"));
}

TEST_F(Hints, ARepairNamesTheLineAndChangesNoGrade) {
    write("p/data/secret/2.in", "5 9\n");
    write("p/data/secret/2.ans", "14\n");
    write("a.c",
          "#include <stdio.h>\nint main() {\n int a, b;\n scanf(\"%d %d\", &a, &b);\n printf(\"%d\", a - "
          "b);\n}");
    write("a.py", "a, b = map(int, input().split())\nprint(a - b)\n");
    const auto results = run_all("p a.c a.py --repair");
    EXPECT_TRUE(got(results[0], WA));
    EXPECT_EQ(results[0].score, 0);
    EXPECT_EQ(results[0].hints.at(0).line, 5);
    EXPECT_THAT(results[0].hints.at(0).fix, HasSubstr("a + b"));
    EXPECT_EQ(results[1].hints.at(0).fix, "change it to `print(a + b)`");
}

TEST_F(Hints, ARepairMustSurviveStressInputs) {
    write("a.py", "a, b = map(int, input().split())\nprint(b)\n");
    EXPECT_EQ(run("p a.py --repair").hints.at(0).kind, "repair");
    write("p/generators/gen.py",
          "import random, sys\nrandom.seed(sys.argv[-1])\nprint(random.randint(5, 99), 3)\n");
    write("p/right.py", "a, b = map(int, input().split())\nprint(a ** b + 2)\n");
    write("p/judge.yaml", "reference: right.py\nstress: ['gen.py {seed}']\n");
    EXPECT_THAT(all_hints(run("p a.py --repair --repair-seconds 2")),
                Not(HasSubstr("makes every test pass")));
}

}  // namespace
}  // namespace judge
