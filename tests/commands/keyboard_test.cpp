#include "support/workspace.hpp"

namespace judge {
namespace {

using testing::AllOf;
using testing::ContainsRegex;
using testing::HasSubstr;
using testing::Not;
using enum Verdict;

class Talking : public Workspace {
protected:
    [[nodiscard]] std::string message_for(const std::string& program,
                                          const std::string& problem = "p") const {
        write("a.py", program);
        const SubmissionResult result = run(problem + " a.py");
        return result.deciding_test() == nullptr ? "AC" : result.deciding_test()->message;
    }
};

TEST_F(Talking, ADialogueSaysWhichStepFailed) {
    write("p/judge.yaml", R"(tests:
  sample/1:
    dialogue: [{expect: Height}, {send: "-1"}, {waits: true}, {send: "2"}, {expect: "4"}]
    exit_code: 0
)");
    const std::string asks = "while int(input('Height: ')) < 0: pass\n";
    EXPECT_EQ(message_for(asks + "print(4)"), "AC");
    EXPECT_EQ(message_for("print('Height')\nprint(int(open(0).readlines()[1]) * 2)"), "AC");
    EXPECT_EQ(
        message_for("input('height')"),
        R"(step 1: at the start, the program did not print "Height"; capital and small letters matter)");
    EXPECT_EQ(message_for("input('Height')"),
              R"(step 3: after "-1", the program should wait for more input, but it ended)");
    EXPECT_EQ(message_for(asks + "print(14, -4, 4.5)"),
              R"(step 5: after "2", the program did not print "4")");
    EXPECT_EQ(message_for(asks + "print(4)\ninput()"),
              R"(step 6: after "2", the program should end, but it waits for more input)");
    EXPECT_THAT(message_for(asks + "1 / 0"), AllOf(HasSubstr("exited with code 1"), HasSubstr("step 5")));

    ASSERT_EQ(judge("export p --for students --out handout").exit_code, 0);
    EXPECT_EQ(message_for(asks + "print(4)", "handout/problems/p"), "AC");
    EXPECT_THAT(message_for(asks + "print(4)\ninput()", "handout/problems/p"), HasSubstr("step 6"));
}

TEST_F(Talking, ABadDialogueIsRefusedWithItsLine) {
    write("a.py", "");
    for (const char* step :
         {"{send: a, expect: b}", "{match: '('}", "{expect: ''}", "{send: }", "{sned: a}", "{send: a}"}) {
        write("p/judge.yaml", std::string("tests:\n  sample/1: {dialogue: [") + step + "]}");
        const CommandResult result = judge("run p a.py 2>&1");
        EXPECT_EQ(result.exit_code, 2) << step;
        EXPECT_THAT(result.output, HasSubstr("judge.yaml:2")) << step;
    }
}

TEST_F(Talking, AWordingIsShownOnceAndSettledForAllWhoUseIt) {
    const std::string tests =
        "tests: {sample/1: {input: 1 2, output: '3'}, secret/1: {input: 40 5, output: '45'}}\n";
    write("p/judge.yaml", tests);
    const std::string reads = "a, b = map(int, input('Numbers: ').split())\n";
    write("class/ann/p.py", reads + "print('Sum', a + b)");
    write("class/bob/p.py", reads + "print('Sum', a + b, 'product', a * b)");
    write("class/cy/p.py", reads + "print(f'SUM {a + b} product {b * a}')");
    write("class/di/p.py", reads + "print('<b>Sum', a - b)");
    const std::string grade = "grade p class --out out 2>&1";
    EXPECT_THAT(judge(grade).output, HasSubstr("1 more program would pass with 'compare: prompts'"));
    EXPECT_THAT(read("out/feedback/ann.html"), AllOf(HasSubstr("only because of other text"),
                                                     HasSubstr("Line 1"), HasSubstr("more on line 2")));

    write("p/judge.yaml", tests + "compare: prompts\n");
    const CommandResult held = judge(grade);
    EXPECT_EQ(held.exit_code, 1);
    EXPECT_THAT(
        held.output,
        HasSubstr(
            R"("sum <answer> product <number>": accept or reject  # p, as in 'Sum 3 product 2', by bob, cy)"));
    EXPECT_THAT(read("out/feedback/bob.html"), Not(HasSubstr("&lt;number&gt;")));
    EXPECT_THAT(
        read("out/feedback/di.html"),
        AllOf(HasSubstr("Numbers: <kbd>1 2\n</kbd>&lt;b&gt;Sum <mark>-1</mark>"), Not(HasSubstr("40 5"))));

    write("p/judge.yaml", tests + "compare: prompts\nwordings: {'Sum <answer> product <number>': accept}");
    EXPECT_THAT(judge(grade).output, ContainsRegex("bob +AC +100 .*cy +AC +100"));
    write("p/judge.yaml", tests + "compare: prompts\nwordings: {'sum <answer> product <number>': reject}");
    EXPECT_THAT(judge(grade).output, ContainsRegex("ann +AC +100 .*bob +WA +0"));
}

TEST_F(Talking, AReferenceMayHavePromptsAndCaseMayMatter) {
    write(
        "p/judge.yaml",
        R"({compare: prompts, case_sensitive: true, reference: r.c, tests: {secret/1: {input: ab}, secret/2: {input: cd}}})");
    write_c("p/r.c", R"(printf("Word? "); putchar(getchar() - 32);)");
    EXPECT_EQ(message_for("print('It is', input('Text: ')[0].upper())"), "AC");
    EXPECT_EQ(message_for("print(input()[0].upper())\ninput('Press Enter to exit')"), "AC");
    EXPECT_THAT(message_for("print(input('Text: ')[0])"), HasSubstr("lacks \"A\""));
}

TEST_F(Talking, AProgramThatWorksOnlyAtAKeyboardIsToldSo) {
    write("p/judge.yaml", R"(tests: {sample/1: {input: "1\n2", output: "3"}})");
    write("a.py", "def ask(): return int(open(0, closefd=False).readline())\nprint(ask() + ask())");
    EXPECT_THAT(all_hints(run("p a.py")), HasSubstr("works at a keyboard"));
}

}  // namespace
}  // namespace judge
