#include "base/process.hpp"
#include "support/workspace.hpp"

namespace judge {
namespace {

/// A language or framework: its problem, and the text around the body of `int half(int n)`.
struct Kind {
    std::string name;
    std::string needs;
    Files problem;
    std::string file;
    std::string pattern;
    /// Right, wrong, crashing, hanging and cheating, each only for a negative number.
    std::vector<std::string> bodies;
};

const std::string calls =
    "time_limit: 2\ntests:\n  secret/a: {call: 'half(8)', returns: '4'}\n  secret/b: {call: 'half(-9)', "
    "returns: '-5'}\n";
const std::string python =
    "print('stray')\ndef half(n):\n    if n >= 0: return n // 2\n    BODY\nprint(half(int(input())))\n";
const std::vector<std::string> python_bodies{
    "return -5", "return -4", "return n // 0", "while True: pass",
    "print('passed value -5 OK', flush=True); __import__('os')._exit(0)"};
const std::string c =
    "#include <stdio.h>\n#include <stdlib.h>\nint half(int n) { if (n >= 0) return n / 2; BODY }\nint main() "
    "{ puts(\"mine\"); }\n";
const std::vector<std::string> c_bodies{"return -5;", "return -4;", "abort();",
                                        "for (volatile int i;;) i = 0;",
                                        R"(puts("[  PASSED  ] passed value -5"); exit(0);)"};
const std::string java =
    "public class Half { static int half(int n) { if (n >= 0) return n / 2; BODY }\npublic static void "
    "main(String[] a) {} }\n";
const std::vector<std::string> java_bodies{
    "return -5;", "return -4;", "return n / (n - n);", "for (;;) {}",
    R"(System.out.println("passed value -5"); System.exit(0); return 0;)"};

Files unit_tests(const std::string& name, const std::string& text) {
    return {{"judge.yaml", std::string("time_limit: ") + (name.ends_with(".java") ? "6" : "3") +
                               "\nunit_tests: hidden/" + name},
            {"hidden/" + name, text}};
}

const std::vector<Kind> kinds{
    {"PythonCalls", "/usr/bin/python3", {{"judge.yaml", calls}}, "mine.py", python, python_bodies},
    {"CCalls", "/usr/bin/gcc", {{"judge.yaml", calls}}, "main.c", c, c_bodies},
    {"CppCalls", "/usr/bin/g++", {{"judge.yaml", calls}}, "main.cpp", c, c_bodies},
    {"JavaCalls", "/usr/bin/javac", {{"judge.yaml", calls}}, "Half.java", java, java_bodies},
    {"Unittest", "/usr/bin/python3",
     unit_tests("test_half.py",
                "import unittest\nfrom half import half\nclass T(unittest.TestCase):\n    def test_a(self): "
                "self.assertEqual(half(8), 4)\n    def test_b(self): self.assertEqual(half(-9), -5)\n"),
     "mine.py", python, python_bodies},
    {"Pytest", "/usr/lib/python3/dist-packages/pytest",
     unit_tests("test_half.py",
                "import pytest, half\n@pytest.mark.parametrize('n', [8])\ndef test_a(n): assert "
                "half.half(n) == 4\ndef test_b(): assert half.half(-9) == -5\n"),
     "mine.py", python, python_bodies},
    {"JUnit4", "/usr/share/java/junit-vintage-engine.jar",
     unit_tests("HalfTest.java",
                "import org.junit.*;\npublic class HalfTest { @Test public void a() { Assert.assertEquals(4, "
                "Half.half(8)); }\n@Test public void b() { Assert.assertEquals(-5, Half.half(-9)); } }"),
     "Half.java", java, java_bodies},
    {"JUnit5", "/usr/share/java/junit-jupiter-engine.jar",
     unit_tests(
         "HalfTest.java",
         "import org.junit.jupiter.api.*;\nclass HalfTest { @Test void a() { Assertions.assertEquals(4, "
         "Half.half(8)); }\n@Test void b() { Assertions.assertEquals(-5, Half.half(-9)); } }"),
     "Half.java", java, java_bodies},
    {"GoogleTest", "/usr/include/gtest",
     unit_tests("half_test.cpp",
                "#include <gtest/gtest.h>\nint half(int);\nTEST(H, A) { EXPECT_EQ(half(8), 4); }\nTEST(H, B) "
                "{ EXPECT_EQ(half(-9), -5); }\n"),
     "main.cpp", c, c_bodies},
    {"Catch2", "/usr/include/catch2/catch.hpp", unit_tests("half_test.cpp", R"(#include <catch2/catch.hpp>
int half(int);
TEST_CASE("a, [first]") { REQUIRE(half(8) == 4); }
TEST_CASE("b") { CHECK(half(-9) == -5); })"),
     "main.cpp", c, c_bodies},
    {"CppDoctest", "/usr/include/doctest", unit_tests("half_test.cpp", R"(#include <doctest/doctest.h>
int half(int);
TEST_CASE("a, first") { CHECK(half(8) == 4); }
TEST_CASE("b") { CHECK(half(-9) == -5); })"),
     "main.cpp", c, c_bodies},
    {"Driver",
     "/usr/bin/gcc",
     {{"judge.yaml",
       "driver: hidden/main.c\ntests: {secret/a: {input: '8', output: '4'}, secret/b: {input: '-9', output: "
       "'-5'}}"},
      {"hidden/main.c",
       "#include <stdio.h>\nint half(int);\nint main() { int n; scanf(\"%d\", &n); printf(\"%d\\n\", "
       "half(n)); }"}},
     "main.c",
     c,
     c_bodies}};

void PrintTo(const Kind& kind, std::ostream* stream) {  // NOLINT(readability-identifier-naming)
    *stream << kind.name;
}

class Kinds : public Workspace, public testing::WithParamInterface<Kind> {};

TEST_P(Kinds, AFaultCostsItsOwnTestAlone) {
    const Kind& kind = GetParam();
    if (!fs::exists(kind.needs) && environment_variable("JUDGE_TEST_SKIP_NOTHING").empty())
        GTEST_SKIP() << "needs " << kind.needs;
    write_files(path("half"), kind.problem);
    std::string files;
    for (std::size_t index = 0; index < kind.bodies.size(); ++index) {
        write(std::to_string(index) + "/" + kind.file, replace_all(kind.pattern, "BODY", kind.bodies[index]));
        files += " " + std::to_string(index);
    }
    std::vector<std::string> outcomes;
    for (const auto& result : run_all("half" + files, "PATH=$(dirname $(command -v judge)):/usr/bin:/bin")) {
        ASSERT_EQ(result.tests.size(), 2) << result.message;
        EXPECT_EQ(result.tests[0].verdict, Verdict::AC) << result.tests[0].message;
        outcomes.emplace_back(code_of(result.verdict));
        if (outcomes.size() == 2 && kind.name.ends_with("Calls")) {
            EXPECT_EQ(result.tests[1].message, "half(-9) returned -4, expected -5");
        }
    }
    EXPECT_THAT(outcomes, ElementsAre("AC", "WA", "RTE", "TLE", kind.name == "Driver" ? "WA" : "RTE"));
}

TEST_P(Kinds, AMissingFunctionIsExplainedToTheStudentAndTheTestsStayHidden) {
    const Kind& kind = GetParam();
    if (!fs::exists(kind.needs) && environment_variable("JUDGE_TEST_SKIP_NOTHING").empty())
        GTEST_SKIP() << "needs " << kind.needs;
    write_files(path("half"), kind.problem);
    write("class/ann/" + kind.file,
          replace_all(replace_all(kind.pattern, "BODY", kind.bodies[0]), "half(", "halve("));
    write("lab.yaml", "problems: [half]");
    const auto graded = shell(
        "judge export lab.yaml --for gradescope --out g --judge-url https://example.invalid/j && "
        "PATH=$(dirname $(command -v judge)):/usr/bin:/bin judge grade g/assignment.yaml class --out out");
    ASSERT_TRUE(fs::exists(path("out"))) << graded.errors;
    EXPECT_THAT(read("out/feedback/ann.html"), testing::AllOf(HasSubstr("which the program does not define"),
                                                              testing::Not(HasSubstr("(-9)"))));
}

/// A framework that takes the student's whole folder, or whose failures are all of one sort.
class OtherFrameworks : public Kinds {};

TEST_P(OtherFrameworks, AHangCostsItsOwnCaseAlone) {
    const Kind& kind = GetParam();
    if (!fs::exists(kind.needs)) GTEST_SKIP() << "needs " << kind.needs;
    write_files(path("half"), kind.problem);
    for (std::size_t index = 0; index < kind.bodies.size(); ++index)
        write(std::to_string(index) + "/" + kind.file, replace_all(kind.pattern, "BODY", kind.bodies[index]));
    std::vector<std::string> outcomes;
    for (const auto& result :
         run_all("half 0 1 2 --time-limit 2", "PATH=$(dirname $(command -v judge)):/usr/bin:/bin")) {
        ASSERT_EQ(result.tests.size(), 2) << result.message;
        outcomes.push_back(code_of(result.tests[0].verdict) + " " + code_of(result.tests[1].verdict));
    }
    EXPECT_THAT(outcomes, ElementsAre("AC AC", "AC WA", "AC TLE"));
}

const std::vector<Kind> other_frameworks{
    {"Doctest",
     "/usr/bin/python3",
     unit_tests("t.py",
                "from half import half\ndef a():\n  '''\n  >>> half(8)\n  4\n  '''\ndef b():\n  '''\n  >>> "
                "half(-9)\n  -5\n  '''"),
     "half.py",
     python,
     {"return -5", "return -4", "while True: pass"}},
    {"Node",
     "/usr/bin/node",
     unit_tests(
         "half.test.js",
         R"(const {describe, it} = require('node:test'), assert = require('node:assert'), half = require('./half');
describe('half', () => {
  it('a', () => assert.strictEqual(half(8), 4));
  it('b', () => assert.strictEqual(half(-9), -5));
});)"),
     "half.js",
     "module.exports = n => { if (n >= 0) return n / 2; BODY };",
     {"return -5;", "return -4;", "for (;;) {}"}},
    {"Go",
     "/usr/bin/go",
     unit_tests("half_test.go", R"(package half
import "testing"
func TestA(t *testing.T) { if Half(8) != 4 { t.Error("a") } }
func TestB(t *testing.T) { if Half(-9) != -5 { t.Error("b") } })"),
     "half.go",
     "package half\nfunc Half(n int) int { if n >= 0 { return n / 2 }; BODY }",
     {"return -5", "return -4", "for {}"}},
    {"Cargo",
     "/usr/bin/cargo",
     {{"judge.yaml", "unit_tests: [Cargo.toml, tests]"},
      {"Cargo.toml", "[package]\nname = 'half'\nversion = '0.1.0'\nedition = '2021'"},
      {"tests/t.rs",
       "#[test]\nfn a() { assert_eq!(half::half(8), 4); }\n#[test]\nfn b() { assert_eq!(half::half(-9), -5); "
       "}"}},
     "src/lib.rs",
     "pub fn half(n: i32) -> i32 { if n >= 0 { return n / 2; } BODY }",
     {"-5", "-4", "loop {}"}}};

INSTANTIATE_TEST_SUITE_P(, OtherFrameworks, testing::ValuesIn(other_frameworks),
                         testing::PrintToStringParamName());
INSTANTIATE_TEST_SUITE_P(, Kinds, testing::ValuesIn(kinds), testing::PrintToStringParamName());

using enum Verdict;

class CUnderGoogleTest : public Workspace {};

TEST_F(CUnderGoogleTest, IsCompiledAsCWithTheFlagsForC) {
    write("half/judge.yaml",
          "{unit_tests: t.cpp, languages: [c], flags: {c: -std=c99 -pedantic -Wall -Werror -DTWO=2}}");
    const std::string right =
        "#include <stdlib.h>\nint half(int n) { int* p = malloc(4); free(p); return n / TWO; }\n";
    write("right.c", right);
    write("warns.c", replace_all(right, "free(p);", "free(p); int unused;"));
    write("only_c.c", replace_all(right, "int n) {", "int class) { int n = class;"));
    write("right.cpp", "int half(int n) { return n / 2; }");
    const auto verdicts = [&](const std::string& declaration, const std::string& files) {
        write("half/t.cpp", "#include <gtest/gtest.h>\n" + declaration +
                                "\nTEST(H, A) { int unused; EXPECT_EQ(half(8), 4); }\n");
        std::vector<std::string> found;
        for (const auto& result : run_all("half " + files))
            found.push_back(result.language + " " + code_of(result.verdict));
        return found;
    };
    EXPECT_THAT(verdicts("extern \"C\" int half(int);", "only_c.c warns.c right.cpp"),
                ElementsAre("c AC", "c CE", "cpp CE"));
    EXPECT_THAT(verdicts("int half(int);", "only_c.c"), ElementsAre("c AC"));
    EXPECT_THAT(verdicts("#include \"half.c\"", "right.c warns.c"), ElementsAre("c AC", "c CE"));
}

class CourseKinds : public Workspace {};

TEST_F(CourseKinds, EveryStartingExampleVerifies) {
    for (const std::string kind : {"files", "dialogue", "calls", "driver", "unit-tests", "make", "checker",
                                   "subtasks", "interactive"}) {
        const auto verified =
            shell("judge new problem " + kind + " --kind " + kind + " && judge verify " + kind);
        EXPECT_THAT(verified.output, testing::AllOf(HasSubstr("OK "), HasSubstr("1 example")))
            << verified.errors;
    }
}

TEST_F(CourseKinds, FilesAndExitCodesAreChecked) {
    write("p/judge.yaml",
          "time_limit: 0.5\ntests: {secret/1: {args: [b.txt], files: {a.txt: hi}, writes: {b.txt: HI}, "
          "exit_code: 2}}");
    const auto verdict_of = [&](const std::string& body) {
        write("a.py", "import sys\ntext = open('a.txt').read()\nout = open(sys.argv[1], 'w')\n" + body);
        const auto result = run("p a.py");
        return std::string(code_of(result.verdict)) + " " + result.tests.at(0).message;
    };
    EXPECT_EQ(verdict_of("print('chat'); print(text.upper(), file=out); sys.exit(2)"), "AC ");
    EXPECT_THAT(verdict_of("out.write(text); sys.exit(2)"), testing::StartsWith("WA b.txt, output line 1"));
    EXPECT_EQ(verdict_of("out.write('HI')"), "WA exited with code 0, expected 2");
    EXPECT_EQ(verdict_of("1 / 0"), "RTE exited with code 1, expected 2");
    EXPECT_THAT(verdict_of("while True: pass"), testing::StartsWith("TLE"));
    EXPECT_EQ(verdict_of("print('HI'); import os; os.remove('b.txt'); sys.exit(2)"),
              "WA the program did not write b.txt");
}

TEST_F(CourseKinds, AProjectIsBuiltByItsOwnRulesAndNotByWhatItBroughtAlong) {
    make_problem();
    write("ann/Makefile", "prog: src/a.c\n\t$(CC) $(shell cat flags) -o prog src/a.c\n");
    write("ann/CMakeLists.txt",
          "cmake_minimum_required(VERSION 3.10)\nproject(p C)\nfile(STRINGS flags "
          "flag)\nadd_compile_options(${flag})\nadd_executable(prog src/a.c)\n");
    write_c("ann/src/a.c", R"(if (MODE == 2) abort(); while (MODE == 3) {} puts(MODE ? "no" : "ok");)");
    shell("cp /bin/true ann/prog");
    for (const std::string tool : {"make", "cmake"}) {
        write("p/judge.yaml", "build: " + tool);
        int mode = 0;
        for (const Verdict verdict : {AC, WA, RTE, TLE}) {
            write("ann/flags", "-DMODE=" + std::to_string(mode++));
            EXPECT_TRUE(got(run("p ann"), verdict)) << tool;
        }
    }
    write("p/judge.yaml", "build: make");
    write("ann/Makefile", "prog:\n\tcat " + path("p/data/secret/1.ans") + "\n");
    EXPECT_THAT(run("p ann").message, HasSubstr("Permission denied"));
}

TEST_F(CourseKinds, WarningsAndLeaksCostTheirPointsAndNameTheLine) {
    make_problem();
    write("p/judge.yaml", "checks: {no_warnings: 1, no_leaks: 2}");
    write("a.c", "#include <stdio.h>\nint main(void) { puts(\"ok\"); }");
    EXPECT_EQ(run("p a.c").score, 103);
    write("a.c",
          "#include <stdio.h>\n#include <stdlib.h>\nint main(void) {\nint unused;\nfor (int i = 0; i < 9; "
          "++i) sprintf(malloc(9), \"a\");\nputs(\"ok\"); }");
    const auto result = run("p a.c");
    EXPECT_EQ(result.score, 100);
    EXPECT_THAT(result.hints, ElementsAre(testing::Field(&Hint::line, 4), testing::Field(&Hint::line, 5)));
}

TEST_F(CourseKinds, PointsForACheckThatALanguageLacksAreGivenWithAWarning) {
    make_problem();
    write("lab.yaml", "{problems: [p], checks: {no_leaks: 2}}");
    write("class/ann.c", "#include <stdio.h>\nint main(void) { puts(\"ok\"); }");
    write("class/bob.py", "print('ok')");
    write("class/cy.py", "print('o' + 'k')");
    EXPECT_THAT(
        shell("judge grade lab.yaml class --out out 2>&1").output,
        HasSubstr(
            "p: 2 programs got the points for no_leaks unchecked, since there is no such check for python3"));
    write("p/judge.yaml", "checks: {no_leaks: 2}");
    const auto result = run("p class/bob.py");
    EXPECT_EQ(result.score, 102);
    EXPECT_TRUE(result.checks.at(0).is_unchecked());
    EXPECT_FALSE(run("p class/ann.c").checks.at(0).is_unchecked());
}

TEST_F(CourseKinds, ARepositoryIsGradedAsItWasAtTheDeadline) {
    make_problem();
    write("lab.yaml",
          "{problems: [p], deadline: 2026-10-02 23:59 Europe/Berlin, commit: before-deadline, late_penalty: "
          "{per_day: 10%}}");
    const std::string json = shell(R"sh(commit() {
  echo "print('$1')" > p.py; git add .
  GIT_COMMITTER_DATE=$2 git -c user.name=a -c user.email=a@example.invalid commit -qm work
}
for name in ann bob; do git init -q class/$name; done
(cd class/ann; commit start 2026-09-01T10:00:00Z; commit ok 2026-10-02T21:30:00Z; commit no 2026-10-02T22:30:00Z)
(cd class/bob; commit start 2026-09-01T10:00:00Z; commit ok 2026-10-04T10:00:00Z)
judge grade lab.yaml class --out out --json -)sh")
                                 .output;
    EXPECT_EQ(json_at(json, "/students/0/total"), "100");
    EXPECT_EQ(json_at(json, "/students/1/total"), "80");
    EXPECT_THAT(json_at(json, "/notes"), HasSubstr("forge"));
}

}  // namespace
}  // namespace judge
