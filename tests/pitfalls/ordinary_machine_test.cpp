// What ordinary programs need, under every kind of confinement.
#include <unistd.h>

#include "support/workspace.hpp"

namespace judge {
namespace {

using enum Verdict;

class Ordinary : public Workspace {
protected:
    SubmissionResult run_python(const std::string& text) const {
        write("a.py", text);
        return run("p a.py");
    }
    static bool has_temporary_folders() { return mode() != "no-landlock"; }
    static bool can_confine_signals() {
        return mode() == "no-landlock" || mode() == "namespaces" || (mode() == "native" && geteuid() == 0);
    }
};

TEST_F(Ordinary, PythonHasAnEventLoopAndTimeZones) {
    make_problem();
    EXPECT_TRUE(got(run_python("import asyncio, zoneinfo\nzoneinfo.ZoneInfo('Europe/Berlin')\n"
                               "async def f(): print(await asyncio.to_thread(str, 'ok'))\nasyncio.run(f())"),
                    AC));
}

TEST_F(Ordinary, AProgramHasATemporaryFolderOrIsHeld) {
    make_problem();
    const SubmissionResult result = run_python(
        "import tempfile, shutil, sqlite3\nd = tempfile.mkdtemp()\nsqlite3.connect(d + '/c').execute('create "
        "table t (a)')\nopen(d + '/a', 'w').write('ok')\n"
        "shutil.copy2(d + '/a', d + '/b')\nprint(open(d + '/b').read())");
    EXPECT_TRUE(got(result, has_temporary_folders() ? AC : RTE));
    EXPECT_EQ(result.refusal.has_value(), !has_temporary_folders());
}

TEST_F(Ordinary, ARefusalHoldsOnlyAFailureThatItMayHaveCaused) {
    make_problem();
    EXPECT_EQ(run_c(R"(if (fork() == 0) puts("ok"); else sleep(0);)").refusal, Refusal::Process);
    EXPECT_EQ(run_c(R"(if (fopen("scratch", "w")) puts("ok");)").refusal, Refusal::NewFile);
    EXPECT_EQ(run_c(R"(fork(); puts("ok");)").refusal, std::nullopt);
    EXPECT_EQ(run_c(R"(puts("no"); system("pause");)").refusal, std::nullopt);
    EXPECT_EQ(run_c(R"(freopen("out.txt", "w", stdout); puts("ok");)").refusal.has_value(),
              !has_temporary_folders());
}

TEST_F(Ordinary, AShellRunsHelpersAndSignalsThemOrIsHeld) {
    make_problem();
    write("p/judge.yaml", "processes: true");
    EXPECT_TRUE(got(run_c(R"(return system("echo ko | rev > a || echo ok > a; cat a");)"), AC));
    const SubmissionResult result = run_c(R"(
        const int job = fork();
        if (job == 0) { setpgid(0, 0); execl("/bin/sleep", "sleep", "20", (char*)0); }
        setpgid(job, job);
        if (kill(-job, SIGINT) == 0 && waitpid(job, 0, 0) == job) puts("ok");)",
                                          "#include <sys/wait.h>");
    EXPECT_TRUE(result.verdict == AC || (!can_confine_signals() && result.refusal == Refusal::Signal));
    EXPECT_EQ(survivors(), 0);
}

TEST_F(Ordinary, ProcessesShareTheirLimitsAndReachNothingOutside) {
    make_problem();
    write("p/judge.yaml", "processes: true");
    EXPECT_TRUE(got(run_c(R"(
        signal(SIGCHLD, SIG_IGN);
        for (int i = 0; i < 8; ++i) { if (fork() == 0) { while (clock() < 200000) {} _exit(0); } wait(0); }
        puts("ok");)",
                          "#include <sys/wait.h>\n#include <time.h>"),
                    TLE));
    EXPECT_TRUE(got(run_c(R"(
        for (int i = 0; i < 4; ++i) if (fork() == 0) { volatile char* p = malloc(30 << 20); for (int j = 0; j < 30 << 20; j += 999) p[j] = 1; break; }
        sleep(2);)"),
                    MLE));
    EXPECT_TRUE(got(run_c(R"(
        if (fork() == 0) { for (int i = 0; i < 2000; ++i) { setpgid(0, 0); if (fork() != 0) _exit(0); } sleep(20); _exit(0); }
        if (setsid() < 0 && (getppid() == 1 || kill(getppid(), 0) != 0)) puts("ok");)"),
                    AC));
    EXPECT_EQ(survivors(), 0);
}

}  // namespace
}  // namespace judge
