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
    const char* comment_end = "";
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
    if (task == 'o') printf("%9000000s", "");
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
if task == "o": print(" " * 9000000)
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
        if (task == 'o') System.out.print(" ".repeat(9000000));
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
if (task == "o") console.log(" ".repeat(9000000));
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
    if task == b'o' { print!("{}", " ".repeat(9000000)); }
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
    case 'o': os.Stdout.Write(make([]byte, 9000000))
    case 'w': fmt.Print("n")
    }
    fmt.Println("ok")
})"},
    {"kotlin", "My Answer.kt", "//", R"(package school
@Volatile var latest: Any? = null
fun down(n: Int): Int = if (n == 0) 0 else down(n - 1) + 1
fun main() {
    val task = java.io.FileInputStream("/dev/stdin").read().toChar()
    val kept = arrayOfNulls<ByteArray>(1000)
    if (task == 't') for (i in 0L..99000000000L) latest = null
    if (task == 'm') for (i in 0..999) kept[i] = ByteArray(1 shl 20)
    if (task == 'g') for (i in 0..499) kept[i % 60] = ByteArray(1 shl 20)
    latest = kept
    check(task != 'r' && (task != 'd' || down(100000) == 100000))
    if (task == 'l') print(" ".repeat(500000))
    if (task == 'o') repeat(99) { print(" ".repeat(500000)) }
    println(if (task == 'w') "no" else "ok")
})"},
    {"csharp", "Program (1).cs", "//", R"(var task = Console.ReadLine()[0];
var kept = new byte[1000][];
int Down(int n) => n == 0 ? 0 : Down(n - 1) + 1;
if (task == 't') for (long i = 0; i < 99000000000; i++) Volatile.Write(ref kept[0], null);
if (task == 'm') for (int i = 0; i < 1000; i++) Array.Fill(kept[i] = new byte[1 << 20], (byte)1);
if (task == 'g') for (int i = 0; i < 500; i++) Array.Fill(kept[i % 60] = new byte[1 << 20], (byte)1);
if (task == 'r' || (task == 'd' && Down(100000) != 100000)) throw new InvalidOperationException();
if (task == 'l') Console.Write(new string(' ', 500000));
if (task == 'o') Console.Write(new string(' ', 9000000));
Console.WriteLine(task == 'w' ? "no" : "ok");
)"},
    {"pascal", "Lab 1.PAS", "//", R"(program Lab;
var task: char; i: int64; block: pointer; input_file: text;
function down(n: longint): longint; begin if n = 0 then down := 0 else down := down(n - 1) + 1 end;
begin
  assign(input_file, '/dev/stdin'); reset(input_file); read(input_file, task);
  if task = 't' then for i := 0 to 99000000000 do block := nil;
  if task = 'm' then for i := 1 to 1000 do begin getmem(block, 1 shl 20); fillchar(block^, 1 shl 20, 1) end;
  if task = 'g' then for i := 1 to 500 do begin getmem(block, 1 shl 20); fillchar(block^, 1 shl 20, 1); freemem(block) end;
  if (task = 'r') or ((task = 'd') and (down(100000) <> 100000)) then runerror(200);
  if task = 'l' then for i := 1 to 500000 do write(' ');
  if task = 'o' then for i := 1 to 9000000 do write('    ');
  if task = 'w' then writeln('no') else writeln('ok')
end.
)"},
    {"haskell", "lab 1.hs", "--", R"(import Control.Monad
import Data.IORef
import Foreign
down :: Int -> Int
down n = if n == 0 then 0 else down (n - 1) + 1
main = do
  task <- fmap head (readFile "/dev/stdin")
  count <- newIORef (0 :: Int)
  when (task == 't') $ replicateM_ 99000000000 (modifyIORef' count (+ 1))
  when (task == 'm') $ replicateM_ 1000 (mallocBytes 1048576 >>= \block -> fillBytes block 1 1048576)
  when (task == 'g') $ replicateM_ 500 (allocaBytes 1048576 (\block -> fillBytes block 1 1048576))
  when (task == 'r' || (task == 'd' && down 100000 /= 100000)) $ error "r"
  when (task == 'l') $ putStr (replicate 500000 ' ')
  when (task == 'o') $ putStr (replicate 9000000 ' ')
  putStrLn (if task == 'w' then "no" else "ok")
)"},
    {"ocaml", "lab-1.ml", "(*", R"(let rec down n = if n = 0 then 0 else down (n - 1) + 1
let kept = Array.make 1000 Bytes.empty
let () =
  let task = input_char (open_in "/dev/stdin") in
  if task = 't' then for i = 0 to 99000000000 do kept.(0) <- Bytes.empty done;
  if task = 'm' then for i = 0 to 999 do kept.(i) <- Bytes.make 1048576 'x' done;
  if task = 'g' then for i = 0 to 499 do kept.(i mod 60) <- Bytes.make 1048576 'x' done;
  if task = 'r' || (task = 'd' && down 100000 <> 100000) then failwith "r";
  if task = 'l' then print_string (String.make 500000 ' ');
  if task = 'o' then print_string (String.make 9000000 ' ');
  print_endline (Str.global_replace (Str.regexp "x") "o" (if task = 'w' then "nx" else "xk"))
)",
     " *)"},
    {"ruby", "set.rb", "#", R"(require "set"
require "prime"
def down(n) n == 0 ? 0 : down(n - 1) + 1 end
task = File.read("/dev/stdin")[0]
kept = []
(10**11).times {} if task == "t"
1000.times { |i| kept[i] = "x" * (1 << 20) } if task == "m"
500.times { |i| kept[i % 60] = "x" * (1 << 20) } if task == "g"
raise "r" if task == "r" || (task == "d" && down(100000) != 100000)
print " " * 500000 if task == "l"
print " " * 9000000 if task == "o"
puts task == "w" ? "no" : "ok"
)"},
};

/// $JUDGE_TEST_LANGUAGES lists the languages whose absence fails a test. Any other is skipped if it is
/// absent.
class Installed : public Workspace {
protected:
    static bool is_absent(const SubmissionResult& result) {
        const char* required = std::getenv("JUDGE_TEST_LANGUAGES");
        return contains(result.message, "is not installed") &&
               (required == nullptr || !is_one_of(result.language, required));
    }
};

class InLanguage : public Installed, public testing::WithParamInterface<Sample> {
protected:
    SubmissionResult run_sample(const std::string& source) {
        write(GetParam().file, "\xEF\xBB\xBF" + std::string(GetParam().comment) + " \xD7\xA2\xCA\xCD\x81\\" +
                                   GetParam().comment_end + "\r\n" + source);
        return run("p " + shell_quote(GetParam().file) + " --language " + GetParam().name);
    }
};

TEST_P(InLanguage, EachTestGetsItsVerdict) {
    const std::map<std::string, Verdict> expected{{"accepted", AC},    {"deep", AC},    {"garbage", AC},
                                                  {"long-output", AC}, {"memory", MLE}, {"raises", RTE},
                                                  {"output", OLE},     {"time", TLE},   {"wrong", WA}};
    write("p/problem.yaml", "problem_format_version: 2025-09\nlimits: {time_limit: 2, memory: 256}");
    for (const auto& [name, verdict] : expected) {
        write("p/data/secret/" + name + ".in", name + "\n");
        write("p/data/secret/" + name + ".ans", "ok\n");
    }
    const auto result = run_sample(GetParam().source);
    if (is_absent(result)) GTEST_SKIP() << result.message;
    ASSERT_EQ(result.tests.size(), expected.size()) << result.message;
    EXPECT_EQ(result.refusal, std::nullopt) << "the runtime itself asks for what the sandbox refuses";
    for (const auto& test : result.tests) {
        // A JDK 23 or later stops the program itself.
        if (test.name == "secret/memory" && test.evidence &&
            contains(test.evidence->errors, "Java heap space"))
            continue;
        EXPECT_EQ(test.verdict, expected.at(fs::path(test.name).filename()))
            << test.name << ": " << test.message << (test.evidence ? test.evidence->errors : "");
    }
    write("talk/judge.yaml",
          "{time_limit: 2, tests: {secret/1: {dialogue: [{send: accepted}, {expect: ok}]}}}");
    EXPECT_TRUE(got(run("talk " + shell_quote(GetParam().file) + " --language " + GetParam().name), AC));

    const auto refused = run_sample("this is ( not a program\n");
    EXPECT_TRUE(got(refused, CE));
    EXPECT_THAT(refused.message, HasSubstr(GetParam().file));
}

TEST_P(InLanguage, AHandoutsScriptAgreesWithJudge) {
    if (mode() != "native") GTEST_SKIP() << "the script is never confined";
    write("p/judge.yaml",
          "{time_limit: 4, tests: {sample/a: {input: a, output: ok}, sample/r: {input: r, output: ok}, "
          "sample/w: {input: w, output: ok}}}");
    const std::string file = shell_quote(GetParam().file);
    write(GetParam().file, GetParam().source);
    ASSERT_EQ(judge("export p --for students --out handout").exit_code, 0);
    const CommandResult checked = shell("/usr/bin/python3 handout/check.py p " + file);
    if (is_absent({.language = GetParam().name, .message = checked.output})) GTEST_SKIP() << checked.output;
    // EachTestGetsItsVerdict holds judge to the same three.
    EXPECT_THAT(checked.output,
                testing::ContainsRegex(
                    "ok +sample/a\nFAILED sample/r: ended with code.*FAILED sample/w: wrong answer"))
        << checked.errors;
}

INSTANTIATE_TEST_SUITE_P(, InLanguage, testing::ValuesIn(samples), case_name);

TEST_F(Installed, PreparedFilesChangeNoVerdictAndOpenNothing) {
    write("p/problem.yaml", "problem_format_version: 2025-09\nlimits: {time_limit: 2, memory: 256}");
    for (const std::string name : {"accepted", "deep", "garbage", "memory", "raises", "wrong"}) {
        write("p/data/secret/" + name + ".in", name + "\n");
        write("p/data/secret/" + name + ".ans", "ok\n");
    }
    const std::string answer = path("p/data/secret/accepted.ans");
    const std::map<std::string, std::string> readers{
        {"java",
         "class A { public static void main(String[] a) throws Exception { new java.io.FileInputStream(\"" +
             answer + "\"); } }"},
        {"go", "package main\nimport \"os\"\nfunc main() { if _, e := os.Open(\"" + answer +
                   "\"); e != nil { panic(e) } }"}};
    for (const Sample& sample : samples) {
        // Every other test of Go has its prepared files, which take long to make.
        if (!readers.contains(sample.name) || (sample.name == std::string("go") && mode() != "native"))
            continue;
        const auto verdicts_with = [&](const std::string& source, const std::string& settings) {
            write("config/judge/languages.yaml", std::string(sample.name) + ": {" + settings + "}");
            write(sample.file, source);
            const CommandResult result =
                judge("run p " + shell_quote(sample.file) + " -v --no-cache --json -");
            std::string verdicts = contains(result.errors, "-pkgdir=") || contains(result.errors, "java.jsa ")
                                       ? "prepared:"
                                       : "plain:";
            for (const SubmissionResult& one : parse_results(result.output)) {
                if (is_absent(one)) return std::string();
                for (const TestResult& test : one.tests) verdicts += " " + code_of(test.verdict);
            }
            return verdicts;
        };
        const std::string plain = verdicts_with(sample.source, "prepare: []");
        if (plain.empty()) continue;
        EXPECT_EQ(verdicts_with(sample.source, "prepare_after: 1"),
                  replace_all(plain, "plain:", "prepared:"));
        EXPECT_THAT(plain, testing::MatchesRegex("plain: AC AC AC (MLE|RTE) RTE WA"));
        EXPECT_EQ(verdicts_with(readers.at(sample.name), "prepare_after: 1"),
                  "prepared: RTE RTE RTE RTE RTE RTE");
    }
}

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

TEST_F(Installed, AnOwnLanguageTakesOverAnEndingAndInheritsNothing) {
    make_problem();
    write("config/judge/languages.yaml",
          "mine: {extensions: [.rb], tool: dash, version: [], run: ['{tool}', '{entry}']}");
    write("a.rb", "echo ok");
    EXPECT_TRUE(got(run("p a.rb"), AC));
}

TEST_F(Installed, ALanguageMayAskForProcessesAndForProc) {
    make_problem();
    write("a.sh", "read line < /proc/self/stat && (echo ok)");
    const auto run_with = [&](const std::string& keys) {
        write(
            "config/judge/languages.yaml",
            "shell: {extensions: [.sh], tool: dash, version: [], run: ['{tool}', '{entry}'], " + keys + "}");
        return run("p a.sh");
    };
    EXPECT_TRUE(got(run_with("starts_processes: true, reads_proc: true"), AC));
    EXPECT_TRUE(got(run_with("reads_proc: true"), RTE));
    EXPECT_TRUE(got(run_with("starts_processes: true"), has_landlock() ? RTE : AC));
}

struct Project {
    const char* name;
    Files files;
};

class ProjectIn : public Installed, public testing::WithParamInterface<Project> {};

TEST_P(ProjectIn, FindsItsMainFileAndItsModule) {
    make_problem();
    for (const auto& [name, text] : GetParam().files) write("s/" + name, text);
    const auto result = run("p s");
    if (is_absent(result)) GTEST_SKIP() << result.message;
    EXPECT_TRUE(got(result, AC));
}

INSTANTIATE_TEST_SUITE_P(
    , ProjectIn,
    testing::Values(
        Project{"kotlin",
                {{"Lab.kt", "fun main() = println(word())"}, {"model/Answer.kt", "fun word() = \"ok\""}}},
        Project{"csharp",
                {{"Lab.cs", "using System;\nConsole.WriteLine(Words.Ok);"},
                 {"Models/Answer.cs", "static class Words { public const string Ok = \"ok\"; }"}}},
        Project{"pascal",
                {{"lab.dpr",
                  "{ My implementation } uses Answer; begin if sizeof(integer) = 4 then writeln(Good) end."},
                 {"AnsWer.pas", "unit Answer; interface const Good = 'ok'; implementation end."}}},
        Project{"haskell",
                {{"lab.hs", "import qualified Answer\nmain = putStrLn Answer.word"},
                 {"Answer.hs", "module Answer where\nword = \"ok\""}}},
        Project{"ocaml",
                {{"p (1).ml", "let old = 2\nlet () = if 4 mod old = 0 then print_endline Words.good"},
                 {"old.ml", "let () = print_endline \"no\""},
                 {"words.ml", "let good = \"ok\""},
                 {"words.mli", "val good : string"}}},
        Project{"ruby",
                {{"lab.rb", "require_relative 'answer'\nputs WORD"}, {"answer.rb", "gets\nWORD = 'ok'"}}}),
    case_name);

TEST_F(Installed, PascalsErrorsAreExplained) {
    make_problem();
    write("a.pas", "var a, b: integer;\nbegin\n  read(a, b);\n  writeln(b div (a - 1))\nend.\n");
    const auto crashed = run("p a.pas");
    if (is_absent(crashed)) GTEST_SKIP() << crashed.message;
    EXPECT_THAT(all_hints(crashed), HasSubstr("divides by zero"));
    write("a.pas", "begin\n  writeln(unknown)\nend.\n");
    EXPECT_EQ(run("p a.pas").hints.at(0).line, 2);
}

TEST_F(Installed, AStartThatCannotGiveWayToADriverIsNotGraded) {
    make_problem();
    write("p/include/ocaml/grader.ml", "let () = print_endline Answer.word");
    write("answer.ml", "let word = \"ok\"");
    const auto alone = run("p answer.ml");
    if (is_absent(alone)) GTEST_SKIP() << alone.message;
    EXPECT_TRUE(got(alone, AC));
    write("answer.ml", "let word = \"ok\"\nlet () = print_endline word");
    EXPECT_THAT(judge("run p answer.ml").errors, HasSubstr("cannot give way"));
    write("class/ann/answer.ml", read("answer.ml"));
    write("class/bob/answer.ml", "let word = \"ok\"");
    EXPECT_THAT(judge("grade p class --out out").output, HasSubstr("cannot give way"));
    EXPECT_THAT(read("out/grades.csv"), HasSubstr("100"));
    write("p/data/sample/1.in", "1\n");
    write("p/data/sample/1.ans", "ok\n");
    EXPECT_EQ(shell("judge export p --for students --out h >&2 && grep -rl print_endline h").exit_code, 1);
}

}  // namespace
}  // namespace judge
