#include "problems/formats/load.hpp"

#include <array>
#include <functional>

#include "support/basics.hpp"
#include "support/languages.hpp"

namespace judge {
namespace {

class Loading : public testing::Test {
protected:
    Problem load(const Files& files) {
        folder_ = scratch_.make_folder();
        write_files(folder_.path(), files);
        return load_problem(folder_.path(), built_in_languages());
    }

    /// Why judging would stop, or nothing.
    std::string obstacle(const Files& files) {
        return refusal_or_nothing([&] { require_whole(load(files)); });
    }

    static Files with(Files files, const Files& more) {
        for (const auto& [name, text] : more) files[name] = text;
        return files;
    }

    static double score_of(const Problem& problem, const std::string& passes) {
        SubmissionResult result;
        for (const auto& test : problem.tests)
            result.tests.push_back(
                {.name = test.name,
                 .verdict = passes.at(result.tests.size()) == '+' ? Verdict::AC : Verdict::WA});
        conclude(result, problem.scoring);
        return result.score.value();
    }

    const Files plain{{"1.in", "1"}, {"1.out", "2"}};
    const Files package{{"problem.yaml", "name: P"}, {"data/secret/1.in", "1"}, {"data/secret/1.ans", "2"}};

private:
    static std::string refusal_or_nothing(const std::function<void()>& step) {
        try {
            step();
        } catch (const InputError& error) {
            return error.what();
        }
        return "";
    }

    Scratch scratch_;
    OwnedFolder folder_;
};

TEST_F(Loading, WhatCouldChangeAVerdictStopsJudgingUntilItIsIgnored) {
    for (const char* file : {"2.ans", "2.out", "1.expected", "checker.cpp", "check/main.py", "limits.txt",
                             "config.json", "judge.yml", "1.args"}) {
        EXPECT_THAT(obstacle(with(plain, {{file, "time"}})), HasSubstr(file));
        EXPECT_EQ(obstacle(with(plain, {{file, "time"}, {"judge.yaml", std::string("ignore: ") + file}})),
                  "");
    }
    for (const char* file : {"data/secret/2.ans", "data/secret/2.in.txt", "data/secret/test_group.yml",
                             "checker.cpp", "output_validators/v.py", "test_group.yaml"})
        EXPECT_THAT(obstacle(with(package, {{file, ""}})), HasSubstr(file));
}

TEST_F(Loading, SettingsOfAFrameworkMustBeListedWithItsTests) {
    const Files suite{{"tests/test_a.py", "def test_a(): pass\n"},
                      {"pyproject.toml", "[tool.black]\n"},
                      {"pytest.ini", ""}};
    EXPECT_THAT(obstacle(with(suite, {{"judge.yaml", "unit_tests: tests"}})), HasSubstr("pytest.ini"));
    EXPECT_EQ(obstacle(with(suite, {{"judge.yaml", "unit_tests: [tests, pytest.ini]"}})), "");
    EXPECT_EQ(obstacle(with(suite, {{"judge.yaml", "{unit_tests: tests, ignore: pytest.ini}"}})), "");
}

TEST_F(Loading, WhatTeachersKeepBesideTestsStopsNothing) {
    EXPECT_EQ(obstacle(with(plain, {{"a.out", "\177ELF"},
                                    {"solution.cpp", ""},
                                    {"check_prime.py", ""},
                                    {"output.txt", ""},
                                    {"task.txt", "time"},
                                    {"run_tests.sh", ""},
                                    {"slurm-12.out", ""},
                                    {"1.out.bak", ""},
                                    {"class/ann/check.py", ""},
                                    {"out/1.txt", "2"}})),
              "");
    EXPECT_EQ(obstacle(with(plain, {{"checker.cpp", ""}, {"judge.yaml", "checker: checker.cpp"}})), "");
}

TEST_F(Loading, AMisspeltHalfOrKeyIsNeverPassedOver) {
    EXPECT_THAT(obstacle({{"in/a.txt", ""}, {"out/a.txt", ""}, {"in/big.txt", ""}, {"out/bgi.txt", ""}}),
                HasSubstr("has no"));
    EXPECT_THAT(obstacle({{"problem.yaml", ""},
                          {"generators/generators.yaml", "data: {secret: {data: {a: {genrate: g.py}}}}"}}),
                HasSubstr("unknown key 'genrate'"));
}

TEST_F(Loading, LimitsComeFromAnyFileThatStatesThem) {
    const auto seconds = [&](const Files& files) { return in_seconds(load(files).limits.time); };
    EXPECT_EQ(seconds(with(plain, {{".timelimit", "6.5\r\n"}})), 6.5);
    EXPECT_EQ(seconds(with(package, {{"domjudge-problem.ini", "probid = A\ntimelimit='3'\n"}})), 3);
    EXPECT_EQ(seconds(with(plain, {{".timelimit", "6"}, {"judge.yaml", "time_limit: 4"}})), 4);
    EXPECT_THAT(obstacle(with(plain, {{".timelimit", "fast"}})),
                HasSubstr(".timelimit:1: expected a time limit"));
}

TEST_F(Loading, LanguagesAreKnownByTheirUsualSpellings) {
    const Problem problem = load(with(plain, {{"judge.yaml", R"(
languages: [Python 3, C++, "c# JS", golang]
flags: {Java: -g}
allowances: {python: {time_factor: 3}}
)"},
                                              {"include/Python/given.py", ""}}));
    EXPECT_THAT(texts_of(problem.languages), ElementsAre("python3", "cpp", "csharp", "javascript", "go"));
    EXPECT_THAT(problem.flags.at(LanguageId(language_named("java"))), ElementsAre("-g"));
    EXPECT_EQ(problem.limits_for(language_named("python3")).time, problem.limits.time * 3);
    EXPECT_EQ(problem.include_folder_for(language_named("python3")).filename(), "Python");
    EXPECT_TRUE(problem.allows(language_named("pypy3")));
    EXPECT_FALSE(problem.allows(language_named("c")));
}

TEST_F(Loading, AnUnknownLanguageIsRefusedAtItsLine) {
    for (const std::string line :
         {"languages: [c, pyton]", "flags: {pyton: -O}", "allowances: {pyton: {time_factor: 2}}"})
        EXPECT_THAT(obstacle(with(plain, {{"judge.yaml", "time_limit: 1\n" + line}})),
                    HasSubstr("judge.yaml:2: unknown language 'pyton'"));
}

TEST_F(Loading, APackageMayAlsoListLanguagesOfOtherJudges) {
    const auto listing = [&](const std::string& names) {
        return with(package, {{"problem.yaml", "problem_format_version: 2025-09\nlanguages: " + names}});
    };
    EXPECT_THAT(texts_of(load(listing("[python, scala]")).languages), ElementsAre("python3"));
    EXPECT_THAT(load(listing("all")).languages, IsEmpty());
    EXPECT_THAT(obstacle(listing("[scala]")), HasSubstr("runs none of these languages"));
    EXPECT_THAT(obstacle(listing("[cpp, pyton]")), HasSubstr("problem.yaml:2: unknown language 'pyton'"));
}

TEST_F(Loading, CheckerArgumentsComeInEveryFormOfTheFormats) {
    const auto arguments = [&](const Files& files) {
        return join(load(files).tests.at(0).settings.checker_arguments, " ");
    };
    EXPECT_EQ(arguments(with(plain, {{"test_group.yaml", "output_validator_args: [case_sensitive]"}})),
              "case_sensitive");
    EXPECT_EQ(
        arguments(with(
            package, {{"problem.yaml", "{problem_format_version: 2025-09, constants: {eps: 0.5}}"},
                      {"data/secret/test_group.yaml", "output_validator_args: [float_tolerance, {{eps}}]"}})),
        "float_tolerance 0.5");
    EXPECT_EQ(arguments(with(package,
                             {{"problem.yaml", "validation: custom"},
                              {"output_validators/c.py", ""},
                              {"data/testdata.yaml", "output_validator_flags: {name: c, flags: strict}"}})),
              "strict");
}

TEST_F(Loading, OtherJudgesProblemsAreRefusedByName) {
    const std::vector<std::array<std::string, 3>> formats{
        {"DMOJ", "init.yml", "test_cases: []"},
        {"Hydro", "config.yaml", "checker_type: testlib"},
        {"Hydro", "problem.yaml", "pid: 1"},
        {"CMS", "task.yaml", "n_input: 2"},
        {"Library Checker", "info.toml", "[[tests]]"},
        {"FPS", "a.xml", "<fps version='1'>"},
        {"CodeRunner", "q.xml", "<question type=\"coderunner\">"}};
    for (const auto& [name, file, text] : formats) {
        EXPECT_THAT(obstacle(with(plain, {{file, text}})), HasSubstr(name));
        EXPECT_EQ(obstacle(with(plain, {{file, text}, {"judge.yaml", "ignore: " + file}})), "");
    }
}

TEST_F(Loading, ClassroomTestsKeepTheirCommandsAndPoints) {
    const Problem problem = load(
        {{".github/classroom/autograding.json", R"({"tests": [{"name": "Builds", "run": "make", "points": 4},
{"name": "Two words", "run": "./a.out 'a b' | sort", "input": "1\r\n2", "output": "3", "comparison": "exact", "points": 5},
{"name": "Other", "setup": "sudo -H pip3 install pytest", "run": "./a.out", "output": "x", "points": 1}]})"}});
    EXPECT_THAT(problem.test_names(), ElementsAre("secret/1-builds", "secret/2-two-words", "secret/3-other"));
    EXPECT_EQ(problem.suites.at(1)->command, "./a.out 'a b' | sort");
    EXPECT_THAT(problem.suites.at(2)->setup,
                testing::AllOf(HasSubstr("make"), testing::Not(HasSubstr("pip"))));
    EXPECT_EQ(problem.tests[1].input_text, "1\n2");
    EXPECT_EQ(problem.tests[2].settings.comparison.style, ComparisonOptions::Style::ClassroomIncluded);
    EXPECT_EQ(score_of(problem, "++-"), 9);
}

TEST_F(Loading, ASecretSuiteLiesOverThePublicOneAndItsDataIsNoTest) {
    const Problem problem = load({{"judge.yaml", "unit_tests: [sample, hidden]"},
                                  {"sample/test_a.py", "def test_a(): pass"},
                                  {"sample/1.in", ""},
                                  {"sample/1.ans", ""},
                                  {"hidden/test_b.py", "def test_b(): open('input1.txt')"},
                                  {"hidden/input1.txt", ""},
                                  {"hidden/output1.txt", ""}});
    EXPECT_THAT(problem.test_names(), ElementsAre("sample/1", "sample/test_a.py", "secret/test_b.py"));
    EXPECT_FALSE(has_file(problem.suites.at(0)->files, "test_b.py"));
    EXPECT_TRUE(has_file(problem.suites.at(1)->files, "test_a.py"));
    EXPECT_THAT(problem.suites[1]->test_files, ElementsAre("test_b.py", HasSubstr(problem.suites[1]->mark)));
}

TEST_F(Loading, ClassroomTestsThatCannotRunHereAreRefusedByName) {
    for (const std::string rest :
         {R"("run": "npm test")", R"("setup": "wget example.invalid/t", "run": "./t")",
          R"("run": "sh test.sh")", R"("run": "./a", "input": "1", "expected_output": "1")"})
        EXPECT_THAT(obstacle({{"autograding.json", R"({"tests": [{"name": "First", )" + rest + "}]}"}}),
                    HasSubstr("the test 'First'"));
}

TEST_F(Loading, VplCasesWithATagOfGiotesAreReadAsThatDoes) {
    const Problem problem =
        load({{"vpl_evaluate.cases",
               "Case 1 = a\nFail output message = For <<<input>>>\nsay <<<expected_output>>>\n"
               "Input = abc\nOutput = 3\nCase 2 = b\nOutput = /a\\nb\\./\n"}});
    EXPECT_EQ(problem.tests.at(0).input_text, "abc\n");
    EXPECT_EQ(problem.tests.at(0).settings.hint, "For abc say 3");
    EXPECT_EQ(problem.tests.at(1).answer_text, "/a\nb\\./");
}

TEST_F(Loading, BapcCommandsHaveConstantsAndQuotes) {
    const Problem problem =
        load({{"problem.yaml", "problem_format_version: 2025-09\nconstants: {most: 9}"},
              {"generators/g.py", ""},
              {"submissions/accepted/a.py", ""},
              {"generators/generators.yaml", "data: {secret: {data: {one: 'g.py {{most}} \"a b\"'}}}"}});
    EXPECT_THAT(problem.tests.at(0).generator.value().arguments, ElementsAre("9", "a b"));
}

TEST(LargeYaml, IsRefusedByItsValuesAndNotByItsTexts) {
    const std::string values = "[" + join(std::vector<std::string>(200'001, "1"), ",") + "]";
    EXPECT_THROW(Yaml::parse("a: " + values, "f"), InputError);
    EXPECT_EQ(Yaml::parse("a: '" + values + "'\nb: |\n  " + values, "f").entries().size(), 2);
}

TEST_F(Loading, VplCasesDeductFromTheFullGrade) {
    const Problem problem =
        load({{"data.txt", ""},
              {"solution.c", ""},
              {"vpl_evaluate.cases",
               "Case = One\r\nInput =data.txt\r\nsolution.c\r\nOutput = x = 1\r\noutput=2\r\nGrade reduction "
               "= 80%\r\nFail message = Look\r\ncase=Two\r\noutput=3\r\n"}});
    const TestCase& first = problem.tests.at(0);
    EXPECT_EQ(first.input_text, "data.txt\nsolution.c\n");
    EXPECT_EQ(first.answer_text, " x = 1\noutput=2");
    EXPECT_EQ(first.settings.hint, "Look");
    EXPECT_THAT(first.named_files, ElementsAre(testing::Key("data.txt")));
    EXPECT_EQ(score_of(problem, "++"), 100);
    EXPECT_EQ(score_of(problem, "-+"), 20);
    EXPECT_EQ(score_of(problem, "+-"), 50);
    EXPECT_EQ(score_of(problem, "--"), 0);
    EXPECT_THAT(obstacle({{"vpl_evaluate.cases", "case=a\noutput=1\nprogram to run=/bin/sh"}}),
                HasSubstr("cases:3: VPL's 'programtorun'"));
}

TEST_F(Loading, GeneratorsYamlMakesTheTestsThatDataLacks) {
    const Problem problem = load(
        with(package, {{"generators/g.py", ""},
                       {"submissions/accepted/a.py", ""},
                       {"data/sample/1.in", ""},
                       {"data/sample/1.ans", ""},
                       {"generators/generators.yaml",
                        "data:\n  sample: {data: {'1': {in: '4'}}}\n  secret:\n    data:\n      - tiny: {in: "
                        "'7', ans: '8'}\n      - random: {generate: 'g.py {seed} {count}', count: 2}\n"}}));
    EXPECT_THAT(problem.test_names(), ElementsAre("sample/1", "secret/1", "secret/1-tiny",
                                                  "secret/2-random-1", "secret/3-random-2"));
    EXPECT_EQ(problem.tests[2].answer_text, "8\n");
    // The SHA-512 values of "g.py {seed} 1" and ":1g.py {seed} 2", modulo 2 to the 31st.
    EXPECT_THAT(problem.tests[3].generator->arguments, ElementsAre("191425195", "1"));
    EXPECT_THAT(problem.tests[4].generator->arguments, ElementsAre("1108298469", "2"));
}

TEST_F(Loading, APackageWithoutSecretTestsGetsAWarning) {
    EXPECT_THAT(load({{"problem.yaml", ""}, {"data/sample/1.in", ""}, {"data/sample/1.ans", ""}})
                    .remarks.at(0)
                    .message,
                HasSubstr("no secret tests"));
}

}  // namespace
}  // namespace judge
