#include "support/workspace.hpp"

namespace judge {
namespace {

using testing::AllOf;

class EditLoop : public Workspace {
protected:
    void SetUp() override {
        Workspace::SetUp();
        write("t/a.in", "1\n");
        write("t/a.out", "2\n");
        write("t/b.in", "5\n");
        write("t/b.out", "11\n");
        write_c("twice.c",
                R"(int x; scanf("%d", &x); fprintf(stderr, "x is %d\n", x); printf("%d\n", 2 * x);)");
    }
};

TEST_F(EditLoop, SomeTestsGiveNoScore) {
    const SubmissionResult result = run("t twice.c --test a");
    EXPECT_TRUE(got(result, Verdict::AC));
    EXPECT_EQ(result.tests.size(), 1);
    EXPECT_EQ(result.score, std::nullopt);
    EXPECT_THAT(judge("run t twice.c --test c").errors, HasSubstr("the tests are a, b"));
}

TEST_F(EditLoop, AnInputNeedsNoAnswerAndNoProblem) {
    const CommandResult result = shell("echo 21 | judge run twice.c --input -");
    EXPECT_EQ(result.exit_code, 0);
    EXPECT_EQ(result.output, "42\n");
    EXPECT_THAT(result.errors, AllOf(HasSubstr("x is 21"), HasSubstr("not checked")));
    EXPECT_EQ(judge("run t twice.c --input t/b.in").output, "10\n");
}

TEST_F(EditLoop, AnInputIsReadAsAStoredTestIs) {
    write_c("echo.c", "for (int byte; (byte = getchar()) != EOF;) putchar(byte);");
    for (const char* saved : {"1\r\n2\r\n", "1\r2\r",
                              "\xEF\xBB\xBF"
                              "1\n2\n\x1A"}) {
        write("saved.txt", saved);
        EXPECT_EQ(judge("run echo.c --input saved.txt").output, "1\n2\n");
    }
}

TEST_F(EditLoop, KeepsRunsAndTheProgramButOverwritesNoOtherFolder) {
    judge("run t twice.c");
    EXPECT_THAT(judge("run t twice.c --stderr --keep kept").output, HasSubstr("x is 1"));
    EXPECT_EQ(read("kept/b.out") + read("kept/b.ans") + read("kept/b.err"), "10\n11\nx is 5\n");
    EXPECT_EQ(shell("kept/program/main < kept/b.in").output, "10\n");
    write("mine/a.out", "mine");
    EXPECT_EQ(judge("run t twice.c --keep mine").exit_code, 2);
    EXPECT_EQ(judge("run t twice.c --keep t/kept").exit_code, 2);
    EXPECT_EQ(judge("run t twice.c --stderr --feedback full").exit_code, 2);
}

TEST_F(EditLoop, FindsHeadersButNoneOfTheProblems) {
    write("near.h", "#include <far/away>\n");
    write("lib/far/away", "#define ONE 1\n");
    write_c("uses.c", R"(printf("%d\n", ONE + OTHER);)", "#include \"near.h\"");
    EXPECT_TRUE(got(run("t uses.c -I lib -D OTHER=1 --test a"), Verdict::AC));
    write("t/answers.h", "\n");
    write_c("peeks.c", "", "#include \"t/answers.h\"");
    EXPECT_TRUE(got(run("t peeks.c"), Verdict::CE));
}

TEST_F(EditLoop, SanitizersFindACrashAndForgiveALeak) {
    const std::string start = "volatile char* bytes = malloc(4); puts(\"2\"); ";
    write_c("leaks.c", start + "bytes[0] = 1; bytes = 0;");
    write_c("outside.c", start + "bytes[4] = 1;");
    EXPECT_TRUE(got(run("t leaks.c --sanitize --test a"), Verdict::AC));
    EXPECT_TRUE(got(run("t outside.c --sanitize --test a"), Verdict::RTE));
}

TEST_F(EditLoop, SaysWhichFlagsAreReplaced) {
    write("t/judge.yaml", "flags: {c: [-O0, -Wall]}\n");
    EXPECT_THAT(judge("run t twice.c").errors, HasSubstr("built without -std=gnu17 -DONLINE_JUDGE"));
}

TEST_F(EditLoop, WatchRunsAgainAfterASave) {
    const CommandResult result = shell(R"(judge run t twice.c -q --watch > log & id=$!
await() { for try in $(seq 600); do [ $(grep -c Waiting log) -ge $1 ] && break; sleep 0.05; done; }
await 1; echo oops >> twice.c; await 2; kill -INT $id; wait $id)");
    EXPECT_EQ(result.exit_code, 130);
    EXPECT_THAT(read("log"), testing::ContainsRegex("WA .*Waiting.*CE .*Waiting"));
}

TEST_F(EditLoop, ReceivesSamplesThatRunCanUse) {
    write("send.py", R"(import http.client, json, re
port = int(re.search(r"\d+", open("log").read())[0])
connection = http.client.HTTPConnection("127.0.0.1", port)
problem = {"name": "A. Twice", "tests": [{"input": "4" + " " * 200000, "output": "8"}]}
connection.request("POST", "/", json.dumps(problem), {"Content-Type": "application/json"})
print(connection.getresponse().status)
)");
    const CommandResult result = shell(R"(judge receive --port 0 > log & id=$!
for try in $(seq 600); do grep -qs port log && break; sleep 0.05; done
python3 send.py || kill $id; wait $id)");
    EXPECT_EQ(result.output, "200\n");
    EXPECT_TRUE(got(run("a-twice twice.c"), Verdict::AC));
}

TEST_F(EditLoop, AHandoutHasAPageWithTheSamplesAlone) {
    make_problem("secret-answer\n");
    write("p/statement/problem.en.md", "Add $a_1$.\n");
    write("p/data/sample/1.in", "<7>\n");
    write("p/data/sample/1.ans", "ok\n");
    judge("export p --for students --out handout");
    EXPECT_THAT(read("handout/p.html"),
                AllOf(HasSubstr("a_1"), HasSubstr("&lt;7&gt;"), Not(HasSubstr("secret-answer"))));
}

}  // namespace
}  // namespace judge
