// Whatever makes judge faster must leave every result as it is.
#include "support/workspace.hpp"

namespace judge {
namespace {

using Levers = Workspace;

std::string outcomes(const std::vector<SubmissionResult>& results) {
    std::string text;
    for (const auto& result : results) {
        text += result.submission + " " + code_of(result.verdict) + " " + result.message + "\n";
        for (const auto& test : result.tests) text += code_of(test.verdict) + " " + test.message + "\n";
    }
    return text;
}

TEST_F(Levers, HeadersLinkerAndLinkModeChangeNoResult) {
    make_problem();
    const std::string ok = "int main() { std::cout << \"ok\"; }\n";
    const std::map<std::string, std::string> programs{
        {"lacks_include", "#include <cstdio>\n" + ok},
        {"lacks_one_of_two", "#include <iostream>\nstd::vector<int> v; std::map<int, int> m;\n" + ok},
        {"debug_first",
         "#define _GLIBCXX_DEBUG\n#include <iostream>\n#include <vector>\n"
         "int main() { std::vector<int> v(1); v.reserve(9); v[5] = 1; std::cout << \"ok\"; }"},
        {"int_first", "#define int long long\n#include <iostream>\nsigned main() { std::cout << \"ok\"; }"},
        {"int_after",
         "#include <iostream>\n#define int long long\nsigned main() { if (sizeof(int) == 8) std::cout << "
         "\"ok\"; }"},
        {"named_visit",
         "#include <iostream>\nusing namespace std;\nint visit[3];\nint main() { if (!visit[1]) cout << "
         "\"ok\"; }"},
        {"hidden_include", "// \\\n#include <iostream>\n" + ok},
        {"pragma_first", "#pragma GCC poison cout\n#include <iostream>\nint main() {}"},
        {"strings",
         "#include <iostream>\n#pragma pack(1)\nint use, text, copy;\nint main() { std::string s(\"o\"); "
         "s.append(std::wstring(L\"k\").size(), 'k'); std::cout << s; }"},
        {"throws",
         "#include <iostream>\nint main() { try { throw 1; } catch (int) { std::cout << \"ok\"; } }"},
        {"counts_lines",
         "#include <iostream>\nint main() { std::cout << __LINE__ << __COUNTER__ << __FILE__; }"}};
    for (const auto& [name, source] : programs) write("s/" + name + ".cpp", source);
    for (const std::string number : {"1", "2", "3", "4"})
        write("map" + number + ".cpp",
              "#include <iostream>\n#include <map>\n#include <vector>\n" + ok + "//" + number);

    run_all("p map?.cpp");
    const CommandResult fast = judge("run p s/*.cpp -v --json -");
    EXPECT_THAT(fast.errors, testing::AllOf(HasSubstr(" -include "), HasSubstr(" -static ")));
    write("config/judge/languages.yaml",
          "cpp: {precompiles_headers: false, link: [-s], flags_if_installed: {}}");
    const CommandResult plain = judge("run p s/*.cpp -v --json -");
    EXPECT_THAT(plain.errors, Not(testing::ContainsRegex(" -include | -static |-fuse-ld")));
    EXPECT_EQ(outcomes(parse_results(fast.output)), outcomes(parse_results(plain.output)));

    std::string verdicts;
    for (const auto& result : parse_results(fast.output)) verdicts += code_of(result.verdict) + " ";
    EXPECT_EQ(verdicts, "WA RTE CE AC CE CE CE AC CE AC AC ");
}

TEST_F(Levers, EditingOneProgramEarnsAPrecompiledHeader) {
    make_problem();
    std::vector<bool> used_one;
    for (int edit = 0; edit < 4; ++edit) {
        write("a.cpp", "#include <iostream>\nint main() { std::cout << " + std::to_string(edit) + "; }");
        used_one.push_back(contains(judge("run p a.cpp -v -j1").errors, " -include "));
    }
    EXPECT_THAT(used_one, ElementsAre(false, false, true, true));
}

TEST_F(Levers, BuildingACheckerReadiesTheCommonestHeader) {
    make_problem();
    write("p/output_validator/check.cpp", "int main() { return 42; }");
    write("a.cpp", "#include <queue>\n#include <iostream>\nint main() {}");
    EXPECT_THAT(judge("run p a.cpp -v").errors, HasSubstr(" -include "));
}

TEST_F(Levers, SharedBuildsAndChecksGiveWhatEachProgramGetsAlone) {
    make_problem();
    write("p/data/secret/2.in", "2\n");
    write("p/data/secret/2.ans", "ok\n");
    write_c("p/output_validator/check.c", R"(return getchar() == fgetc(fopen(argv[1], "r")) ? 42 : 43;)");
    write_c("a.c", "putchar('1');");
    write_c("b.c", "putchar('1');");
    write_c("c.c", "static int runs; putchar(getchar() + runs++);");
    const std::string together = outcomes(run_all("p a.c b.c c.c"));
    std::string alone;
    for (const std::string name : {"a.c", "b.c", "c.c"})
        alone += outcomes(run_all("p " + name, "JUDGE_CACHE_DIR=for-" + name));
    EXPECT_EQ(together, alone);
    EXPECT_THAT(together, testing::ContainsRegex("a.c WA.*b.c WA.*c.c AC"));
}

TEST_F(Levers, ARegradeNeedsAProgramsFilesOnlyForANewTest) {
    make_problem();
    write_c("a.c", R"(puts("ok");)");
    const std::string first = outcomes(run_all("p a.c"));
    shell("find cache -size +100k -delete");
    const CommandResult again = judge("run p a.c -v --json -");
    EXPECT_EQ(outcomes(parse_results(again.output)), first);
    EXPECT_THAT(again.errors, Not(HasSubstr(" run ")));
    write("p/data/secret/2.in", "2\n");
    write("p/data/secret/2.ans", "ok\n");
    EXPECT_EQ(run("p a.c").count(Verdict::AC), 2);
}

TEST_F(Levers, ABatchOfGeneratorCallsPrintsWhatSingleCallsDo) {
    write("gen.cpp",
          "#include <judgekit/generator.hpp>\nint calls;\nint main(int c, char** v) { return "
          "judgekit::run_generator(c, v, "
          "[](auto& random, auto&) { judgekit::print_line(random.between(1, 1000000), ++calls); }); }");
    const auto lines = split_lines(shell(R"(g++ -std=c++17 -I"$SOURCE/checkers/include" gen.cpp
        for seed in 1 2 3; do ./a.out $seed; done | xargs
        printf '%s\0' 1 2 3 | JUDGEKIT_BATCH=1 ./a.out | sed 's/\x00judgekit exit 0\x00//g' | xargs)")
                                       .output);
    ASSERT_EQ(lines.size(), 2);
    EXPECT_EQ(split_words(lines[0]).size(), 6);
    EXPECT_EQ(lines[0], lines[1]);
}

TEST_F(Levers, GivingUpIsShownAndCountsTheRestAsFailed) {
    make_problem("ok\n", "time_limit: 0.1");
    shell("cd p/data/secret; for name in 2 3 4; do echo $name > $name.in; cp 1.ans $name.ans; done");
    write_c("class/ann/p.c", R"(if (getchar() == '2') for (;;) {} puts("ok");)");
    write("lab.yaml", "{problems: [p], max_timeouts: 1}");
    const std::string json = judge("grade lab.yaml class/ann --student ann --json -").output;
    EXPECT_EQ(json_at(json, "/students/0/total"), "25");
    EXPECT_THAT(json_at(json, "/results/0/hints"),
                HasSubstr("Judging stopped after 1 timeout. The 2 tests left"));
    EXPECT_EQ(run("p class/ann/p.c").score, 75);
}

TEST_F(Levers, PreparedFilesComeAfterEnoughBuildsAndStayReadOnly) {
    make_problem();
    write("config/judge/languages.yaml", R"(c:
  prepare: [/bin/sh, -c, 'echo "#define READY" > ready.h']
  prepare_after: 2
  compile: ['{tool}', '-include{prepared}/ready.h', -o, main, '{sources}']
  run: ['{dir}/main', '{prepared}/ready.h']
)");
    const std::string body =
        "\n#ifdef READY\nif (fopen(argv[1], \"r\") && !fopen(argv[1], \"a\")) puts(\"ok\");\n#endif\n";
    write_c("a.c", body);
    write_c("b.c", body + ";");
    EXPECT_TRUE(got(run("p a.c"), Verdict::WA));
    EXPECT_TRUE(got(run("p b.c"), Verdict::AC));
}

}  // namespace
}  // namespace judge
