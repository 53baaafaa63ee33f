#include "support/workspace.hpp"

namespace judge {
namespace {

using testing::AllOf;

using TrueHints = Workspace;

TEST_F(TrueHints, AWrongSignatureIsNamed) {
    write("half/judge.yaml", R"y(tests: {secret/1: {call: "half(8)", returns: "4"}})y");
    write("void.c", "\nvoid half(int n) {}");
    write("more.cpp", "int half(int n, int m) { return n; }");
    write("more.py", "def half(n, m): pass");
    write("Half.java", "class Half { static void half(int n) {} }");
    const auto results = run_all("half void.c more.cpp more.py Half.java");
    EXPECT_THAT(all_hints(results.at(0)), HasSubstr("declared void"));
    EXPECT_THAT(all_hints(results.at(1)), HasSubstr("other arguments"));
    EXPECT_THAT(all_hints(results.at(2)), HasSubstr("other arguments"));
    if (results.at(3).toolchain_is_missing) return;
    EXPECT_THAT(all_hints(results[3]), HasSubstr("declared void"));
}

TEST_F(TrueHints, AStringWithoutItsEndIsNamed) {
    make_problem();
    EXPECT_THAT(all_hints(run_c(R"(char text[2]; text[0] = 'n'; text[1] = getchar(); printf("%s!", text);)")),
                HasSubstr("no closing zero"));
}

TEST_F(TrueHints, EachProblemHasItsOwnFileItsOwnLineAndAFailingCall) {
    write("lab.yaml", "problems: [half, twice]");
    write(
        "half/judge.yaml",
        R"y(tests: {sample/1: {call: "half(8)", returns: "4"}, secret/1: {call: "half(-9)", returns: "-5"}})y");
    write("twice/judge.yaml", R"y(tests: {secret/1: {call: "twice('2')", returns: "4"}})y");
    write("class/ann/half.py", "def half(n):\n    return n // 2");
    write("class/bob/half.py",
          "def half(n):\n    # This is the longer of the two files, by far.\n    return int(n / 2)");
    write("class/bob/twice.py", "def twice(n):\n    return int(n + 'x')");
    EXPECT_THAT(judge("grade lab.yaml class --out out").errors,
                HasSubstr("twice: no failing input could be found to show to 1 student (bob)"));
    const std::string page = read("out/feedback/bob.html");
    const std::size_t second = page.find("data-problem=\"1\"");
    EXPECT_THAT(page.substr(0, second),
                AllOf(testing::ContainsRegex("half.-[1357]. returned"), HasSubstr("earn no points"),
                      Not(HasSubstr("twice.py")), Not(HasSubstr("half(-9)"))));
    EXPECT_THAT(page.substr(second),
                AllOf(HasSubstr("<mark>return int(n + "), HasSubstr("secret test #1"),
                      Not(HasSubstr("half.py")), Not(HasSubstr("how the input is laid out"))));
}

TEST_F(TrueHints, ARepairMendsTheFormAndThenTheLogic) {
    write(
        "p/judge.yaml",
        R"(tests: {sample/1: {input: "3", output: "The sum is 6"}, sample/2: {input: "4", output: "The sum is 10"}})");
    write_c("a.c",
            "int n, sum = 0; scanf(\"%d\", &n);\nfor (int i = 1; i < n; i++) sum += i;\nprintf(\"Sum=%d\", "
            "sum);");
    EXPECT_THAT(all_hints(run("p a.c --repair")),
                AllOf(HasSubstr("Check the text"), HasSubstr("Check the comparison")));
}

}  // namespace
}  // namespace judge
