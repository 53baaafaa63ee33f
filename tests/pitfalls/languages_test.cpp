#include "support/workspace.hpp"

namespace judge {
namespace {

using enum Verdict;

/// One program that does what its input says, so that each language is built once for all its verdicts.
/// Every source starts with a BOM, has a comment in GBK, and reads /dev/stdin.
struct Sample {
    const char* name;
    const char* file;
    const char* comment;
    const char* source;
};

constexpr const char* c_source = R"(#include <stdio.h>
#include <stdlib.h>
#include <string.h>
int down(int n) { volatile int one = 1; return n ? down(n - 1) + one : 0; }
char* volatile kept;
int main() {
    int task = fgetc(fopen("/dev/stdin", "r"));
    if (task == 't') for (volatile long i = 0; i < 99000000000; i++) {}
    if (task == 'm') for (int i = 0; i < 1000; i++) memset(kept = (char*)malloc(1 << 20), 1, 1 << 20);
    if (task == 'g') for (int i = 0; i < 500; i++) { memset(kept = (char*)malloc(1 << 20), 1, 1 << 20); free(kept); }
    if (task == 'r') return 3;
    if (task == 'd' && down(100000) != 100000) return 1;
    if (task == 'l') printf("%500000s", "");
    puts(task == 'w' ? "no" : "ok");
})";

constexpr const char* python_source = R"(import sys
sys.setrecursionlimit(10**6)
def down(n): return down(n - 1) + 1 if n else 0
task = open("/dev/stdin").read()[0]
if task == "t":
    for i in range(10**11): pass
if task == "m": kept = [b"x" * (1 << 20) + bytes(i) for i in range(1000)]
if task == "g":
    for i in range(500): kept = b"x" * (1 << 20) + bytes(i)
if task == "r": raise ValueError
if task == "d": assert down(100000) == 100000
if task == "l": print(" " * 500000)
print("no" if task == "w" else "ok")
)";

const std::vector<Sample> samples{
    {"c", "a.c", "//", c_source},
    {"cpp", "a.cpp", "//", c_source},
    {"python3", "random.py", "#", python_source},
    {"pypy3", "a.py", "#", python_source},
    {"java", "Pots-1 (2).java", "//", R"(package cn.edu.school;
import java.util.*;
class Helper { static String name = "public class Wrong { void main("; }
public class Pots {
    static int down(int n) { return n == 0 ? 0 : down(n - 1) + 1; }
    static volatile Object latest;
    public static void main(String[] arguments) throws Exception {
        int task = new java.io.FileInputStream("/dev/stdin").read();
        List<byte[]> kept = new ArrayList<>();
        if (task == 't') for (long i = 0; i < 99000000000L; i++) latest = null;
        if (task == 'm') for (int i = 0; i < 1000; i++) kept.add(new byte[1 << 20]);
        if (task == 'g') for (int i = 0; i < 500; i++) { kept.add(new byte[1 << 20]); if (kept.size() > 60) kept.remove(0); }
        if (task == 'r') throw new IllegalStateException();
        if (task == 'd' && down(100000) != 100000) return;
        if (task == 'l') System.out.print(" ".repeat(500000));
        System.out.println(task == 'w' ? "no" : "ok");
    }
})"},
    {"javascript", "a.js", "//", R"(const task = require("fs").readFileSync("/dev/stdin", "utf8")[0];
const down = n => n ? down(n - 1) + 1 : 0, kept = [];
if (task == "t") for (let i = 0; i < 1e11; i++);
if (task == "m") for (let i = 0; i < 1000; i++) kept.push(new Array(1 << 17).fill(i));
if (task == "g") for (let i = 0; i < 500; i++) kept[i % 60] = new Array(1 << 17).fill(i);
if (task == "r") throw new Error();
if (task == "d" && down(100000) != 100000) process.exit(1);
if (task == "l") console.log(" ".repeat(500000));
console.log(task == "w" ? "no" : "ok");
process.exit(0);
)"},
    {"rust", "my answer.rs", "//",
     R"(fn keep<T>(value: &T) -> u8 { unsafe { std::ptr::read_volatile(value as *const T as *const u8) } }
fn down(n: u32) -> u32 { if n == 0 { 0 } else { let below = down(n - 1); keep(&below); below + 1 } }
fn main() {
    let task = std::fs::read("/dev/stdin").unwrap()[0];
    let mut kept = vec![];
    if task == b't' { for i in 0..99000000000u64 { keep(&i); } }
    if task == b'm' { for _ in 0..1000 { kept.push(vec![1u8; 1 << 20]); } }
    if task == b'g' { for _ in 0..500 { kept = vec![vec![1u8; 1 << 20]]; } }
    keep(&kept);
    assert!(task != b'r' && (task != b'd' || down(100000) == 100000));
    if task == b'l' { print!("{}", " ".repeat(500000)); }
    println!("{}", if task == b'w' { "no" } else { "ok" });
})"},
    {"go", "_a_test.go", "//", R"(package main
import ("bytes"; "fmt"; "os")
func down(n int) int { if n == 0 { return 0 }; return down(n-1) + 1 }
var kept [1000][]byte
func main() {
    text, _ := os.ReadFile("/dev/stdin")
    switch text[0] {
    case 't': for i := 0; i < 99000000000; i++ { kept[0] = nil }
    case 'm': for i := range kept { kept[i] = bytes.Repeat(text[:1], 1<<20) }
    case 'g': for i := 0; i < 500; i++ { kept[i%60] = bytes.Repeat(text[:1], 1<<20) }
    case 'r': panic("r")
    case 'd': if down(100000) != 100000 { return }
    case 'l': fmt.Printf("%500000s", "")
    case 'w': fmt.Print("n")
    }
    fmt.Println("ok")
})"},
};

class Installed : public Workspace {
protected:
    static bool is_absent(const SubmissionResult& result) {
        return contains(result.message, "is not installed") &&
               std::getenv("JUDGE_TEST_SKIP_NOTHING") == nullptr;
    }
};

class InLanguage : public Installed, public testing::WithParamInterface<Sample> {
protected:
    SubmissionResult run_sample(const std::string& source) {
        write(GetParam().file,
              "\xEF\xBB\xBF" + std::string(GetParam().comment) + " \xD7\xA2\xCA\xCD\x81\\\r\n" + source);
        return run("p " + shell_quote(GetParam().file) + " --language " + GetParam().name);
    }
};

TEST_P(InLanguage, EachTestGetsItsVerdict) {
    const std::map<std::string, Verdict> expected{{"accepted", AC},    {"deep", AC},    {"garbage", AC},
                                                  {"long-output", AC}, {"memory", MLE}, {"raises", RTE},
                                                  {"time", TLE},       {"wrong", WA}};
    write("p/problem.yaml", "problem_format_version: 2025-09\nlimits: {time_limit: 2, memory: 256}");
    for (const auto& [name, verdict] : expected) {
        write("p/data/secret/" + name + ".in", name + "\n");
        write("p/data/secret/" + name + ".ans", "ok\n");
    }
    const auto result = run_sample(GetParam().source);
    if (is_absent(result)) GTEST_SKIP() << result.message;
    ASSERT_EQ(result.tests.size(), expected.size()) << result.message;
    for (const auto& test : result.tests) {
        EXPECT_EQ(test.verdict, expected.at(fs::path(test.name).filename()))
            << test.name << ": " << test.message << (test.evidence ? test.evidence->errors : "");
    }
}

TEST_P(InLanguage, ASyntaxErrorIsACompileError) {
    make_problem();
    const auto result = run_sample("this is ( not a program\n");
    if (is_absent(result)) GTEST_SKIP() << result.message;
    EXPECT_TRUE(got(result, CE));
    EXPECT_THAT(result.message, HasSubstr(GetParam().file));
}

INSTANTIATE_TEST_SUITE_P(, InLanguage, testing::ValuesIn(samples), case_name);

TEST_F(Installed, ARustMacroCannotReadTheAnswer) {
    make_problem("TOPSECRET\n");
    write("a.rs", "fn main() { print!(include_str!(\"" + path("p/data/secret/1.ans") + "\")); }");
    const auto result = run("p a.rs");
    if (is_absent(result)) GTEST_SKIP() << result.message;
    EXPECT_TRUE(got(result, CE));
    EXPECT_THAT(result.message, Not(HasSubstr("TOPSECRET")));
}

TEST_F(Installed, AToolchainBehindAShimInAHomeFolderWorks) {
    make_problem();
    write("a.py", "import fractions\nprint('ok')");
    const auto result =
        run("p a.py", R"(home=$TMPDIR/home; mkdir -p $home/shims $home/version/bin $home/version/lib
        cp /usr/bin/python3 $home/version/bin; ln -s /usr/lib/python3.* $home/version/lib
        printf '#!/bin/sh\nexec %s "$@"\n' $home/version/bin/python3 > $home/shims/python3; chmod -R a+rx $home
        printf 'import sys\nassert "/home/version/" in sys.executable\n' | cat - a.py > b.py; mv b.py a.py
        PATH=$home/shims:$PATH)");
    EXPECT_TRUE(got(result, AC));
}

TEST_F(Installed, ALanguageIsAddedInYamlAlone) {
    make_problem();
    write("config/judge/languages.yaml",
          "shell: {extensions: [.sh], tool: dash, version: [], run: ['{tool}', '{entry}']}");
    write("a.sh", "read a b; [ $((a + b)) = 3 ] && echo ok");
    EXPECT_TRUE(got(run("p a.sh"), AC));
}

}  // namespace
}  // namespace judge
