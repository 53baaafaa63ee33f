#include "support/workspace.hpp"

namespace judge {
namespace {

using enum Verdict;

class Compilation : public Workspace {
protected:
    void SetUp() override {
        Workspace::SetUp();
        if (!IsSkipped()) make_problem("ok\n", "time_limit: 1, compilation_time: 1, compilation_memory: 256");
    }
    void expect_stopped(const SubmissionResult& result) {
        EXPECT_TRUE(got(result, CE));
        EXPECT_THAT(result.message, HasSubstr("The compiler was stopped"));
        EXPECT_EQ(survivors(), 0);
    }
};

TEST_F(Compilation, CannotIncludeOrEmbedSecrets) {
    write("p/data/secret/1.ans", "TOPSECRET\n");
    write("other.c", "TOPSECRET\n");
    for (const auto& secret : {path("p/data/secret/1.ans"), path("other.c")}) {
        for (const auto& theft : {"#include \"" + secret + "\"", "asm(\".incbin \\\"" + secret + "\\\"\");",
                                  "#line 1 \"" + secret + "\"\nerror"}) {
            const auto result = run_c("", theft);
            EXPECT_TRUE(got(result, CE));
            EXPECT_THAT(result.message, Not(HasSubstr("TOPSECRET")));
        }
    }
}

TEST_F(Compilation, DoesNotFollowLinksInAFolder) {
    write("p/data/secret/1.ans", "TOPSECRET\n");
    write_c("s/a.c", "", "#include \"answer.h\"");
    fs::create_symlink(path("p/data/secret/1.ans"), path("s/answer.h"));
    const auto result = run("p s");
    EXPECT_TRUE(got(result, CE));
    EXPECT_THAT(result.message, Not(HasSubstr("TOPSECRET")));
}

TEST_F(Compilation, AnEndlessDeviceIsACompileError) {
    write("config/judge/languages.yaml",
          "c: {compile: [/usr/bin/prlimit, --as=2000000000, '{tool}', -o, main, '{sources}']}");
    expect_stopped(run_c("", "#include \"/dev/zero\""));
}

TEST_F(Compilation, AMacroExplosionIsACompileError) {
    expect_stopped(run_c("return E(E(1+)) 0;", "#define A(x) x x x x x x x x\n#define E(x) A(A(A(A(x))))"));
}

TEST_F(Compilation, ATemplateExplosionIsACompileError) {
    write("a.cpp",
          "template <int N, class T> struct X : X<N - 1, T*>, X<N - 1, T* const> {};\n"
          "template <class T> struct X<0, T> {};\nX<19, int> x;\nint main() {}");
    expect_stopped(run("p a.cpp"));
}

TEST_F(Compilation, AnErrorExplosionGivesAShortMessage) {
    const auto result = run_c("A(A(A(A(1 = 2;))))", "#define A(x) x x x x x x x x");
    EXPECT_TRUE(got(result, CE));
    EXPECT_LT(result.message.size(), 10000);
}

TEST_F(Compilation, AGiantInitialisedArrayIsACompileError) {
    EXPECT_TRUE(got(run_c("return big[argc];", "volatile char big[1000000000] = {1};"), CE));
}

TEST_F(Compilation, LargeHonestDataBuilds) {
    make_problem();
    EXPECT_TRUE(got(run_c(R"(if (big[0]) puts("ok");)", "volatile int big[10000000] = {1};"), AC));
}

TEST_F(Compilation, AnyFileNameWorks) {
    for (const std::string name :
         {"my answer.c", "$(touch x);'.c", "-o.c", "@options.c", "答案.c", "\xB4\xF0.c"}) {
        write_c(name, R"(puts("ok");)");
        EXPECT_TRUE(got(run("p " + shell_quote("./" + name)), AC)) << name;
        write("s/" + name, "");
    }
    write_c("s/a.c", R"(puts("ok");)");
    EXPECT_TRUE(got(run("p s"), AC));
    EXPECT_FALSE(fs::exists(path("x")));
}

TEST_F(Compilation, MessagesUseTheAuthorsFileName) {
    write("my answer.c", "int main() { return x; }");
    EXPECT_THAT(run("p 'my answer.c'").message, HasSubstr("my answer.c:1:21: error"));
}

TEST_F(Compilation, AMissingCompilerIsNotGraded) {
    write("config/judge/languages.yaml", "c: {tool: no-such-compiler}");
    const auto result = run_c("");
    EXPECT_TRUE(got(result, JE));
    EXPECT_FALSE(result.score);
    EXPECT_THAT(result.message, HasSubstr("apt install gcc"));
}

TEST_F(Compilation, ABrokenToolchainIsNotGraded) {
    write("config/judge/languages.yaml", "c: {flags: [--no-such-flag]}");
    EXPECT_TRUE(got(run_c(""), JE));
}

TEST_F(Compilation, AFailedExecIsNotGraded) {
    write("config/judge/languages.yaml", "c: {run: ['{dir}/main.c']}");
    const auto result = run_c("");
    EXPECT_TRUE(got(result, JE));
    EXPECT_THAT(result.tests.at(0).message, HasSubstr("cannot execute"));
}

TEST_F(Compilation, ACompilerCannotLeaveItsGroupOrOutliveItsRun) {
    write("config/judge/languages.yaml",
          "c: {compile: [/bin/sh, -c, 'setsid sleep 20 & sleep 20 & gcc -o main main.c; sleep 0.1']}");
    const auto result = run_c(R"(puts("ok");)");
    EXPECT_TRUE(got(result, AC));
    EXPECT_THAT(result.message, HasSubstr("setsid failed"));
    EXPECT_EQ(survivors(), 0);
}

TEST_F(Compilation, TheMemoryOfItsProcessesAddsUp) {
    make_problem("ok\n", "time_limit: 1, compilation_memory: 256");
    write("config/judge/languages.yaml",
          "c: {sample: '', compile: [/bin/sh, -c, 'gcc -o x main.c; cp /bin/true main; cat x > main; ./main "
          "& ./main & ./main']}");
    expect_stopped(run_c("touch(100); sleep(5);"));
}

}  // namespace
}  // namespace judge
