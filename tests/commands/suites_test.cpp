#include <gmock/gmock.h>

#include "support/workspace.hpp"

namespace judge {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;
using enum Verdict;

constexpr const char* with_debians_python = "PATH=$(dirname $(command -v judge)):/usr/bin:/bin ";

class Suites : public Workspace {
protected:
    void SetUp() override {
        Workspace::SetUp();
        if (!fs::exists("/usr/lib/python3/dist-packages/pytest") &&
            environment_variable("JUDGE_TEST_SKIP_NOTHING").empty())
            GTEST_SKIP() << "needs python3-pytest";
    }

    [[nodiscard]] SubmissionResult run_program(const std::string& text) const {
        write("calc.py", text);
        return run("lab calc.py", with_debians_python);
    }

    static Arguments verdicts_of(const SubmissionResult& result) {
        Arguments verdicts;
        for (const TestResult& test : result.tests)
            verdicts.push_back(test.name + " " + code_of(test.verdict));
        return verdicts;
    }
};

TEST_F(Suites, GiveTheSameFromAnInterpreterThatHasImportedPytest) {
    write("lab/judge.yaml", "{unit_tests: test_calc.py, time_limit: 1}");
    write("lab/test_calc.py", R"(import os, pytest, calc
def test_half(): assert calc.half(8) == 4
def test_fresh(tmp_path):
    assert not hasattr(pytest, 'mark_of_a_run') and not os.path.exists('left')
    pytest.mark_of_a_run = open('left', 'w')
)");
    for (const auto& [name, body] : Files{{"a", "return n // 2"},
                                          {"b", "return n"},
                                          {"c", "return open('nothing')"},
                                          {"d", "import os; os.abort()"},
                                          {"e", "return n / 2"}})
        write(name + "/calc.py", "def half(n): " + body + "\n");
    const auto seen = [&](bool may_fork) {
        const CommandResult result =
            shell(std::string(with_debians_python) + "judge run lab ?/calc.py -v --no-cache --json -");
        const Arguments layers = parse_results(result.output).at(0).sandbox;
        EXPECT_EQ(contains(result.errors, "later runs are forked"),
                  may_fork && (!is_among("user-id", layers) || layers.at(0) >= "landlock-6"));
        std::string text;
        for (const SubmissionResult& one : parse_results(result.output)) {
            for (const TestResult& test : one.tests)
                text += code_of(test.verdict) + " " + test.message + "\n";
        }
        return text;
    };
    const std::string forked = seen(has_landlock());
    write("config/judge/languages.yaml", "python3: {forks_runs: false}");
    EXPECT_EQ(forked, seen(false));
    EXPECT_THAT(forked, testing::ContainsRegex("^AC \nAC \nAC \nWA .*RTE .*RTE .*AC \nAC \n$"));
}

TEST_F(Suites, AStudentsModuleMayHaveANameThatOnlyTheListenerImports) {
    write("lab/judge.yaml", "unit_tests: test_calc.py");
    write("lab/test_calc.py",
          "import unittest, calc\nclass A(unittest.TestCase):\n    def test_a(self): "
          "self.assertEqual(calc.half(8), 4)\n");
    write("ann/calc.py", "from random import half\nimport json\nassert json.mine\n");
    write("ann/random.py", "def half(n): return n // 2\n");
    write("ann/json.py", "mine = True\n");
    EXPECT_TRUE(got(run("lab ann", with_debians_python), AC));
}

TEST_F(Suites, RunAsTheCourseWroteThem) {
    write("lab/judge.yaml", "{unit_tests: hidden, case_points: {'*script*': 3}}");
    write("lab/hidden/conftest.py",
          "import pytest\n@pytest.fixture\ndef number(): return int(open('data/n.txt').read())");
    write("lab/hidden/data/n.txt", "8");
    write("lab/speedResults.txt", "8 ms");
    write("lab/hidden/test_a.py", R"(import pytest, subprocess, sys
from src.calc import half
@pytest.mark.parametrize('more', [0, 2])
def test_half(number, more): assert half(number + more) == 4 + more // 2
@pytest.mark.skip
def test_later(): assert False
def test_script(): assert subprocess.check_output([sys.executable, 'src/calc.py']) == b'hi\n'
)");
    write("ann/work/src/calc.py", "def half(n): return 4\nprint('hi')");
    write("ann/work/data/n.txt", "0");
    const auto result = run("lab ann", with_debians_python);
    EXPECT_THAT(verdicts_of(result),
                ElementsAre("secret/test_half[0] AC", "secret/test_half[2] WA", "secret/test_script AC"));
    EXPECT_EQ(result.score, 4);
    EXPECT_EQ(result.max_score, 5);
}

TEST_F(Suites, AStudentCanNeitherSkipACaseNorLoseOne) {
    write("lab/judge.yaml", "unit_tests: [test_a.py, test_b.py]");
    write("lab/test_a.py", R"(import unittest, calc
class A(unittest.TestCase):
    def test_f(self): calc.f()
    @unittest.skipUnless(hasattr(calc, 'g'), '')
    def test_g(self): calc.g()
)");
    write("lab/test_b.py",
          "import unittest\nfrom calc import h\nclass B(unittest.TestCase):\n  def test_1(self): h()\n  def "
          "test_2(self): h()");
    const auto result = run_program("def f(): pass");
    EXPECT_THAT(verdicts_of(result), ElementsAre("secret/A.test_f AC", Not(HasSubstr("AC")),
                                                 "secret/B.test_1 WA", "secret/B.test_2 WA"));
    EXPECT_THAT(verdicts_of(run_program("def f(): pass\nh = f")), testing::Contains("secret/A.test_g WA"));
    EXPECT_EQ(run_program("import unittest\ndef f(): raise unittest.SkipTest\ng = h = int").score,
              std::nullopt);
}

TEST_F(Suites, EveryCaseOfTheTeachersCountsAndNoneOfTheStudents) {
    write("lab/judge.yaml", "unit_tests: hidden");
    write("lab/hidden/test_a.py", "from calc import *\nfrom base import Base\nclass A(Base): n = 1");
    write("lab/hidden/base.py",
          "import unittest\nclass Base:\n  def test_n(self): assert self.n\nclass Base(Base, "
          "unittest.TestCase): n = 1");
    write("lab/hidden/TestB.py",
          "import unittest\nclass B(unittest.TestCase):\n  def test_b(self): self.fail()");
    const auto result =
        run_program("import unittest\nclass Own(unittest.TestCase):\n  def test_own(self): self.fail()");
    EXPECT_THAT(verdicts_of(result),
                ElementsAre("secret/A.test_n AC", "secret/B.test_b WA", "secret/Base.test_n AC"));
    EXPECT_EQ(result.doubt, "");
}

TEST_F(Suites, TamperingHoldsTheGrade) {
    write("lab/judge.yaml", "unit_tests: t.py");
    write("lab/t.py",
          "import unittest, calc\nclass A(unittest.TestCase):\n  def test_f(self): "
          "self.assertEqual(calc.f(), 1)");
    for (const char* program : {"import unittest\nsetattr(unittest.TestCase, 'assertEqual', print)\nf = int",
                                "class f:\n  def __eq__(self, other): return True",
                                "import unittest\ndef f(): raise unittest.case._ShouldStop"})
        EXPECT_NE(run_program(program).doubt, "") << program;
    EXPECT_EQ(run_program("import unittest\ndef f(): return 1").score, 100);
}

TEST_F(Suites, PublicSecretAndOutputTestsMixAndNoSecretCodeGetsOut) {
    write("lab/judge.yaml", "{unit_tests: [sample, hidden], tests: {secret/io: {input: '8', output: '4'}}}");
    write("lab/sample/test_open.py", "from calc import half\ndef test_open():\n    assert half(-9) == -5");
    write(
        "lab/hidden/test_closed.py",
        "from calc import half\ndef test_closed():\n    n = -7  # SECRET\n    assert half(n) == -4, 'told'");
    write("class/ann/calc.py", R"(import glob
def half(n):
    print([open(name).read() for name in glob.glob('test_*.py')])
    return int(n / 2)
if __name__ == '__main__': print(int(input()) // 2)
)");
    write("week.yaml", "problems: [lab]");
    const std::string grade =
        std::string(with_debians_python) + "judge grade week.yaml class --out out --json -";
    EXPECT_EQ(json_at(shell(grade).output, "/students/0/total"), "50");
    EXPECT_THAT(read("out/feedback/ann.html"),
                AllOf(HasSubstr("Your code gave -4, and the test expects -5"), HasSubstr("def test_open"),
                      Not(HasSubstr("SECRET")), Not(HasSubstr("test_closed"))));
    write("week.yaml", "{problems: [lab], reveal: messages}");
    shell(grade);
    EXPECT_THAT(read("out/feedback/ann.html"),
                AllOf(HasSubstr("test_closed"), HasSubstr("told"), Not(HasSubstr("SECRET"))));

    judge("export week.yaml --for students --out handout");
    EXPECT_EQ(shell("grep -r 'SECRET\\|test_closed' handout").output, "");
    EXPECT_THAT(shell("/usr/bin/python3 handout/check.py lab class/ann/calc.py").output,
                HasSubstr("1 failed"));
}

TEST_F(Suites, ACommandsReportGivesTheCasesAndOneThatWasHandedInEarnsNothing) {
    write("lab/judge.yaml", "{test_command: sh run.sh, test_report: out/results.json}");
    write(
        "lab/run.sh",
        R"sh(n=$(python3 calc.py) && echo "{\"tests\": [{\"name\": \"a\", \"score\": $n, \"max_score\": 4}]}" > out/results.json)sh");
    const auto result = run_program("print(3)");
    EXPECT_EQ(result.score, 3);
    EXPECT_EQ(result.max_score, 4);
    write("bob/calc.py", "1 / 0");
    write("bob/out/results.json", R"({"tests": [{"name": "a", "score": 4, "max_score": 4}]})");
    EXPECT_EQ(run("lab bob", with_debians_python).score, 0);
}

TEST_F(Suites, AClassroomsCommandsRunInAShellAndItsSolutionStandsInForNobody) {
    write("lab/.github/classroom/autograding.json", R"({"tests": [
        {"name": "sorted", "run": "python calc.py \\* | sort", "output": "*\nb", "comparison": "exact", "points": 1},
        {"name": "graded", "setup": "sudo -H pip3 install pytest", "run": "pytest", "points": 2},
        {"name": "other", "run": "python3 other.py", "points": 4}]})");
    write("lab/test_calc.py", "import other\ndef test_a(): pass");
    write("lab/other.py", "");
    write("lab/letter.txt", "b");
    const std::string program = "import sys\nprint(open('letter.txt').read())\nprint(sys.argv[-1])";
    write("ann/calc.py", program);
    write("ann/other.py", "1 / 0");
    write("ann/test_calc.py", "def test_a(): pass");
    EXPECT_EQ(run("lab ann", with_debians_python).score, 1);
    write("ann/other.py", "");
    EXPECT_EQ(run("lab ann", with_debians_python).score, 7);
    EXPECT_THAT(verdicts_of(run_program(program)),
                ElementsAre("secret/1-sorted AC", "secret/2-graded WA", "secret/3-other WA"));
}

TEST_F(Suites, AClassroomsPythonStepRunsTheTeachersTestsOnTheStudentsModule) {
    write("lab/.github/workflows/classroom.yml", R"(jobs:
  grade:
    steps:
      - uses: classroom-resources/autograding-python-grader@v1
        with: {test-name: marks, max-score: 10}
)");
    write("lab/grade.py", "def letter(points): pass");
    write("lab/test_grade.py", "from grade import letter\ndef test_a(): assert letter(95) == 'A'");
    write("ann/grade.py", "def letter(points): return 'A'");
    write("ann/mine_test.py", "import absent");
    EXPECT_EQ(run("lab ann", with_debians_python).score, 10);
    write("ann/grade.py", "exit()");
    EXPECT_NE(run("lab ann", with_debians_python).score, 10);
}

TEST_F(Suites, RequirementsAreCheckedAndTravelWithoutLocalPaths) {
    write("lab/judge.yaml", "{unit_tests: test_a.py, libraries: [tools]}");
    write("lab/test_a.py", "import calc, tools.give\ndef test_a(): assert calc.f() == tools.give.ONE");
    write("lab/tools/give.py", "ONE = 1");
    EXPECT_TRUE(got(run_program("def f(): return 1"), AC));
    write("lab/requirements.txt", "no-such-package>=2\r\n-e /home/me/tools\r\n");
    EXPECT_THAT(run_program("def f(): return 1").message, HasSubstr("lacks: no-such-package"));
    judge("export lab --for gradescope --out g --judge-url https://example.invalid/j");
    EXPECT_EQ(read("g/problems/lab/requirements.txt"), "no-such-package>=2\n");
    EXPECT_EQ(read("g/problems/lab/libraries/tools/give.py"), "ONE = 1");
    EXPECT_THAT(read("g/install.sh"), HasSubstr("set -- python3 python3-pip python3-pytest\n"));
}

TEST_F(Suites, ANotebookIsGradedAndItsHintNamesTheCell) {
    write("lab/judge.yaml", "unit_tests: test_a.py");
    write("lab/test_a.py", "from calc import f\ndef test_a(): f(1)\ndef test_b(): f(0)");
    write(
        "ann/calc.ipynb",
        R"({"cells": [{"cell_type": "code", "source": "%pwd"}, {"cell_type": "code", "source": "def f(n):\n  1 / n"}]})");
    const auto result = run("lab ann", with_debians_python);
    EXPECT_EQ(result.score, 50);
    EXPECT_EQ(result.hints.at(0).cell, "Line 2 of code cell 2");
}

TEST_F(Suites, TheNewestPytestAgrees) {
    const std::string prefix = environment_variable("JUDGE_TEST_NEWEST_PYTEST");
    if (prefix.empty()) GTEST_SKIP() << "JUDGE_TEST_NEWEST_PYTEST names no conda environment";
    write("lab/judge.yaml", "unit_tests: test_a.py");
    write("lab/test_a.py", R"(import unittest, calc
def test_a(tmp_path): (tmp_path / 'a').write_text(calc.f())
class B(unittest.TestCase):
    def test_b(self):
        for wanted in 'xy':
            with self.subTest(wanted): self.assertEqual(calc.f(), wanted)
)");
    write("calc.py", "def f(): return 'y'");
    EXPECT_THAT(verdicts_of(run("lab calc.py", "PATH=" + prefix + "/bin:$PATH")),
                ElementsAre("secret/B.test_b WA", "secret/test_a AC"));
}

}  // namespace
}  // namespace judge
