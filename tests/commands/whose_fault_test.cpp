// With real compilers and runtimes: a student loses points only for their own mistake, and secrets stay
// secret.
#include "support/workspace.hpp"

namespace judge {
namespace {

using enum Verdict;

class WhoseFault : public Workspace {
protected:
    SubmissionResult run_python(const std::string& text) const {
        write("a.py", text);
        return run("p a.py");
    }
};

TEST_F(WhoseFault, AMistakeInTheTeachersFilesIsAJudgeErrorWithItsPlace) {
    write("p/judge.yaml", "unit_tests: t.py");
    const std::string tests =
        "\nimport unittest, p\nclass T(unittest.TestCase):\n  def test_a(self): p.f()\n";
    for (const char* mistake : {"x = (1 2)", "import not_installed", "y = misspelt"}) {
        write("p/t.py", mistake + tests);
        const SubmissionResult result = run_python("def f(): pass");
        EXPECT_TRUE(got(result, JE));
        EXPECT_THAT(result.tests.empty() ? result.message : result.tests[0].message,
                    testing::ContainsRegex("t.py(:|\", line )1"));
    }
    write("p/t.py", tests);
    EXPECT_TRUE(got(run_python("def f(): misspelt"), RTE));
    write("p/t.py", replace_all(tests, "p.f()", "self.assertEqaul(p.f(), 1)"));
    EXPECT_TRUE(got(run_python("def f(): pass"), JE));
    write("p/judge.yaml", "tests: {secret/1: {call: 'f(math.pi)', returns: 1}}");
    EXPECT_TRUE(got(run_python("def f(x): return 1"), JE));
    write("p/judge.yaml", "{driver: d.py, tests: {secret/1: {input: '', output: ''}}}");
    write("p/d.py", "inptu()");
    EXPECT_TRUE(got(run_python("def f(): pass"), JE));
    write("p/p.py", "def f(): pass");
    write("p/judge.yaml", "unit_tests: [t.py, p.py]");
    EXPECT_THAT(judge("run p a.py").errors, HasSubstr("in place of each student's file"));
    write("p/judge.yaml", "{driver: d.c, tests: {secret/1: {input: '', output: ''}}}");
    write("p/d.c", "void f(void);\nint main() { f() }");
    write("a.c", "void f(void) {}");
    EXPECT_TRUE(got(run("p a.c"), JE));
}

TEST_F(WhoseFault, NoCompilersMessageGivesASecretAway) {
    write("calls/judge.yaml",
          "tests: {sample/1: {call: 'f(1)', returns: 1}, secret/a: {call: 'f(77123)', returns: 88234}}");
    write("driver/judge.yaml", "{driver: d.cpp, tests: {sample/1: {input: '', output: 1}}}");
    write("driver/d.cpp", "#include \"driver.cpp\"\nint main() { return f(77123) == 88234; }\n");
    write("class/type/a.cpp", "struct A {}; int f(A) { return 0; }");
    write("class/macro/a.cpp", "#define f(x) ([] { static_assert(false, #x); return 0; }())\n");
    write("class/pragma/a.cpp", "#define P(x) _Pragma(#x)\n#define f(x) ({ P(message #x) 0; })\n");
    write("class/typo/a.cpp", "int f(int n) { return n }\n");
    for (const std::string problem : {"calls", "driver"}) {
        judge("grade " + problem + " class --out out --junit out/feedback/junit.xml");
        EXPECT_THAT(read("out/results.json"), HasSubstr("77123"));
        EXPECT_EQ(shell("grep -lE '77123|88234' out/feedback/*").output, "") << problem;
        EXPECT_THAT(read("out/feedback/typo.html"), HasSubstr("int f(int n) { return n }\n      |"));
    }
}

TEST_F(WhoseFault, ARunWithASecretDriverShowsOneLine) {
    write("p/judge.yaml", "{driver: d.py, tests: {sample/1: {input: '', output: 1}}}");
    write("p/d.py", "import p\n# 32177\np.f()\n");
    write("class/spy/p.py",
          "import sys\ndef f():\n  text = open(sys._getframe(1).f_code.co_filename).read()[::-1]\n  "
          "print('a', text); print(text, file=sys.stderr)\n");
    judge("grade p class --out out");
    EXPECT_THAT(read("out/results.json"), HasSubstr("77123"));
    EXPECT_THAT(read("out/feedback/spy.html"), testing::Not(HasSubstr("77123")));
}

TEST_F(WhoseFault, APreludeIsHandedOutOnlyIfAPublicTestUsesIt) {
    write("p/more.py", "def make(): return f(1)\nBIG = f(2)\n");
    for (const std::string call : {"f(1)", "f(make())"}) {
        write("p/judge.yaml", "{prelude: more.py, tests: {sample/1: {call: '" + call + "', returns: 1}}}");
        const auto exported = judge("export p --for students --out h --force");
        EXPECT_EQ(contains(exported.errors, "prelude"), call != "f(1)");
        EXPECT_EQ(shell("grep -r BIG h").exit_code == 0, call != "f(1)");
    }
}

TEST_F(WhoseFault, APythonMainPartDoesNoHarmAndItsTablesAreMade) {
    write("p/judge.yaml", "{time_limit: 1, tests: {secret/1: {call: 'f(3)', returns: \"{'n': 9}\"}}}");
    const std::string right =
        "import sys, collections\nT = []\ndef fill():\n  for i in range(10 ** 6): T.append(i * i)\nfill()\n"
        "def f(n): return collections.Counter(n=T[n])\n";
    for (const char* main :
         {"print(f(int(sys.argv[1])))", "n = int(sys.stdin.readline())", "open('none.txt')",
          "while True: print(f(1))", "while True:\n  try: n = int(input()); break\n  except: pass",
          "import time; time.sleep(9)"})
        EXPECT_TRUE(got(run_python(right + main), AC)) << main;
}

TEST_F(WhoseFault, ForbidAsksTheCompilerOrTheParser) {
    make_problem();
    write("p/judge.yaml", "forbid: [strlen, sort, sorted]");
    const auto uses = [&](const std::string& file, const std::string& text) {
        write(file, text);
        const SubmissionResult result = run("p " + file);
        EXPECT_NE(result.verdict, CE) << result.message;
        return !result.forbidden_use.empty();
    };
    EXPECT_TRUE(
        uses("a.c", "#include <string.h>\nint main(int n, char** s) { if (n > strlen(*s)) { n = 0; } }"));
    EXPECT_FALSE(
        uses("a.c", "int sort(int n) { return n; }\nint main() { int sorted = 0; return sort(sorted); }"));
    EXPECT_TRUE(uses("a.cpp",
                     "#include <algorithm>\nusing namespace std;\nvoid sort(int* a, int n) { sort(a, a + n); "
                     "}\nint main() {}"));
    for (const char* use : {"def sort(self): self.sort()", "keep = sorted\ndef sorted(a): return keep(a)",
                            "getattr([], 'sort')", "sorted = sorted([])"})
        EXPECT_TRUE(uses("a.py", use)) << use;
    for (const char* own : {"def sort(a): sort(a)", "sorted = []\nsorted.append('sort')",
                            "class A:\n def sort(self): self.sort()"})
        EXPECT_FALSE(uses("a.py", own)) << own;
}

TEST_F(WhoseFault, NoPragmaOrHookWinsCheckPoints) {
    make_problem();
    write("p/judge.yaml", "checks: {no_warnings: 1, no_leaks: 2}");
    EXPECT_EQ(run_c(R"(puts("ok");)",
                    "#pragma GCC diagnostic ignored \"-Wall\"\nint __lsan_is_turned_off() { return 1; }")
                  .score,
              100);
    write("a.c", "#include <unistd.h>\nint main(void) { write(1, \"ok\", 2); _exit(0); }");
    EXPECT_EQ(run("p a.c").score, 101);
}

TEST_F(WhoseFault, AProjectBuildsAsAtHome) {
    make_problem();
    write("p/judge.yaml", "{build: make, checks: {no_warnings: 1}}");
    write("class/ann/Makefile", "all:\n\tgcc -w -o bin/a work.c\n\tbin/a\n");
    write("class/ann/work.c",
          "#include <stdio.h>\n#include <assert.h>\nint main(void) { int unused; assert(puts(\"ok\")); }");
    shell("mkdir class/ann/bin");
    judge("grade p class --out out");
    EXPECT_EQ(json_at(read("out/results.json"), "/students/0/id"), "ann");
    EXPECT_EQ(json_at(read("out/results.json"), "/students/0/total"), "100");
    write("p/judge.yaml", "build: cmake");
    write("class/ann/CMakeLists.txt",
          "cmake_minimum_required(VERSION 3.10)\nproject(a C)\nadd_executable(a work.c)\n");
    EXPECT_TRUE(got(run("p class/ann"), AC));
    write("class/ann/CMakeLists.txt", "cmake_minimum_required(VERSION 99.0)\n");
    EXPECT_EQ(run("p class/ann").refusal, Refusal::Tool);
}

TEST_F(WhoseFault, AFileToBeWrittenNeverComesFromTheHandIn) {
    write("p/judge.yaml", "tests: {secret/1: {writes: {total.txt: 3}}}");
    write("ann/p.py", "# total.txt\nprint()");
    write("ann/total.txt", "3");
    EXPECT_TRUE(got(run("p ann"), WA));
}

TEST_F(WhoseFault, ARegradeRemembersItsGradebook) {
    make_problem();
    write("class/ann/p.py", "print('ok')");
    write("export.csv", "id,points\nann,\nbob,\n");
    judge("grade p class --out out --gradebook export.csv --gradebook-column points --gradebook-max 10");
    write("class/ann/p.py", "print('no')");
    shell("mkdir elsewhere; cd elsewhere; judge grade ../p ../class --out ../out");
    EXPECT_THAT(read("out/gradebook.csv"), HasSubstr("ann,0"));
    EXPECT_THAT(read("out/grades.csv"), HasSubstr("bob"));
}

}  // namespace
}  // namespace judge
