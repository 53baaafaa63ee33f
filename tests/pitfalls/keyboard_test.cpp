#include "support/workspace.hpp"

namespace judge {
namespace {

using testing::HasSubstr;
using enum Verdict;

class AtKeyboard : public Workspace {
protected:
    /// Such as "a: [1]3".
    static std::string screen_of(const SubmissionResult& result) {
        std::string text;
        for (const auto& [kind, part] :
             result.tests.at(0).evidence ? result.tests[0].evidence->screen : std::vector<ScreenPart>())
            text += kind == ScreenPart::Kind::Typed ? "[" + std::string(trim(part)) + "]" : part;
        return text;
    }
};

TEST_F(AtKeyboard, EachLineIsTypedWhenTheProgramWaitsForIt) {
    write("p/judge.yaml",
          R"({compare: prompts, time_limit: 5, tests: {sample/1: {input: "1\n2", output: "4"}}})");
    write_c(
        "a.c",
        R"(int a, b; printf("a: "); scanf("%d", &a); usleep(50000); printf("b: "); scanf("%d", &b); printf("%d", a + b);)");
    write("a.cpp", R"(#include <iostream>
int main() { int a, b; std::ios::sync_with_stdio(false); std::cout << "a: "; std::cin >> a; std::cout << "b: "; std::cin >> b; std::cout << a + b; })");
    write("a.py", R"(import time
a = int(input("a: "))
time.sleep(0.05)
print(a + int(input("b: ")), end=""))");
    write("A.java", R"(class A {
  static int ask(String prompt) { System.out.print(prompt); return new java.util.Scanner(System.in).nextInt(); }
  public static void main(String[] words) { System.out.print(ask("a: ") + ask("b: ")); }
})");
    write(
        "a.js",
        R"(const lines = require("readline").createInterface({input: process.stdin, output: process.stdout});
lines.question("a: ", a => setTimeout(() => lines.question("b: ", b => {
  process.stdout.write(`${+a + +b}`);
  lines.close();
}), 50));)");
    for (const SubmissionResult& result : run_all("p a.c a.cpp a.py A.java a.js")) {
        if (result.toolchain_is_missing && environment_variable("JUDGE_TEST_SKIP_NOTHING").empty()) continue;
        EXPECT_EQ(screen_of(result), "a: [1]b: [2]3") << result.submission << ": " << result.message;
    }
}

TEST_F(AtKeyboard, LongLinesControlKeysAndTheEndOfInputArriveAsTheyAre) {
    const std::string input = std::string(9000, 'a') + "\n\3\4\25\26\32\177\23\n\n" + std::string(4000, 'b');
    write("p/judge.yaml", "compare: prompts");
    write("p/1.in", input);
    write("p/1.ans", std::to_string(input.size()));
    write_c("bytes.c", R"(int n = 0; printf("Text: "); while (getchar() != EOF) ++n; printf("%d", n);)");
    write_c("once.c", R"(static char all[20000]; printf("%d", (int)read(0, all, sizeof all));)");
    write("device.py", "print(len(open('/dev/stdin', 'rb').read()), file=open('/dev/stdout', 'w'))");
    for (const SubmissionResult& result : run_all("p bytes.c once.c device.py")) EXPECT_TRUE(got(result, AC));
}

TEST_F(AtKeyboard, AProgramGainsNoPowerOverTheTerminal) {
    write(
        "p/judge.yaml",
        R"(tests: {sample/1: {dialogue: [{send: "\x03x"}, {match: '\Aterminal 1 pushed -1 own -1 discipline -1 read 3\n\z'}]}})");
    const auto result = run_c(R"(
        struct termios modes;
        char line[9];
        int discipline = 2;
        tcgetattr(0, &modes);
        modes.c_lflag |= ECHO | ISIG;
        modes.c_cc[VINTR] = 3;
        tcsetattr(0, TCSANOW, &modes);
        int pushed = ioctl(0, TIOCSTI, "\n"), own = ioctl(0, TIOCSCTTY, 0), changed = ioctl(0, TIOCSETD, &discipline);
        printf("terminal %d pushed %d own %d discipline %d read %d\n", isatty(0) && isatty(1), pushed, own, changed, (int)read(0, line, 9));)",
                              "#include <sys/ioctl.h>\n#include <termios.h>\n");
    EXPECT_TRUE(got(result, AC));
}

TEST_F(AtKeyboard, LimitsStillHold) {
    write("p/judge.yaml",
          R"({compare: prompts, time_limit: 0.2, tests: {sample/1: {input: "1", output: "4"}}})");
    write_c("flood.c", R"(getchar(); for (int n = 0; n < 1 << 16; ++n) printf("%4000d", n);)");
    write_c("reads.c", "char byte; for (time_t end = time(0) + 20; time(0) < end;) read(0, &byte, 1);");
    const auto results = run_all("p flood.c reads.c");
    EXPECT_THAT(results.at(0).verdict, testing::AnyOf(OLE, TLE));
    EXPECT_TRUE(got(results.at(1), TLE));
    EXPECT_THAT(screen_of(results[1]), HasSubstr("[1]"));
    EXPECT_EQ(survivors(), 0);
}

}  // namespace
}  // namespace judge
