# The frameworks for unit tests. A suite has the first one whose `signs` are in one of its files. Patterns are
# PCRE2's, and ^ and $ are a line's ends.
#
#   language, endings  what the tests are written in. Without `endings`, its sources and headers count
#   named, cases       a file holds cases if its path fits `named`; failing that, if its text fits `cases`
#   parts              files from the language's parts/ that are added. The run starts in the first
#   own_main, main     `main` is added as a source, unless one of the teacher's fits `own_main`
#   libraries          for the linker, or for the class path
#   needs, packages    a path that must exist, and the Debian packages that bundles install
#   extras             more libraries and packages, for tests that have a word
#   compile, run       replace the language's. The student's whole folder is then taken as it is
#   folder, marks      where the files of tests must lie, and paths that tell the top of a student's project
#   arguments          of every run. NAME=VALUE sets a variable. Without {report}, standard output is the report
#   one_case, list     are added to run one case, or to list them all. Each line that fits `listed` is a case
#   stands_in          whether the list is made without the student's code
#   report             listener (ours), junit-xml, catch-xml, tap, or text with a `case` pattern for each
#   planted            cases that must fail: one `each` for the first of `checks`, and for every other that the
#                      tests use. They go into `file`, or without one at the end of every file of tests
#   ignores            a student's files that could steer the framework, and are left out
#   tampering          holds the grade of a student whose source fits it
#   by_hand            the commands with which a handout runs the tests
#
# {tests} are the files that hold cases, {classes} their classes, and {teachers_files} all the teacher's sources.
# {case} is the one case. {escaped} is the same for a pattern, {last_part} without its parents, and {wild} with ? for each sign.
# {mark} is in the names of the planted cases, which are {planted}.

pytest:
  language: python3
  signs: '^\s*(import|from) pytest\b|^(async )?def test|\A(?![\s\S]*(TestCase|unittest))[\s\S]*?^class Test\w*(\(\))?:'
  named: &python_names '(^|/)(test(s|_[^/]*)?|[^/]*_tests?)\.py$'
  cases: '(?<!fixture\n)^\s*(async )?def test\w*\('
  parts: &python_parts [judge_suite.py, judge_cases.py, judge_imports.py, judge_loading.py]
  packages: [python3-pytest]
  arguments: [pytest, '{tests}', --, '{teachers_files}', --, '{modules}', 'JUDGE_REPORT={report}', 'JUDGE_MARK={mark}',
              JUDGE_IMPORTS=pytest unittest]
  one_case: &by_option ['--case={case}']
  list: [--list]
  stands_in: true
  report: listener
  planted:
    file: 'test_{mark}.py'
    start: "import pytest, unittest\ncase = unittest.TestCase()\n"
    each: "def test_{name}():\n    {check}\n"
    checks:
      assert: assert 1 == 2
      approx: assert 1 == pytest.approx(2)
      raises: 'with pytest.raises(ValueError): pass'
      assertEqual assertAlmostEqual assertIs: 'case.{word}(1, 2)'
      assertTrue: case.assertTrue(False)
  ignores: &python_settings
    [conftest.py, pytest.ini, .pytest.ini, pytest.toml, tox.ini, setup.cfg, pyproject.toml, sitecustomize.py,
     usercustomize.py, pytest.py, unittest.py, '*.dist-info', '*.egg-info', '*.pyc']
  tampering: &python_tampering
    '\b(_pytest|_ShouldStop|unittest\.case|judge_(cases|suite)|_getframe|f_back|gc\.get_(objects|referrers)|JUDGE_[A-Z]+)\b|mock\.ANY|mock import .*\bANY\b'
  by_hand: [[PYTHON, -m, pytest, -q, TESTS]]

unittest:
  language: python3
  signs: 'unittest|TestCase'
  named: *python_names
  cases: 'def test|load_tests'
  parts: *python_parts
  arguments: [unittest, '{tests}', --, '{teachers_files}', --, '{modules}', 'JUDGE_REPORT={report}', 'JUDGE_MARK={mark}',
              JUDGE_IMPORTS=unittest]
  one_case: *by_option
  list: [--list]
  stands_in: true
  report: listener
  planted:
    file: 'test_{mark}.py'
    start: "import unittest\nclass {mark}(unittest.TestCase):\n"
    each: "    def test_{name}(self):\n        {check}\n"
    checks:
      assertEqual assertAlmostEqual assertIs assertGreater assertGreaterEqual: 'self.{word}(1, 2)'
      assertNotEqual assertLess: 'self.{word}(1, 1)'
      assertListEqual assertCountEqual assertSequenceEqual assertIn: 'self.{word}([1], [2])'
      assertTrue assertIsNotNone: 'self.{word}(None)'
      assertFalse assertIsNone fail: 'self.{word}(1)'
      assertRaises: self.assertRaises(ValueError, int)
  ignores: *python_settings
  tampering: *python_tampering
  by_hand: [[PYTHON, -m, unittest, TESTS]]

doctest:
  language: python3
  endings: [.py, .txt, .rst, .md, .doctest]
  signs: &examples '^[ \t]*>>> '
  cases: *examples
  parts: *python_parts
  arguments: [doctest, '{tests}', --, '{teachers_files}', --, '{modules}', 'JUDGE_REPORT={report}', 'JUDGE_MARK={mark}',
              JUDGE_IMPORTS=doctest]
  one_case: *by_option
  list: [--list]
  report: listener
  planted: {file: '{mark}.txt', each: '{check}', checks: {any: ">>> 1\n2\n"}}
  ignores: *python_settings
  tampering: *python_tampering
  by_hand: [[PYTHON, -m, doctest, TESTS]]

JUnit 5:
  language: java
  signs: 'org\.junit\.jupiter'
  cases: &java_cases '@[\w.]*(Test|TestFactory|TestTemplate|Theory)\b|extends TestCase'
  parts: [JudgeJUnit5.java, JudgeReport.java]
  needs: /usr/share/java/junit-platform-launcher.jar
  packages: [junit5]
  libraries: [/usr/share/java/junit-jupiter-api.jar, /usr/share/java/junit-jupiter-engine.jar,
              /usr/share/java/junit-jupiter-params.jar, /usr/share/java/junit-platform-commons.jar,
              /usr/share/java/junit-platform-engine.jar, /usr/share/java/junit-platform-launcher.jar,
              /usr/share/java/apiguardian-api.jar, /usr/share/java/opentest4j.jar,
              /usr/share/java/univocity-parsers.jar]
  extras:
    'org\.junit\.([A-Z*]|run|rules)|junit\.framework|hamcrest':
      libraries: [/usr/share/java/junit-vintage-engine.jar, /usr/share/java/junit4.jar, /usr/share/java/hamcrest.jar]
    assertj: &assertj
      libraries: [/usr/share/java/assertj-core.jar, /usr/share/java/byte-buddy.jar]
      packages: [libassertj-core-java]
  arguments: &java_arguments ['{classes}', 'JUDGE_REPORT={report}', 'JUDGE_MARK={mark}']
  one_case: &by_variable ['JUDGE_CASE={case}']
  list: &lists_by_variable [JUDGE_LIST=1]
  report: listener
  planted:
    file: '{mark}.java'
    start: "import static org.junit.jupiter.api.Assertions.*;\nclass {mark} {\n"
    each: "@org.junit.jupiter.api.Test void {name}() { {check}; }\n"
    end: "}\n"
    checks: &java_checks
      assertEquals: assertEquals(1, 2)
      assertTrue: assertTrue(false)
      assertFalse: assertFalse(true)
      assertArrayEquals: 'assertArrayEquals(new int[] {1}, new int[] {2})'
      assert: assert false
  ignores: [junit-platform.properties, META-INF, module-info.java]
  tampering: &java_tampering
    '^\s*package\s+(org\.(junit|assertj|hamcrest|opentest4j)|junit\.framework)\b|\bclass\s+Assert(ions)?\b|JUDGE_[A-Z]+|Judge(Report|JUnit)'
  by_hand:
    - &javac [javac, -encoding, UTF-8, -cp, CLASSPATH, -d, ., SOURCES]
    - [java, -ea, -cp, CLASSPATH, org.junit.platform.console.ConsoleLauncher, --scan-classpath, ., -n, '.*']

JUnit 4:
  language: java
  signs: 'org\.junit\b|junit\.framework'
  cases: *java_cases
  parts: [JudgeJUnit4.java, JudgeReport.java]
  needs: /usr/share/java/junit4.jar
  packages: [junit4]
  libraries: [/usr/share/java/junit4.jar, /usr/share/java/hamcrest.jar]
  extras: {assertj: *assertj}
  arguments: *java_arguments
  one_case: *by_variable
  list: *lists_by_variable
  report: listener
  planted:
    file: '{mark}.java'
    start: "import static org.junit.Assert.*;\npublic class {mark} {\n"
    each: "@org.junit.Test public void {name}() { {check}; }\n"
    end: "}\n"
    checks: *java_checks
  ignores: [module-info.java]
  tampering: *java_tampering
  by_hand: [*javac, [java, -ea, -cp, CLASSPATH, org.junit.runner.JUnitCore, CLASSES]]

GoogleTest:
  language: cpp
  signs: '#\s*include\s*[<"].*\bg(test|mock)\.h'
  cases: '^\s*(TYPED_)?TEST(_F|_P)?\s*\('
  parts: [judge_gtest.cpp.in]
  own_main: &defines_main '\bint\s+main\s*\('
  main: |
    #include <gtest/gtest.h>
    int main(int count, char** words) { testing::InitGoogleTest(&count, words); return RUN_ALL_TESTS(); }
  packages: [libgtest-dev]
  libraries: [-lgtest, '-Wl,--wrap=mkstemp']
  extras: {gmock: {libraries: [-lgmock], packages: [libgmock-dev]}}
  arguments: ['GTEST_OUTPUT=xml:{report}', GTEST_BRIEF=1, TEST_TMPDIR=.tmp/]
  one_case: ['GTEST_FILTER={case}:{mark}*']
  list: [--gtest_list_tests, GTEST_FILTER=-*DISABLED_*]
  report: junit-xml
  planted:
    each: "TEST({name}, Fails) { {check}; }\n"
    checks:
      EXPECT_EQ ASSERT_EQ EXPECT_GT ASSERT_GT EXPECT_GE EXPECT_DOUBLE_EQ ASSERT_DOUBLE_EQ EXPECT_FLOAT_EQ: '{word}(1, 2)'
      EXPECT_NE ASSERT_NE EXPECT_LT ASSERT_LT: '{word}(1, 1)'
      EXPECT_TRUE ASSERT_TRUE: '{word}(false)'
      EXPECT_FALSE ASSERT_FALSE: '{word}(true)'
      EXPECT_NEAR ASSERT_NEAR: '{word}(1, 3, 1)'
      EXPECT_STREQ ASSERT_STREQ: '{word}("a", "b")'
  tampering: &native_tampering
    '#\s*undef\s+(TEST|EXPECT_|ASSERT_|REQUIRE|CHECK)|namespace\s+(testing|Catch|doctest)\b|testing::(internal|UnitTest)|GTEST_OUTPUT|\bUnity\.[A-Z]|JUDGE_[A-Z]+'
  by_hand: [[g++, -std=gnu++2a, -I., -o, tests.exe, SOURCES, LIBRARIES, -pthread], [./tests.exe]]

Catch2 3:
  language: cpp
  signs: '#\s*include\s*[<"](catch2/catch_\w+|.*catch_amalgamated)\.hpp'
  cases: &catch_cases '^\s*(TEMPLATE_\w*)?(TEST_CASE\w*|SCENARIO\w*)\s*\('
  own_main: *defines_main
  main: |
    #include <catch2/catch_session.hpp>
    int main(int count, char** words) { return Catch::Session().run(count, words); }
  extras: {'catch2/catch_(?!amalgamated)\w+\.hpp>': {libraries: [-lCatch2], packages: [libcatch2-dev]}}
  arguments: &catch_arguments [-r, xml, -o, '{report}', --order, decl]
  one_case: &catch_case ['{escaped},{mark}*']
  list: [--list-tests]
  report: catch-xml
  planted: &catch_planted
    each: "TEST_CASE(\"{name}\") { {check}; }\n"
    checks: {REQUIRE CHECK: '{word}(1 == 2)', REQUIRE_FALSE CHECK_FALSE: '{word}(1 == 1)'}
  tampering: *native_tampering
  by_hand: [[g++, -std=gnu++2a, -I., -o, tests.exe, SOURCES, LIBRARIES], [./tests.exe]]

Catch2:
  language: cpp
  signs: '#\s*include\s*[<"](.*/)?catch\.hpp'
  cases: *catch_cases
  own_main: '\bint\s+main\s*\(|#\s*define\s+CATCH_CONFIG_MAIN'
  main: |
    #define CATCH_CONFIG_MAIN
    #if __has_include("catch.hpp")
    #include "catch.hpp"
    #else
    #include <catch2/catch.hpp>
    #endif
  # Its own handler hides a crash, and does not compile with newer C libraries before version 2.13.5.
  libraries: [-DCATCH_CONFIG_NO_POSIX_SIGNALS]
  extras: {'<catch2/': {packages: [catch2]}}
  arguments: *catch_arguments
  one_case: *catch_case
  list: [--list-test-names-only]
  listed: '^"?(?<name>.+?)"?$'
  report: catch-xml
  planted: *catch_planted
  tampering: *native_tampering
  by_hand: &plain_cpp [[g++, -std=gnu++2a, -I., -o, tests.exe, SOURCES, LIBRARIES], [./tests.exe]]

doctest for C++:
  language: cpp
  signs: '#\s*include\s*[<"](.*/)?doctest\.h'
  cases: *catch_cases
  own_main: '\bint\s+main\s*\(|#\s*define\s+DOCTEST_CONFIG_IMPLEMENT'
  main: |
    #define DOCTEST_CONFIG_IMPLEMENT_WITH_MAIN
    #if __has_include("doctest.h")
    #include "doctest.h"
    #else
    #include <doctest/doctest.h>
    #endif
  libraries: [-DDOCTEST_CONFIG_NO_POSIX_SIGNALS]
  extras: {'<doctest/': {packages: [doctest-dev]}}
  arguments: [--reporters=xml, '--out={report}']
  one_case: ['--test-case={wild},{mark}*', --case-sensitive=true]
  list: [--list-test-cases]
  report: catch-xml
  planted:
    each: "TEST_CASE(\"{name}\") { {check}; }\n"
    checks: {CHECK REQUIRE: '{word}(1 == 2)', CHECK_FALSE REQUIRE_FALSE: '{word}(1 == 1)', CHECK_EQ REQUIRE_EQ: '{word}(1, 2)'}
  tampering: *native_tampering
  by_hand: *plain_cpp

Unity:
  language: c
  signs: '#\s*include\s*[<"](.*/)?unity\.h'
  cases: '^\s*RUN_TEST\s*\('
  parts: [judge_unity.c.in]
  own_main: *defines_main
  libraries: ['-Wl,--wrap=UnityDefaultTestRun,--wrap=UnityEnd']
  one_case: *by_variable
  list: *lists_by_variable
  listed: '^case (?<name>\w+)$'
  report:
    case: '\.c:\d+:(?<name>\w+):(\e\[\d+m)?((?<passed>PASS)|(?<failed>FAIL)|(?<skipped>IGNORE))(\e\[\d+m)?:? ?(?<message>.*)'
  # These run without setUp and tearDown, which may free what only the real cases allocate.
  planted:
    start: "void judge_plant(void (*run)(void));\n"
    each: |
      static void {name}(void) {
          Unity.CurrentTestName = "{name}";
          if (TEST_PROTECT()) { {check}; }
          UnityConcludeTest();
      }
      __attribute__((constructor)) static void plant_{name}(void) { judge_plant({name}); }
    checks:
      TEST_ASSERT_EQUAL_INT TEST_ASSERT_EQUAL TEST_ASSERT_EQUAL_UINT: '{word}(1, 2)'
      TEST_ASSERT_TRUE TEST_ASSERT: '{word}(0)'
      TEST_ASSERT_FALSE: TEST_ASSERT_FALSE(1)
      TEST_ASSERT_EQUAL_STRING: TEST_ASSERT_EQUAL_STRING("a", "b")
  tampering: *native_tampering
  by_hand: [[gcc, -std=gnu17, -I., -o, tests.exe, SOURCES, LIBRARIES, -lm], [./tests.exe]]

node --test for modules:
  language: javascript
  signs: '^\s*(import|\}) .*from\s*.node:test\b'
  cases: &node_cases 'node:test\b'
  run: &node_run ['{tool}', --test, --test-reporter=tap]
  arguments: &node_arguments ['{tests}']
  one_case: &node_case ['--test-name-pattern=^{last_part}$|{mark}']
  report: tap
  planted:
    start: "import judgeTest from 'node:test';\nimport judgeAssert from 'node:assert';\n"
    each: "judgeTest('{name}', () => { {check}; });\n"
    checks: &node_checks
      strictEqual equal deepStrictEqual deepEqual: 'judgeAssert.{word}(1, 2)'
      ok: judgeAssert.ok(false)
      throws: 'judgeAssert.throws(() => 1)'
  tampering: &node_tampering '\bassert(\.\w+)+\s*=[^=]|NODE_TEST_CONTEXT'
  by_hand: &node_by_hand [[node, --test, TESTS]]

node --test:
  language: javascript
  signs: *node_cases
  cases: *node_cases
  run: *node_run
  arguments: *node_arguments
  one_case: *node_case
  report: tap
  planted:
    start: ";const judgeAssert = require('node:assert');\n"
    each: "require('node:test')('{name}', () => { {check}; });\n"
    checks: *node_checks
  tampering: *node_tampering
  by_hand: *node_by_hand

go test:
  language: go
  signs: '^func (Test|Example)\w*\('
  cases: '^func Test\w*\(\w+ \*testing\.T'
  marks: [go.mod]
  compile:
    - /bin/sh
    - -ec
    - |
      export GO111MODULE=on GOFLAGS=-mod=mod GOPROXY=off
      [ -f go.mod ] || "$0" mod init course 2> /dev/null
      [ $# -gt 0 ] || exec "$0" vet ./...
      for file; do
          folder=./$(dirname "$file")
          [ -f "$folder/judge.test" ] || "$0" test -c -vet=off -o "$folder/judge.test" "$folder"
      done
    - '{tool}'
    - '{tests}'
  run:
    - /bin/sh
    - -c
    - |
      find . -name judge.test | sort | while read -r file; do
          cd "$HOME/${file%/*}" && ./judge.test -test.v "$@" -test.run "${JUDGE_CASE:+^${JUDGE_CASE%%/*}\$|^Test$JUDGE_MARK}" < /dev/null
      done
    - sh
  arguments: ['JUDGE_MARK={mark}']
  one_case: *by_variable
  list: [-test.list, .]
  listed: '^(?<name>(Test|Example)\w*)$'
  report:
    case: '--- ((?<passed>PASS)|(?<failed>FAIL)|(?<skipped>SKIP)): (?<name>\S+) \('
    message: '^(=== RUN +{escaped}| *--- FAIL: {escaped} .*)\n(?<message>(    (?!---).*\n)+|panic: .*)'
  planted:
    each: "func Test{name}(t *testing.T) { {check} }\n"
    checks: {any: t.Fail()}
  ignores: ['*_test.go']
  tampering: '"testing"|go:linkname'
  by_hand: [[go, test, ./...]]

cargo test:
  language: rust
  signs: &rust_cases '^\s*#\[test\]'
  cases: *rust_cases
  folder: tests
  marks: [Cargo.toml, src/lib.rs]
  packages: [cargo]
  compile:
    - /bin/sh
    - -ec
    - |
      [ $# -gt 0 ] || exec cargo check --offline --quiet --target-dir .tmp/target
      cargo test --offline --no-run --test '*' --target-dir .tmp/target 2> .tmp/said || { cat .tmp/said >&2; exit 1; }
      mkdir judge-tests
      sed -n 's/^ *Executable .*(\(.*\))$/\1/p' .tmp/said | while read -r file; do cp "$file" judge-tests; done
    - sh
    - '{tests}'
  run: [/bin/sh, -c, 'for file in judge-tests/*; do "$file" --test-threads=1 "$@"; done', sh]
  one_case: [--exact, '{case}', '{planted}']
  list: [--list]
  listed: '^(?<name>\S+): test$'
  report:
    case: '^test (?<name>\S+)( - should panic)? \.\.\. ((?<passed>ok)|(?<failed>FAILED)|(?<disabled>ignored))'
    message: '^---- {escaped} stdout ----\n(?<message>[\s\S]*?)\n(?=---- |failures:|note: run)'
  planted:
    each: "#[test]\n#[allow(non_snake_case)]\nfn {name}() { {check}; }\n"
    checks: {assert_eq: 'assert_eq!(1, 2)', assert: 'assert!(false)'}
  ignores: [build.rs, tests]
  tampering: 'macro_rules!\s*(assert|panic)'
  by_hand: [[cargo, test]]

# For `test_command` and the steps of a classroom. It has no signs, so no suite is taken for it.
shell:
  language: python3
  run: [/bin/sh, -c, 'eval "$1"', sh]
  report: any
  named: *python_names
  ignores: [conftest.py, pytest.ini, sitecustomize.py, usercustomize.py, pytest.py, unittest.py, '*.pyc']
  tampering: '\b(os\._exit|_pytest|_ShouldStop|unittest\.case)\b|^(sys\.)?(exit|quit)\(0?\)|TestCase\.\w+\s*=[^=]|^\s*package\s+org\.junit|#\s*undef\s+(TEST|EXPECT_|ASSERT_|REQUIRE|CHECK)'
