#include "support/workspace.hpp"

namespace judge {
namespace {

/// A run that is forked from a started interpreter must not be able to tell, or to do more.
class ForkedPython : public Workspace {
protected:
    void SetUp() override {
        Workspace::SetUp();
        make_problem("never\n", "time_limit: 2, memory: 128, output: 1");
        for (const std::string name : {"2", "3"}) {
            write("p/data/secret/" + name + ".in", "1 " + name + "\n");
            write("p/data/secret/" + name + ".ans", "never\n");
        }
        write("p/data/secret/3.yaml", "args: [two words, 'ü']\n");
    }

    /// All that the runs showed. The first run of an interpreter is never forked, so each program has three.
    static std::string seen_in(const std::string& json) {
        std::string text;
        for (const auto& result : parse_results(json)) {
            for (const auto& test : result.tests) {
                const bool has_numbers = test.verdict == Verdict::TLE || test.verdict == Verdict::MLE;
                text += result.submission + " " + code_of(test.verdict) + "\n";
                if (test.evidence && !has_numbers)
                    text += test.message + "\n" + test.evidence->output + test.evidence->errors;
            }
        }
        return text;
    }

    /// What the programs did, which must be the same with plain starts.
    [[nodiscard]] std::string compared(const Files& programs, const std::string& before = "") const {
        for (const auto& [name, source] : programs) write("s/" + name + ".py", source);
        const CommandResult forked = shell(before + " judge run p s/*.py -v -j1 --json -");
        const Arguments layers = parse_results(forked.output).at(0).sandbox;
        const bool could_signal_it =
            fs::exists(path("p/judge.yaml")) && is_among("user-id", layers) && layers.at(0) < "landlock-6";
        EXPECT_EQ(contains(forked.errors, "later runs are forked"), has_landlock() && !could_signal_it);
        write("config/judge/languages.yaml", "python3: {forks_runs: false}");
        const CommandResult plain = shell(before + " judge run p s/*.py -v --no-cache --json -");
        EXPECT_THAT(plain.errors, Not(HasSubstr("later runs are forked")));
        EXPECT_EQ(seen_in(forked.output), seen_in(plain.output));
        return seen_in(forked.output);
    }
};

TEST_F(ForkedPython, StartsAsAFreshInterpreterDoes) {
    const std::string seen = compared(
        {{"names",
          "import sys, os\nprint(__name__, sys.argv, sys.orig_argv[1:], sorted(globals()), "
          "sys._getframe().f_back, os.path.exists(__file__))"},
         {"state",
          "import sys\nprint(hash(tuple(sorted(sys.modules))), hash(tuple(sys.path[1:])), "
          "sys.flags.no_user_site)\nimport os\nprint(sorted(os.environ), os.environ['HOME'] == os.getcwd() "
          "== sys.path[0])"},
         {"streams",
          "import sys, os\nprint(os.fstat(0).st_size, sys.stdin.seekable(), sys.stdout.line_buffering, "
          "input(), repr(open(0).read()))"},
         {"depth", "def f(n):\n    try: return f(n + 1)\n    except RecursionError: return n\nprint(f(0))"},
         {"deep",
          "import sys\nsys.setrecursionlimit(10**6)\ndef f(n): return n and f(n - 1) + 1\nprint(f(100000))"},
         {"leftovers", "import os\nprint(hasattr(os, 'mark'))\nos.mark = 1"},
         {"hashes",
          "import ctypes, socket\nprint(hash('text'), list({'a', 'b', 'c'}), ctypes.c_int(3).value)"}});
    EXPECT_THAT(seen,
                testing::AllOf(HasSubstr("__main__ ['main.py', 'two words', 'ü']"), HasSubstr("100000")));
}

TEST_F(ForkedPython, EndsAsAFreshInterpreterDoes) {
    const std::string seen = compared(
        {{"code", "import sys\nprint('out', end='')\nsys.exit(3)"},
         {"raises", "print('out')\n1 / 0"},
         {"hooks", "import atexit\natexit.register(print, 'at exit')"},
         {"unflushed", "def f(): pass\nout = open(1, 'w', closefd=False)\nout.write('late')"},
         {"finalizer", "class A:\n    __slots__ = ()\n    def __del__(self): print('deleted')\na = A()"},
         {"generator", "def g():\n    try: yield\n    finally: print('closed')\nx = g()\nnext(x)"},
         {"replaced", "import sys, io\nprint('first')\nsys.stdout = io.StringIO()"},
         {"thread",
          "import threading, time\nthreading.Thread(target=lambda: (time.sleep(0.02), "
          "print('thread'))).start()"},
         {"c_output", "import ctypes\nctypes.CDLL(None).printf(b'from c')"},
         {"hog", "x = bytearray(b'1') * (200 << 20)"}});
    for (const char* expected :
         {"code 3", "ZeroDivisionError", "at exit", "late", "deleted", "closed", "thread\n", "from c", "MLE"})
        EXPECT_THAT(seen, HasSubstr(expected));
}

TEST_F(ForkedPython, CallsTheExitHooksOfItsInstallation) {
    shell(R"(/usr/bin/python3 -m venv --without-pip $TMPDIR/venv
        echo 'import atexit; atexit.register(print, "installed")' > $(echo $TMPDIR/venv/lib/*/site-packages)/a.pth)");
    EXPECT_THAT(
        compared({{"hooks", "import atexit\natexit.register(print, 'own')"}}, "PATH=$TMPDIR/venv/bin:$PATH"),
        HasSubstr("own\ninstalled\n"));
}

TEST_F(ForkedPython, IsConfinedWithProcessesAndFilesToo) {
    make_problem("never\n", "time_limit: 2, memory: 128", "allow_file_writing: true\n");
    write("p/judge.yaml", "processes: true\n");
    const std::string seen =
        compared({{"children",
                   "import os\nif os.fork() == 0: os._exit(7)\nprint(os.wait()[1] >> 8)\n"
                   "try: os.wait()\nexcept ChildProcessError: print('no other child')"},
                  {"reach",
                   "import os\nfor id in range(os.getpid() + 1, os.getpid() + 4):\n    try: os.kill(id, 0); "
                   "print('reached')\n"
                   "    except OSError: pass\nopen('" +
                       path("p/data/secret/1.ans") + "')"},
                  {"near_the_limit",
                   "import os\nprint('seen' if os.path.exists('mark') else 'fresh')\nopen('mark', 'w')\n"
                   "x = bytearray(b'1') * (108 << 20)"}});
    EXPECT_THAT(seen,
                testing::AllOf(HasSubstr("7\nno other child"),
                               testing::ContainsRegex("(Permission|FileNotFound)Error"), HasSubstr("fresh"),
                               Not(HasSubstr("seen")), Not(HasSubstr("reached\n"))));
    EXPECT_EQ(survivors(), 0);
}

TEST_F(ForkedPython, IsConfinedAsAFreshInterpreterIs) {
    const std::string attempts = R"(import os, resource, socket
def attempt(action):
    try: action(); print('did', end=' ')
    except OSError as error: print(error.errno, end=' ')
for action in (lambda: open(')" + path("p/data/secret/1.ans") +
                                 R"('), lambda: os.open(__file__, os.O_WRONLY), os.wait, os.setsid,
               socket.socket, lambda: os.kill(os.getppid(), 0), lambda: os.kill(os.getpid() + 1, 0),
               lambda: open('/proc/%d/mem' % os.getppid(), 'r+b'),
               *(lambda number=number: os.fstat(number) for number in range(3, 24))):
    attempt(action)
print(os.getpgrp() == os.getpid(), resource.getrlimit(resource.RLIMIT_FSIZE), resource.getrlimit(resource.RLIMIT_CPU))
)";
    EXPECT_THAT(compared({{"attempts", attempts}}),
                testing::AllOf(Not(HasSubstr("did")), HasSubstr("True (0, 0)")));

    EXPECT_EQ(survivors(), 0);
}

TEST_F(ForkedPython, DrawsOtherRandomNumbersInEachRun) {
    write("a.py", "import random\nprint(random.getrandbits(64))");
    const SubmissionResult result = run("p a.py -j1");
    EXPECT_NE(result.tests.at(1).evidence->output, result.tests.at(2).evidence->output);
}

TEST_F(ForkedPython, AnInterpreterThatMissesTheHookRunsNothingUnconfined) {
    write("config/judge/languages.yaml", "python3: {flags: [-I]}");
    write("a.py", "print(open('" + path("p/data/secret/1.ans") + "').read())");
    EXPECT_EQ(run("p a.py -j1").count(Verdict::RTE), 3);
}

}  // namespace
}  // namespace judge
