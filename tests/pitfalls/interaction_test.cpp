#include "support/workspace.hpp"

namespace judge {
namespace {

using enum Verdict;

struct Dialogue {
    const char* name;
    Verdict verdict;
    const char* interactor;
    const char* program;
    /// More than 1 where the order of two endings could be a race.
    int tests = 1;
};

constexpr const char* asks = R"(puts("1"); fflush(0); return getchar() == '2' ? 42 : 43;)";
constexpr const char* rejects_at_end = "while (getchar() != EOF); return 43;";

const std::vector<Dialogue> dialogues{
    {"Answers", AC, asks, R"(putchar(getchar() + 1); fflush(0);)", 20},
    {"RejectedThenCrashes", WA, "return 43;", "while (getchar() != EOF); abort();", 20},
    {"CrashesOnTheInteractorsLastWords", WA, R"(getchar(); puts("-1"); fflush(0); return 43;)",
     R"(puts("7"); fflush(0); getchar(); abort();)", 20},
    {"AnswersWronglyAndCrashes", WA, asks, "getchar(); putchar('7'); fflush(0); abort();", 20},
    {"CrashesAfterTheInteractorClosedItsOutput", RTE, "close(1); while (getchar() != EOF); return 43;",
     "while (getchar() != EOF); abort();"},
    {"RejectedThenSpins", WA, "return 43;", "burn(30);", 5},
    {"CrashesFirst", RTE, rejects_at_end, "abort();", 20},
    {"SpinsFirst", TLE, rejects_at_end, "burn(30);"},
    {"GrowsFirst", MLE, rejects_at_end, "touch(200);", 5},
    {"LeavesWhileTheInteractorWrites", AC, R"(for (int i = 0; i < 300; i++) printf("%999d", i); return 42;)",
     "", 20},
    {"WritesWhileTheInteractorLeaves", AC, "return 42;",
     R"(for (int i = 0; i < 300; i++) printf("%999d", i);)", 20},
    {"AcceptedThenCrashes", RTE, "return 42;", "while (getchar() != EOF); abort();", 20},
    {"AcceptedThenHangs", TLE, "return 42;", "sleep(30);"},
    {"InteractorCrashes", JE, "abort();", "while (getchar() != EOF); return 1;", 5},
    {"InteractorCrashesAfterTheProgram", JE, "while (getchar() != EOF); abort();", "abort();"},
    {"InteractorSpins", JE, "burn(30);", "getchar();"},
    {"InteractorThinksLongerThanTheLimit", AC, R"(burn(0.5); puts("1"); return 42;)", "getchar();"},
    {"ForgetsToFlush", TLE, asks, "while (getchar() != 10); putchar('2'); getchar();"},
    {"BothWait", TLE, rejects_at_end, "getchar();"},
    {"AsksWithoutEnd", TLE, R"(while (getchar() != EOF) write(1, "x", 1); return 43;)",
     R"(do { usleep(100); write(1, "?", 1); } while (getchar() != EOF);)"},
    {"Floods", OLE, rejects_at_end, R"(for (int i = 0; i < 99999; i++) printf("%999d", i);)"},
    {"ClosesItsOutputAndLives", TLE, "while (getchar() != EOF); return 42;", "close(1); sleep(30);"},
    {"SignalsByEndOfFile", AC, R"(while (getchar() != EOF); puts("1"); return 42;)",
     "close(1); return getchar() != '1';", 20},
    {"CannotReachTheInteractor", AC, asks,
     R"(if (kill(getpid() - 1, 0) && kill(getpid() + 1, 0)) putchar('2');)"},
};

class Interactive : public Workspace {
protected:
    void make_interactive(const char* interactor) const {
        make_problem("", "time_limit: 0.3, memory: 64, output: 1, validation_time: 1", "type: interactive");
        write_c("p/output_validator/interact.c", interactor);
    }
};
class Exchange : public Interactive, public testing::WithParamInterface<Dialogue> {};

TEST_P(Exchange, GetsItsVerdictEveryTime) {
    make_interactive(GetParam().interactor);
    for (int test = 2; test <= GetParam().tests; ++test)
        write("p/data/secret/" + std::to_string(test) + ".in", std::to_string(test));
    const auto result = run_c(GetParam().program);
    EXPECT_TRUE(got(result, GetParam().verdict));
    EXPECT_EQ(result.count(GetParam().verdict), GetParam().tests);
}
INSTANTIATE_TEST_SUITE_P(, Exchange, testing::ValuesIn(dialogues), case_name);

TEST_F(Interactive, AFailureShowsItsTranscript) {
    make_interactive(asks);
    write_c("a.c", R"(getchar(); puts("seven");)");
    EXPECT_THAT(judge("run p a.c").output, testing::ContainsRegex("transcript.*│ < 1\n *│ > seven\n"));
}

TEST_F(Interactive, ATestlibInteractorHandsItsFileToTheChecker) {
    make_interactive(R"(fputc(getchar(), fopen(argv[2], "w"));)");
    shell("mv p/output_validator/interact.c p; rmdir p/output_validator");
    write_c("p/check.c", R"(return fgetc(fopen(argv[2], "r")) != 'y';)");
    write("p/judge.yaml", "{checker: check.c, interactor: interact.c, checker_protocol: testlib}");
    EXPECT_TRUE(got(run_c("putchar('y');"), AC));
    EXPECT_TRUE(got(run_c("putchar('n');"), WA));
}

}  // namespace
}  // namespace judge
