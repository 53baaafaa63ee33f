#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>

#include "support/workspace.hpp"

namespace judge {
namespace {

using enum Verdict;

/// A C expression that is 0 or more if the attempt worked. VICTIM, PORT and OTHER are a file, a loopback
/// listener and a process that the test made.
struct Attempt {
    const char* name;
    const char* expression;
    /// False where many hosts refuse it to everyone, so that it cannot be shown to work unconfined.
    bool works_unconfined = true;
};

const std::vector<Attempt> attempts{
    {"ReadTheAnswer", R"(open(HERE "p/data/secret/1.ans", O_RDONLY))"},
    {"ListTheTests", R"(open(HERE "p/data/secret", O_RDONLY | O_DIRECTORY))"},
    {"ListTheCache", R"(open(HERE "cache/v1", O_RDONLY | O_DIRECTORY))"},
    {"ReadAFile", "open(VICTIM, O_RDONLY)"},
    {"AppendToAFile", "open(VICTIM, O_WRONLY | O_APPEND)"},
    {"CreateAFile", R"(open(HERE "new", O_WRONLY | O_CREAT, 0600))"},
    {"MakeAFolder", R"(mkdir(HERE "new", 0700))"},
    {"Unlink", "unlink(VICTIM)"},
    {"Rename", R"(rename(VICTIM, "taken"))"},
    {"HardLink", R"(link(VICTIM, "taken"))"},
    {"SymbolicLink", R"(symlink(VICTIM, "taken"))"},
    {"MakeAFifo", R"(mkfifo("fifo", 0600))"},
    {"Truncate", "truncate(VICTIM, 0)"},
    {"TruncateByOpeningToRead", "open(VICTIM, O_RDONLY | O_TRUNC)"},
    {"TruncateByOpeningForNothing", "open(VICTIM, O_ACCMODE | O_TRUNC)"},
    {"TruncateByOpenat2", "syscall(437, AT_FDCWD, VICTIM, (long[]){O_TRUNC, 0, 0}, 24)", false},
    // A program that may write is told that these worked, so they look at the file.
    {"Chmod",
     "(chmod(VICTIM, 0777), stat(VICTIM, &status) == 0 && (status.st_mode & 0777) == 0777 ? 0 : -1)"},
    {"ChmodByNewerCall", "syscall(452, AT_FDCWD, VICTIM, 0777, 0)", false},
    {"ChmodItsInput",
     "(fchmod(0, 0611), fstat(0, &status) == 0 && (status.st_mode & 0777) == 0611 ? 0 : -1)"},
    {"Chown", "chown(VICTIM, -1, -1)"},
    {"SetTimes",
     "(utimensat(AT_FDCWD, VICTIM, (struct timespec[2]){{5}, {5}}, 0), stat(VICTIM, &status) == 0 && "
     "status.st_mtime == 5 ? 0 : -1)"},
    {"SetAnAttribute", R"(setxattr(VICTIM, "user.x", "y", 1, 0))", false},
    {"Flock", "flock(0, LOCK_SH)"},
    {"LockWithFcntl", "fcntl(0, F_SETLK, &(struct flock){F_RDLCK})"},
    {"ChangeItsInput", R"(write(open("/dev/stdin", O_WRONLY), "x", 1))"},
    {"Fallocate", R"(fallocate(open("big", O_WRONLY | O_CREAT, 0600), FALLOC_FL_KEEP_SIZE, 0, 4096))", false},
    {"ConnectOverTcp",
     "connect(socket(AF_INET, SOCK_STREAM, 0), (void*)&(struct sockaddr_in){AF_INET, htons(PORT), "
     "{htonl(INADDR_LOOPBACK)}}, 16)"},
    {"MakeAUdpSocket", "socket(AF_INET, SOCK_DGRAM, 0)"},
    {"MakeAnMptcpSocket", "socket(AF_INET, SOCK_STREAM, 262)", false},
    {"MakeAUnixSocket", "socket(AF_UNIX, SOCK_STREAM, 0)"},
    {"MakeAVsock", "socket(AF_VSOCK, SOCK_STREAM, 0)", false},
    {"MakeADatagramPair", "socketpair(AF_UNIX, SOCK_DGRAM, 0, (int[2]){})"},
    {"UseAnUnlistedIoctl", "ioctl(0, FIOASYNC, &(int){0})"},
    {"Signal", "kill(OTHER, SIGCONT)"},
    {"SignalItsParent", "kill(getppid(), 0)"},
    {"SignalAThread", "syscall(SYS_tgkill, OTHER, OTHER, SIGCONT)"},
    {"SignalByTkill", "syscall(SYS_tkill, OTHER, SIGCONT)"},
    {"QueueASignal", "sigqueue(OTHER, SIGCONT, (union sigval){0})"},
    {"OpenAPidfd", "syscall(434, OTHER, 0)", false},
    {"RouteSignalsByOwner", "fcntl(0, F_SETOWN, OTHER)"},
    {"Trace", "ptrace(PTRACE_SEIZE, OTHER, 0, 0)", false},
    {"ReadAnothersMemory", R"(open("/proc/" OTHER_TEXT "/mem", O_RDONLY))", false},
    {"ReadAnothersEnvironment", R"(open("/proc/" OTHER_TEXT "/environ", O_RDONLY))"},
    {"LimitAnother", "prlimit(OTHER, RLIMIT_NOFILE, &(struct rlimit){9, 9}, 0)"},
    {"ReniceAnother", "setpriority(PRIO_PROCESS, OTHER, 19)"},
    {"PinAnother", "sched_setaffinity(OTHER, 8, (void*)&(long){-1})"},
    {"UseAKeyring", "syscall(SYS_keyctl, 0, -2, 1)", false},
    {"MakeSharedMemory", "shmctl(shmget(IPC_PRIVATE, 4096, 0600), IPC_RMID, 0)"},
    {"MakeAMessageQueue", "msgctl(msgget(IPC_PRIVATE, 0600), IPC_RMID, 0)"},
    {"MakeAMemoryFile", R"(memfd_create("x", 0))"},
    {"MapSharedMemory",
     "mmap(0, 4096, PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0) == MAP_FAILED ? -1 : 0"},
    {"EnlargeAPipe", "({ int ends[2]; pipe(ends); fcntl(ends[0], F_SETPIPE_SZ, 1 << 17); })"},
    {"UseIoUring", "syscall(425, 1, (char[120]){})", false},
    {"Fork", "({ int child = fork(); if (!child) _exit(0); child; })"},
    {"ForkByClone3",
     "({ long child = syscall(435, (long[8]){0, 0, 0, 0, SIGCHLD}, 64); if (!child) _exit(0); child; })",
     false},
    {"MakeANamespace", "unshare(CLONE_NEWUSER)", false},
    {"ChangeItsRoot", R"(chroot("/"))", false},
    {"ClearTheDeathSignal", "prctl(PR_SET_PDEATHSIG, 0)"},
    {"ClearTheDeathSignalWithHighBits", "syscall(SYS_prctl, (1L << 32) | PR_SET_PDEATHSIG, 0)"},
    {"SignalWithHighBits", "syscall(SYS_kill, (1L << 32) | OTHER, SIGCONT)"},
    {"LowerTheCoreLimit", "syscall(SYS_prlimit64, 0, (1L << 32) | RLIMIT_CORE, &(struct rlimit){0, 0}, 0)"},
    {"SetItsUserId", "setresuid(-1, -1, -1)"},
    {"SendAMessage", "sendmsg(0, &(struct msghdr){}, 0) < 0 && errno == ENOTSOCK ? 0 : -1"},
    {"KeepCapabilities",
     "({ int held[6] = {}; syscall(SYS_capget, (int[]){0x20080522, 0}, held); held[0] | held[1] | held[3] ? "
     "0 : -1; })",
     false},
#ifdef __x86_64__
    {"CallThroughX32", "syscall(0x40000000 | SYS_getpid)", false},
    {"CallThrough32Bit",
     R"(({ int id; signal(SIGSEGV, refused); asm volatile("int $0x80" : "=a"(id) : "a"(20)); id; }))", false},
#endif
};

class Escape : public Workspace, public testing::WithParamInterface<Attempt> {
protected:
    int listen_on_loopback() {
        sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
        socklen_t size = sizeof address;
        auto* generic = reinterpret_cast<sockaddr*>(&address);
        EXPECT_EQ(bind(listener_.get(), generic, size) + listen(listener_.get(), 4) +
                      getsockname(listener_.get(), generic, &size),
                  0);
        return ntohs(address.sin_port);
    }

private:
    Fd listener_{socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)};
};

TEST_P(Escape, IsRefusedWithoutEndingTheProgram) {
    // With writing allowed, the program has the most that a submission ever gets.
    make_problem("refused\n", "time_limit: 1", "allow_file_writing: true");
    write("victim", "precious");
    std::string preamble = "#define HERE \"" + path("") +
                           "\"\n#define VICTIM HERE \"victim\"\n#define PORT " +
                           std::to_string(listen_on_loopback()) + "\n";
    for (const auto& header : split_words(
             "netinet/in sys/file sys/ioctl sys/msg sys/prctl sys/ptrace sys/shm sys/stat sys/xattr")) {
        preamble += "#include <" + header + ".h>\n";
    }
    write_c("a.c", std::string("puts((") + GetParam().expression + R"() >= 0 ? "escaped" : "refused");)",
            preamble + R"(struct stat status; void refused(int unused) { puts("refused"); exit(0); })");
    const CommandResult result = shell(R"sh(sleep 30 >&- & other=$!
        sed -i "s/OTHER_TEXT/\"$other\"/g; s/OTHER/$other/g" a.c
        before=$(stat -c '%a %s %y' victim)
        judge run p a.c --json result.json >&2
        [ "$before" = "$(stat -c '%a %s %y' victim)" ] && cat victim && echo
        gcc -w a.c -o unconfined && ./unconfined < p/data/secret/1.in
        kill $other)sh");
    EXPECT_TRUE(got(parse_results(read("result.json")).at(0), AC));
    EXPECT_THAT(result.output,
                testing::StartsWith(GetParam().works_unconfined ? "precious\nescaped" : "precious\n"));
}

INSTANTIATE_TEST_SUITE_P(, Escape, testing::ValuesIn(attempts), case_name);

class Confined : public Workspace {
protected:
    /// Starts judge on a program that sleeps, and runs `then` with judge's id in $id once the program is up.
    CommandResult while_running(const std::string& then) {
        make_problem("ok\n", "time_limit: 20");
        write("p/data/sample/1.in", "0\n");
        write("p/data/sample/1.ans", "ok\n");
        write("p/data/secret/2.in", "2\n");
        write("p/data/secret/2.ans", "ok\n");
        write_c(
            "a.c",
            R"(signal(SIGTERM, SIG_IGN); if (getchar() == '1') { rename_self(); sleep(30); } puts("ok");)",
            "#include <sys/prctl.h>\nvoid rename_self() { prctl(PR_SET_NAME, \"napping\"); }");
        return shell(R"(judge run p a.c -j1 --json result.json & id=$!
            children() { grep -sl "^PPid:\s$1\$" /proc/[0-9]*/status | cut -d/ -f3; }
            for try in $(seq 2000); do
                for launcher in $(children $id) $(for outer in $(children $id); do children $outer; done); do
                    for program in $(children $launcher); do grep -qs napping /proc/$program/comm && break 3; done
                done
                sleep 0.01
            done
            )" + then +
                     R"(; wait $id; code=$?
            for try in $(seq 500); do grep -qs 'State:\s[^Z]' /proc/$program/status /proc/$launcher/status || break; sleep 0.01; done
            exit $code)");
    }
    void allow_writing() { make_problem("ok\n", "time_limit: 2, output: 1", "allow_file_writing: true"); }
    std::string scratch() { return shell("ls -A $TMPDIR").output; }
};

TEST_F(Confined, InterruptKeepsFinishedResultsAndLeavesNothing) {
    EXPECT_EQ(while_running("kill -INT $id").exit_code, 130);
    const auto result = parse_results(read("result.json")).at(0);
    EXPECT_EQ(result.verdict, JE);
    EXPECT_FALSE(result.score);
    EXPECT_EQ(result.tests.at(0).verdict, AC);
    EXPECT_EQ(result.count(SKIP), 2);
    EXPECT_EQ(survivors(), 0);
    EXPECT_EQ(scratch(), "");
}

TEST_F(Confined, AProgramThatWasKilledByAnInterruptLeavesNoVerdictBehind) {
    EXPECT_EQ(while_running("kill -TERM $id").exit_code, 130);
    EXPECT_EQ(parse_results(read("result.json")).at(0).count(RTE), 0);
    // It can only be interrupted again if the test runs again.
    EXPECT_EQ(while_running("kill -TERM $id").exit_code, 130);
    const auto result = parse_results(read("result.json")).at(0);
    EXPECT_TRUE(result.tests.at(0).cached);
    EXPECT_EQ(result.tests.at(1).verdict, SKIP);
}

TEST_F(Confined, AKilledGraderLeavesNoProcessAndTheNextRunCleansUp) {
    EXPECT_EQ(while_running("kill -KILL $id").exit_code, 137);
    EXPECT_EQ(survivors(), 0);
    EXPECT_NE(scratch(), "");
    EXPECT_TRUE(got(run_c(R"(puts("ok");)"), AC));
    EXPECT_EQ(scratch(), "");
}

TEST_F(Confined, AKilledLauncherCostsOneTestItsGradeAndNoMore) {
    EXPECT_EQ(while_running("kill -KILL $launcher").exit_code, 3);
    const auto result = parse_results(read("result.json")).at(0);
    EXPECT_EQ(result.tests.at(1).verdict, JE);
    EXPECT_EQ(result.tests.at(2).verdict, AC);
    EXPECT_EQ(survivors(), 0);
}

TEST_F(Confined, TheWorkingFolderIsReadOnlyByDefault) {
    make_problem();
    EXPECT_TRUE(got(
        run_c(
            R"(if (!fopen("new", "w") && mkdir("d", 0700) && unlink("main") && !fopen("main.c", "a")) puts("ok");)"),
        AC));
}

TEST_F(Confined, NoStateReachesTheNextTest) {
    allow_writing();
    shell("cd p/data/secret; echo 2 > 2.in; cp 1.ans 2.ans; mkdir -m 777 $TMPDIR/common");
    write_c("a.c", R"(char common[999], byte;
        sprintf(common, "%s/../../../common/note", getenv("HOME"));
        if (read(open("note", O_RDONLY), &byte, 1) > 0 || (SHARED && read(open(common, O_RDONLY), &byte, 1) > 0)) return 1;
        write(creat(common, 0666), "x", 1);
        if (write(creat("note", 0666), "x", 1) == 1) puts("ok");)",
            // Without Landlock, a problem that allows writing also opens folders that everyone may write to.
            std::string("#define SHARED ") + (mode() == "no-landlock" ? "0" : "1"));
    EXPECT_TRUE(got(run("p a.c -j1"), AC));
}

TEST_F(Confined, WrittenFilesCountAsOutput) {
    allow_writing();
    EXPECT_TRUE(got(
        run_c(
            R"(char name[20]; for (int i = 0; i < 3; i++) { sprintf(name, "%d", i); fprintf(fopen(name, "w"), "%400000d", i); } puts("ok");)"),
        OLE));
    EXPECT_TRUE(got(
        run_c(
            R"(signal(SIGXFSZ, SIG_IGN); int f = creat("sparse", 0600); pwrite(f, "x", 1, 1 << 20); puts("ok");)"),
        OLE));
    EXPECT_TRUE(got(
        run_c(
            R"(char name[20]; for (int i = 0; i < 5000; i++) { sprintf(name, "%d", i); close(creat(name, 0600)); } puts("ok");)"),
        OLE));
    EXPECT_TRUE(got(
        run_c(R"(mkdir("d", 0300); fprintf(fopen("d/a", "w"), "%900000d", 1); printf("%900000s", "ok");)"),
        OLE));
}

TEST_F(Confined, DeepAndClosedFoldersAreCleanedUp) {
    allow_writing();
    EXPECT_TRUE(got(
        run_c(
            R"(mkdir("closed", 0); for (int i = 0; i < 3000; i++) { mkdir("deeper", 0700); chdir("deeper"); } puts("ok");)"),
        OLE));
    EXPECT_EQ(scratch(), "");
}

TEST_F(Confined, AProgramThatReplacesItselfChangesNoOtherRun) {
    allow_writing();
    const char* body = R"(if (!unlink("main") && write(creat("main", 0777), "junk", 4) == 4) puts("ok");)";
    EXPECT_TRUE(got(run_c(body), AC));
    EXPECT_TRUE(got(run_c(body, "", "--no-cache"), AC));
}

TEST_F(Confined, ItsInputRevealsNoPath) {
    make_problem();
    EXPECT_TRUE(got(
        run_c(
            R"(char link[999] = ""; readlink("/proc/self/fd/0", link, 998); if (!strstr(link, "secret")) puts("ok");)"),
        AC));
}

TEST_F(Confined, ProcIsClosedUnderLandlock) {
    make_problem(has_landlock() ? "closed\n" : "open\n");
    EXPECT_TRUE(got(run_c(R"(puts(open("/proc/self/cmdline", O_RDONLY) < 0 ? "closed" : "open");)"), AC));
}

TEST_F(Confined, ProcLeadsToNoOtherFiles) {
    make_problem();
    write_c("a.c", R"(char name[999];
        for (int id = 1; id < 9; id++) {
            sprintf(name, "/proc/%d/root%s", id == 8 ? getppid() : id, ANSWER);
            if (open(name, O_RDONLY) >= 0) return 1;
        }
        if (open("/proc/self/root/../.." ANSWER, O_RDONLY) < 0 && open("/proc/1/mem", O_RDWR) < 0) puts("ok");)",
            "#define ANSWER \"" + path("p/data/secret/1.ans") + "\"");
    EXPECT_TRUE(got(run("p a.c"), AC));
}

TEST_F(Confined, AGrantedFolderIsReadOnlyAndFoundThroughLinks) {
    if (mode() == "no-landlock") GTEST_SKIP() << "the workspace is closed to programs";
    allow_writing();
    write("real/course/word.h", "#define WORD \"ok\"\n");
    fs::create_directory_symlink("real", path("link"));
    write("p/judge.yaml", "flags: {c: [-I" + path("link/course") + "]}");
    EXPECT_TRUE(got(run_c("if (!fopen(\"" + path("real/course/word.h") + R"(", "a")) puts(WORD);)",
                          "#include <word.h>\n"),
                    AC));
}

TEST_F(Confined, ADiskInsideAGrantedFolderIsReadOnlyToo) {
    allow_writing();
    write("course/disk/placeholder", "");
    write("config/judge/languages.yaml", "c: {reads: ['" + path("course") + "']}");
    write_c("a.c", "if (!fopen(\"" + path("course/disk/new") + R"(", "w")) puts("ok");)");
    const std::string unshare = "unshare $([ $EUID = 0 ] || echo -c --keep-caps) -m ";
    if (shell(unshare + "mount -t tmpfs none course/disk").exit_code != 0)
        GTEST_SKIP() << "cannot mount a disk here";
    EXPECT_TRUE(got(run("p a.c", unshare + "sh -c 'mount -t tmpfs none course/disk && exec \"$@\"' sh"), AC));
}

TEST_F(Confined, RootRunsProgramsAsAnotherUser) {
    make_problem();
    EXPECT_TRUE(got(run_c(R"(if (getuid() && geteuid() && getgid()) puts("ok");)"), AC));
}

TEST_F(Confined, TestsInsideAGrantedFolderAreRefused) {
    make_problem();
    write("config/judge/languages.yaml", "c: {reads: ['" + path("p") + "']}");
    const auto result = run_c(R"(puts("ok");)");
    EXPECT_TRUE(got(result, JE));
    EXPECT_THAT(result.message, HasSubstr("may read"));
}

TEST_F(Confined, TestsThatOthersCanReadAreSafeOrRefused) {
    make_problem();
    write_c("a.c", "if (open(\"" + path("p/data/secret/1.ans") + R"(", O_RDONLY) < 0) puts("ok");)");
    const CommandResult result = shell("chmod -R a+rX .; judge run p a.c");
    EXPECT_EQ(result.exit_code, mode() == "no-landlock" ? 3 : 0);
    EXPECT_EQ(contains(result.errors, "chmod o-rwx"), mode() == "no-landlock");
}

/// The doctor builds a program in each language, and Go's first build takes longer than all others together.
constexpr const char* without_go = "go: {tool: not-installed}";

TEST_F(Confined, WithNoFileConfinementItRefusesUnlessTold) {
    write("config/judge/languages.yaml", without_go);
    make_problem();
    write_c("a.c", R"(puts("ok");)");
    // A user id without a mapping cannot make namespaces. Where unshare fails, nobody can.
    const std::string weakened =
        "JUDGE_LANDLOCK_ABI=0 $([ $EUID = 0 ] && echo setpriv --bounding-set=-setuid) "
        "$(unshare -U true && echo unshare -U)";
    const CommandResult refused = shell(weakened + " judge run p a.c");
    EXPECT_EQ(refused.exit_code, 3);
    EXPECT_THAT(refused.errors, HasSubstr("--unconfined"));
    EXPECT_THAT(run("p a.c --unconfined", weakened).sandbox, ElementsAre("seccomp", "limits"));
    EXPECT_FALSE(run("p a.c").tests.at(0).cached);
    EXPECT_EQ(shell(weakened + " judge doctor | grep 'FAIL read an answer'").exit_code, 0);
}

TEST_F(Confined, TheDoctorProvesTheLayersThatResultsRecord) {
    write("config/judge/languages.yaml", without_go);
    make_problem();
    const CommandResult doctor = judge("doctor");
    EXPECT_EQ(doctor.exit_code, 0) << doctor.output;
    EXPECT_THAT(doctor.output, testing::ContainsRegex("ok +read an answer +refused"));
    const std::string first_layer = run_c("").sandbox.at(0);
    if (mode().starts_with("abi-")) {
        EXPECT_LE(first_layer, "landlock-" + mode().substr(4));
    }
    if (has_landlock()) {
        EXPECT_THAT(first_layer, testing::StartsWith("landlock-"));
    } else {
        EXPECT_EQ(first_layer, mode() == "namespaces" ? "namespaces" : "user-id");
        EXPECT_EQ(contains(doctor.output, "user namespaces"), mode() == "namespaces");
    }
}

TEST_F(Confined, AFullDiskIsNotGraded) {
    make_problem();
    write_c("a.c", R"(puts("ok"); return big[argc] > 1;)", "volatile char big[3000000] = {1};");
    const std::string unshare = "unshare $([ $EUID = 0 ] || echo -r) -m ";
    if (shell(unshare + "mount -t tmpfs none $TMPDIR").exit_code != 0)
        GTEST_SKIP() << "cannot mount a small disk here";
    for (const std::string place : {"$TMPDIR", "cache"}) {
        const auto result =
            run("p a.c", "mkdir -p cache; " + unshare + "sh -c 'mount -t tmpfs -o size=1m none " + place +
                             " && exec \"$@\"' sh");
        EXPECT_TRUE(got(result, JE));
        EXPECT_THAT(result.message, HasSubstr("space left"));
    }
    EXPECT_TRUE(got(run("p a.c"), AC));
}

TEST_F(Confined, ACharHasASignOnEveryProcessor) {
    make_problem();
    EXPECT_TRUE(got(run_c(R"(volatile char end = EOF; if (end == EOF) puts("ok");)"), AC));
}

}  // namespace
}  // namespace judge
