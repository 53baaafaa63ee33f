#include "support/workspace.hpp"

namespace judge {
namespace {

/// The maximum of an array, with a submission that forgets negative numbers.
class Stress : public Workspace {
protected:
    void SetUp() override {
        Workspace::SetUp();
        write("gen.py",
              "import random, sys\nrandom.seed(int(sys.argv[1]))\nn = random.randint(3, 9)\nprint(n)\n"
              "print(*[random.randint(-90, 20) for _ in range(n)])\n");
        write_c("gen.c", R"(srand(atoi(argv[1])); int n = 3 + rand() % 7; printf("%d\n", n);
            while (n--) printf("%d%c", rand() % 111 - 90, n ? ' ' : '\n');)");
        write_c("valid.c", R"(int n, x; if (scanf("%d", &n) != 1 || n < 1) return 1;
            while (n--) if (scanf("%d", &x) != 1) return 1; return scanf("%d", &x) != EOF;)");
        write_maximum("right.c", "-1000");
        write_maximum("wrong.c", "0");
    }
    void write_maximum(const std::string& name, const std::string& start) const {
        write(name, "#include <stdio.h>\nint main() {\nint n, x, best = " + start +
                        ";\nscanf(\"%d\", &n);\n"
                        "while (n--) {\nscanf(\"%d\", &x);\nif (x > best) best = x;\n}\nprintf(\"%d\\n\", "
                        "best);\n}\n");
    }
    [[nodiscard]] CommandResult stress(const std::string& arguments) const {
        return judge("stress --generator gen.c --reference right.c " + arguments);
    }
    void make_package() const {
        write("p/problem.yaml", "problem_format_version: 2025-09\nlimits: {time_limit: 0.2}\n");
        write("p/judge.yaml", "stress: 'gen {seed}'\n");
        write("p/data/secret/1.in", "3\n4 9 2\n");
        write("p/data/secret/1.ans", "9\n");
        shell(
            "mkdir -p p/generators p/submissions/accepted; cp gen.c p/generators; cp right.c "
            "p/submissions/accepted");
    }
};

TEST_F(Stress, AnInterruptWhileShrinkingKeepsTheCounterexample) {
    // Only the shrinker makes arrays of fewer than three.
    write_c("naps.c", R"(if (getchar() < '3') { prctl(PR_SET_NAME, NAME); sleep(50); } puts("no");)",
            "#include <sys/prctl.h>\n#define NAME \"nap" + std::to_string(getpid()) + "\"");
    const CommandResult result = shell(
        "judge stress --generator gen.c --reference right.c naps.c --validator valid.c --time-limit 60 & "
        "id=$!\n"
        "for try in $(seq 2000); do grep -qsx nap" +
        std::to_string(getpid()) +
        " /proc/[0-9]*/comm && break; sleep 0.02; done\n"
        "kill -INT $id; wait $id");
    EXPECT_EQ(result.exit_code, 130);
    EXPECT_THAT(result.output, testing::AllOf(HasSubstr("shrinking was interrupted"), HasSubstr("repeat:")));
}

TEST_F(Stress, AValidatorShrinksToOneElement) {
    const CommandResult result =
        judge("stress --generator gen.py --reference right.c wrong.c --validator valid.c --json -");
    EXPECT_EQ(result.exit_code, 1);
    EXPECT_EQ(json_at(result.output, "/counterexample/input"), "1\n-1\n");
    EXPECT_EQ(json_at(result.output, "/counterexample/answer"), "-1\n");
    EXPECT_EQ(json_at(result.output, "/counterexample/output"), "0\n");
    EXPECT_EQ(json_at(result.output, "/counterexample/confirmed"), "true");
}

TEST_F(Stress, WithoutOneItShowsWhatTheGeneratorMade) {
    const CommandResult result = stress("wrong.c --json found.json");
    EXPECT_THAT(result.output, HasSubstr("a --validator would shrink it further"));
    const std::string seed = split_words(json_at(read("found.json"), "/counterexample/generator")).at(1);
    EXPECT_EQ(shell("gcc gen.c && ./a.out " + seed).output,
              json_at(read("found.json"), "/counterexample/input"));
}

TEST_F(Stress, AGeneratorNamedTestIsNoTestOfTheProblem) {
    shell("cp gen.c test.c");
    EXPECT_THAT(judge("stress --generator test.c --reference right.c wrong.c").output,
                HasSubstr("made by 'test "));
}

TEST_F(Stress, ItsCommandRepeatsItWithAnyNumberOfJobs) {
    const std::string first = stress("wrong.c --validator valid.c --seed 77 -j1").output;
    EXPECT_EQ(shell(std::string(trim(first.substr(first.find("repeat:") + 7))) + " -j3").output, first);
}

TEST_F(Stress, StopsAtTheRunsOrTheSeconds) {
    const CommandResult result = stress("right.c --runs 11 --json -");
    EXPECT_EQ(result.exit_code, 0);
    EXPECT_EQ(json_at(result.output, "/runs"), "11");
    EXPECT_EQ(json_at(result.output, "/counterexample"), "null");
    EXPECT_NE(json_at(stress("right.c --seconds 0.001 --json -").output, "/runs"), "0");
}

TEST_F(Stress, TheFailureKeepsItsKind) {
    write_c("crash.c", R"(int n; scanf("%d", &n); if (n >= 2) abort(); puts("wrong");)");
    const std::string json = stress("crash.c --validator valid.c --json -").output;
    EXPECT_EQ(json_at(json, "/counterexample/verdict"), "RTE");
    EXPECT_EQ(json_at(json, "/counterexample/input"), "2\n0 0\n");
}

TEST_F(Stress, AFaultOfTheProblemNamesTheSeed) {
    write_c("crash.c", R"(fputs("oops", stderr); return 7;)");
    for (const auto& [arguments, cause] :
         {std::pair{"--generator crash.c --reference right.c", "(seed 1) exited with code 7"},
          {"--generator gen.c --reference crash.c", "the reference solution exited with code 7"},
          {"--generator gen.c --reference right.c --validator crash.c", "rejected by crash.c: oops"},
          {"--generator gen.c --reference right.c --checker crash.c", "the checker exited with code 7"}}) {
        const CommandResult result = judge(std::string("stress wrong.c ") + arguments);
        EXPECT_EQ(result.exit_code, 3) << arguments;
        EXPECT_THAT(result.errors, testing::AllOf(HasSubstr("(seed "), HasSubstr(cause)));
    }
}

TEST_F(Stress, AnswersFromTheCacheGiveTheSameCounterexample) {
    const auto runs_in = [](const CommandResult& result) {
        return std::ranges::count_if(split_lines(result.errors),
                                     [](const std::string& line) { return line.ends_with("/main"); });
    };
    const CommandResult first = stress("wrong.c --validator valid.c -j1 -v --json -");
    const CommandResult again = stress("wrong.c --validator valid.c -j1 -v --json -");
    EXPECT_EQ(json_at(again.output, "/counterexample/input"), json_at(first.output, "/counterexample/input"));
    EXPECT_LT(runs_in(again), runs_in(first));
    write_maximum("right.c", "0");
    EXPECT_EQ(stress("wrong.c --runs 50").exit_code, 0) << "another reference has other answers";
}

TEST_F(Stress, AnInputOfAProvenGeneratorIsValidatedBeforeItIsBlamedOnTheProgram) {
    write_c("gen.c", R"(int seed = atoi(argv[1]); printf(seed == 300 ? "0\n" : "1\n%d\n", seed);)");
    const CommandResult result = stress("wrong.c --validator valid.c --runs 400");
    EXPECT_EQ(result.exit_code, 3);
    EXPECT_THAT(result.errors, testing::AllOf(HasSubstr("(seed 300)"), HasSubstr("is rejected by")));
}

TEST_F(Stress, FillsInAnArgumentTemplate) {
    write_c("echo.c", R"(printf("1\n%s\n", argv[2]); return strcmp(argv[1], "-n");)");
    const std::string json =
        judge("stress wrong.c --generator echo.c --generator-args='-n -{size}' --reference right.c --json -")
            .output;
    EXPECT_EQ(json_at(json, "/counterexample/input"), "1\n-1\n");
}

TEST_F(Stress, SavesATestAndOverwritesNothing) {
    make_package();
    write("p/data/secret/stress/01.in", "1\n5\n");
    write("p/data/secret/stress/01.ans", "5\n");
    EXPECT_TRUE(got(run("p wrong.c"), Verdict::AC));
    for (int repeat = 0; repeat < 2; ++repeat)
        EXPECT_THAT(judge("stress p wrong.c --save").output, HasSubstr("stress/02.in"));
    EXPECT_EQ(read("p/data/secret/stress/01.in"), "1\n5\n");
    EXPECT_EQ(run("p wrong.c").deciding_test()->name, "secret/stress/02");
}

TEST_F(Stress, MutateProvesAGapAndClosesIt) {
    make_package();
    write_maximum("p/submissions/accepted/right.c", "-1");
    write_c("p/generators/gen.c", R"(printf("1\n%d\n", atoi(argv[1]) % 3 - 1);)");
    const CommandResult first = judge("mutate p --runs 8 --save");
    EXPECT_EQ(first.exit_code, 1);
    EXPECT_THAT(first.output, HasSubstr("gap right.c:3: `1` to `0`"));
    const CommandResult second = judge("mutate p --runs 8");
    EXPECT_EQ(second.exit_code, 0);
    EXPECT_THAT(second.output, testing::ContainsRegex("Possibly equivalent.*right.c:3: `1` to `2`"));
}

}  // namespace
}  // namespace judge
