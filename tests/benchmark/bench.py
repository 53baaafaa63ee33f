"""Times judge beside the shell loops that it replaces. docs/performance.md explains the parts."""

import argparse
import os
import random
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from benchmark.class_of_programs import program, write_class
from benchmark.other_languages import LANGUAGES, Language, write_programs, write_sum_problem
from benchmark.suites import SUITES
from chromium import Chromium

ROOT = Path(__file__).resolve().parents[2]
Ratios = dict[str, float]

GRADING_LOOP = """ls {folder}/*.cpp | xargs -P2 -n1 bash -c '
    g++ -O2 -o "$0.exe" "$0" || exit 255
    for test in tests/*/*.in tests/*/*/*.in; do
        timeout 1 "$0.exe" < "$test" > "$0.out"; cmp -s "$0.out" "${{test%.in}}.ans" || true
    done
    rm "$0.exe" "$0.out"'"""
LANGUAGE_LOOP = """ls -d {folder}/* | xargs -P2 -n1 bash -c '
    cd "$0"; {build} || exit 255
    for test in ../../{problem}/*.in; do
        timeout 1 {run} < "$test" > out; cmp -s out "${{test%.in}}.ans" || true
    done'"""
STRESS_LOOP = """for seed in $(seq {runs}); do
    {generator} $seed > input; {reference} < input > answer; {solution} < input > output
    cmp -s answer output || true
done"""
SUITE_LOOP = """ls -d {folder}/* | xargs -P2 -n1 bash -c 'cd "$0"; cp {tests} .; {command} > out'"""


class Bench:
    def __init__(self, folder: Path, checkout: Path, include_sets: list[list[str]]) -> None:
        folder.mkdir()
        self.folder = folder
        self.checkout = checkout
        self.judge = checkout / "build/bin/judge"
        self.include_sets = include_sets
        self.programs_made = 0
        self.run(f"{self.judge} generate pots --out tests")
        write_sum_problem(folder / "sum", 30)
        write_sum_problem(folder / "brief", 5)

    def run(self, script: str, cache: str = "cache") -> float:
        """The seconds that a script takes. It must succeed."""
        environment = {**os.environ, "JUDGE_CACHE_DIR": str(self.folder / cache), "PYTHON": sys.executable}
        started = time.perf_counter()
        subprocess.run(["bash", "-ec", script], cwd=self.folder, env=environment, check=True,
                       stdout=subprocess.DEVNULL)
        return time.perf_counter() - started

    def new_seed(self) -> int:
        """The cache has the reference's answers for a seed that was used before."""
        self.programs_made += 1
        return 1 + self.programs_made

    def new_class(self, count: int) -> Path:
        self.programs_made += count
        folder = self.folder / f"class{self.programs_made}"
        return write_class(folder, count, self.programs_made - count, self.include_sets)

    def grade(self, folder: Path, cache: str = "cache", problem: str = "pots") -> float:
        return self.run(f"{self.judge} grade {problem} {folder} --out {folder}-graded -j2 --strict -q", cache)

    def copy_of_pots(self) -> Path:
        shutil.rmtree(self.folder / "copy", ignore_errors=True)
        for part in ("problems/pots", "reference", "checkers"):
            shutil.copytree(self.checkout / part, self.folder / "copy" / part)
        return self.folder / "copy/problems/pots"

    def warm(self) -> Ratios:
        if not (self.folder / "warm").exists():
            self.grade(self.new_class(120), "warm")
        folder = self.new_class(59)
        loop, ours = self.run(GRADING_LOOP.format(folder=folder)), self.grade(folder, "warm")
        return {"59 programs, headers ready: times as fast": loop / ours,
                "  judge, in s": ours,
                "  their regrade: % of the first run": 100 * self.grade(folder, "warm") / ours}

    def cold(self) -> Ratios:
        folder, problem = self.new_class(300), self.copy_of_pots()
        loop = self.run(GRADING_LOOP.format(folder=folder))
        first = self.grade(folder, "cold", str(problem))
        again = self.grade(folder, "cold", str(problem))
        with (problem / "judge.yaml").open("a") as settings:
            settings.write("  secret/small/11: {input: 11 7 3}\n")
        added = self.grade(folder, "cold", str(problem))
        shutil.rmtree(self.folder / "cold")
        tenth = self.grade(self.new_class(30), "cold")
        shutil.rmtree(self.folder / "cold")
        return {"300 programs, empty cache: times as fast": loop / first,
                "  judge, in s": first,
                "regrade, nothing changed: % of the first run": 100 * again / first,
                "regrade, one test added: % of the first run": 100 * added / first,
                "10x the students: times as long": first / tenth}

    def tests(self) -> Ratios:
        times = []
        folder = self.new_class(4)
        for count in (10, 200, 2000):
            problem = self.folder / f"tests{count}"
            problem.mkdir(exist_ok=True)
            for number in range(count):
                (problem / f"{number}.in").write_text(f"2 2 1{' ' * number}\n")
                (problem / f"{number}.ans").write_text("impossible\n")
            times.append(self.grade(folder, problem=str(problem)))
        return {"10x the tests, builds cached: times as long": times[2] / times[1]}

    def spawn(self) -> Ratios:
        (self.folder / "small.c").write_text('#include <stdio.h>\nint main(void) { puts("hello"); }\n')
        build = self.checkout / "build"
        self.run(f"gcc -O2 -static -o small small.c; {build}/tests/spawn_bench {build} small > times")
        bare, confined = map(float, (self.folder / "times").read_text().split())
        return {"one confined run: times a bare one": confined / bare, "  bare, in ms": bare}

    def stress(self) -> Ratios:
        generator = self.checkout / "problems/pots/generators/random.cpp"
        command = f"{self.judge} stress pots solution.cpp --generator {generator} -j2 --runs"
        if not (self.folder / "solution").exists():
            (self.folder / "solution.cpp").write_text(program(0, ["iostream", "queue"]))
            self.run(f"g++ -O2 -std=c++20 -I{self.checkout}/checkers/include -o generator {generator};"
                     f"{command} 1;"
                     f"g++ -O2 -std=c++20 -o reference {self.checkout}/reference/pots.cpp;"
                     "g++ -O2 -o solution solution.cpp")
        script = STRESS_LOOP.format(runs=500, generator="./generator", reference="./reference",
                                    solution="./solution")
        search = f"{command} 4000 --seed {self.new_seed()}"
        loop, ours = 500 / self.run(script), 4000 / self.run(search)
        return {"stress: times as many inputs a second": ours / loop,
                "  judge's inputs a second": ours,
                "  the same search again, as after an edit": 4000 / self.run(search) / loop}

    def python_stress(self) -> Ratios:
        (self.folder / "gen.py").write_text("import random, sys\nrandom.seed(int(sys.argv[1]))\nprint(9)\n"
                                            "print(*random.sample(range(999), 9))\n")
        for name, number in (("brute.py", "1000"), ("fast.py", "1001")):
            (self.folder / name).write_text(LANGUAGES["python"].source.replace("NUMBER", number))
        script = STRESS_LOOP.format(runs=40, generator='"$PYTHON" gen.py', reference='"$PYTHON" brute.py',
                                    solution='"$PYTHON" fast.py')
        command = f"{self.judge} stress fast.py --reference brute.py --generator gen.py -j2 --runs 800"
        loop, ours = 40 / self.run(script), 800 / self.run(f"{command} --seed {self.new_seed()}")
        return {"stress in Python: times as many inputs a second": ours / loop}

    def class_in(self, language: Language, sources: list[str]) -> Path:
        self.programs_made += len(sources)
        folder = self.folder / f"class{self.programs_made}"
        return write_programs(folder, language.file, sources, self.programs_made)

    def loop_over(self, folder: Path, language: Language, problem: str = "sum") -> float:
        """On a copy, since the loop leaves its binaries beside the sources."""
        copy = shutil.copytree(folder, f"{folder}-copy")
        return self.run(LANGUAGE_LOOP.format(folder=copy, build=language.build, run=language.run,
                                             problem=problem))

    def languages(self) -> Ratios:
        """Both sides have built programs in the language before."""
        ratios = {}
        for name, language in LANGUAGES.items():
            if not (self.folder / f"seen-{name}").exists():
                (self.folder / f"seen-{name}").touch()
                self.grade(self.class_in(language, [language.source] * 4), problem="sum")
                self.loop_over(self.class_in(language, [language.source]), language)
            folder = self.class_in(language, [language.source] * language.students)
            ratio = self.loop_over(folder, language) / self.grade(folder, problem="sum")
            ratios[f"a class of {language.students} in {name}: times as fast"] = ratio
        return ratios

    def suites(self) -> Ratios:
        """Both sides have run the suite before."""
        ratios = {}
        for name, suite in SUITES.items():
            rounds = 1
            if not (self.folder / name).exists():
                suite.write_problem(self.folder / name)
                rounds = 2
            for _ in range(rounds):
                self.programs_made += suite.students
                folder = write_programs(self.folder / f"class{self.programs_made}", suite.file,
                                        [suite.source] * suite.students, self.programs_made)
                ours = self.grade(folder, problem=name)
                loop = self.run(SUITE_LOOP.format(folder=folder, command=suite.command,
                                                  tests=self.folder / name / suite.test_file))
            ratios[f"{suite.students} programs, 20 cases of {name}: times as fast"] = loop / ours
        return ratios

    def few_tests(self) -> Ratios:
        """Of 32 programs in C, 24 are wrong. There are five tests."""
        language = LANGUAGES["c"]
        wrong = language.source.replace("+= x", "= x")
        folder = self.class_in(language, [wrong] * 24 + [language.source] * 8)
        loop = self.loop_over(folder, language, "brief")
        title = "32 programs, five tests, most failing: times as fast"
        return {title: loop / self.seconds_to_grades("brief", folder, f"{folder}-graded")}

    def seconds_to_grades(self, problem: str, folder: Path, out: str) -> float:
        """Until grades.csv is there. Hints come after that."""
        return self.run(f"""{self.judge} grade {problem} {folder} --out {out} -j2 --no-cache 2> errors & id=$!
            until [ -e {out}/grades.csv ]; do kill -0 $id; sleep 0.02; done
            kill $id; wait $id || true""")

    def failing(self) -> Ratios:
        """Of 20 programs in C, seven are wrong, and two hang on every test."""
        language = LANGUAGES["c"]
        right = language.source
        hanging = right.replace("n--) {", "n--) { for (volatile int again = 1; again;) {}")
        folder = self.class_in(language, [hanging] * 2 + [right.replace("+= x", "= x")] * 7 + [right] * 11)
        (self.folder / "impatient.yaml").write_text("problems: [sum]\nmax_timeouts: 3\n")
        loop = self.loop_over(folder, language)
        usual = self.seconds_to_grades("sum", folder, f"{folder}-usual")
        impatient = self.seconds_to_grades("impatient.yaml", folder, f"{folder}-impatient")
        return {"a class that fails and hangs: times as fast": loop / usual,
                "  with max_timeouts: 3": loop / impatient}

    def small(self) -> Ratios:
        """The problem's own programs are built, but no header is precompiled yet."""
        ratios = {}
        for count in (5, 12, 38):
            shutil.rmtree(self.folder / "small-cache", ignore_errors=True)
            (self.folder / "plain.yaml").write_text("cpp: {precompiles_headers: false}\n")
            reference = self.checkout / "reference/pots.cpp"
            self.run(f"JUDGE_LANGUAGES=plain.yaml {self.judge} run pots {reference} --html page",
                     "small-cache")
            folder = self.new_class(count)
            ratio = self.run(GRADING_LOOP.format(folder=folder)) / self.grade(folder, "small-cache")
            ratios[f"{count} programs, no headers ready: times as fast"] = ratio
        return ratios

    def compare(self) -> Ratios:
        source = random.Random(1)
        lines = (" ".join(str(source.randrange(10**9)) for _ in range(10)) for _ in range(10100))
        block = "\n".join(lines) + "\n"
        for name, text in (("answer", block), ("equal", block), ("spaced", block.replace("\n", " \r\n"))):
            (self.folder / name).write_text(text * 100, newline="")
        ours = f"{self.checkout}/build/tests/compare_bench answer"
        plain = self.run("cmp answer equal")
        return {"100 MB, equal: times cmp": self.run(f"{ours} equal") / plain,
                "100 MB, other line ends: times cmp": self.run(f"{ours} spaced") / plain}

    def first(self) -> Ratios:
        self.run(f"{self.judge} run pots {self.checkout}/reference/pots.cpp")
        self.programs_made += 1
        headers = ["iostream", "queue", "cstring", "algorithm"]
        (self.folder / "one.cpp").write_text(program(self.programs_made, headers))
        ratio = self.run(f"{self.judge} run pots one.cpp") / self.run("g++ -O2 -o one one.cpp")
        peak = self.own_peak("run", "pots", "one.cpp", "--no-cache")
        return {"first run of one program: times g++ -O2": ratio,
                "  judge itself, in MiB": peak}

    def own_peak(self, *arguments: str) -> float:
        """The peak memory of judge without its children, in MiB."""
        environment = {**os.environ, "JUDGE_CACHE_DIR": str(self.folder / "cache")}
        process = subprocess.Popen([self.judge, *arguments], cwd=self.folder, env=environment,
                                   stdout=subprocess.DEVNULL)
        peak = 0
        while process.poll() is None:
            if found := re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{process.pid}/status").read_text()):
                peak = int(found[1])
            time.sleep(0.002)
        assert process.returncode == 0
        return peak / 1024

    def large(self) -> Ratios:
        """1,000 students hand in shipped examples for three problems; half are wrong."""
        problems = ["pots", "battlecity", "lakes"]
        (self.folder / "large.yaml").write_text(f"problems: {problems}\n")
        for problem in problems:
            wrong = sorted((self.checkout / "problems" / problem).glob("submissions/wrong_answer/*.cpp"))
            sources = wrong + [self.checkout / f"reference/{problem}.cpp"] * len(wrong)
            for student in range(1000):
                (self.folder / f"large/{student}").mkdir(parents=True, exist_ok=True)
                source = sources[student % len(sources)]
                shutil.copy(source, self.folder / f"large/{student}/{problem}.cpp")
        peak = self.own_peak("grade", "large.yaml", "large", "--out", "large-graded")
        browser = Chromium(self.folder / "profile")
        seconds = browser.open(self.folder / "large-graded/report.html")
        browser.close()
        return {"3,000 submissions: judge itself, in MiB": peak,
                "the report of 1,000 students opens, in s": seconds}

    def similar(self) -> Ratios:
        """3,000 different programs of 200 lines each. Half of their statements come from a common stock."""
        source = random.Random(1)

        def statement() -> str:
            terms = (source.choice(["a", "b[i]", "f(a)", str(source.randrange(50))]) for _ in range(5))
            return "a = " + "".join(f"{term} {source.choice('+-*/%')} " for term in terms) + "1;\n"

        stock = [statement() for _ in range(400)]
        for student in range(3000):
            (self.folder / f"alike/{student}").mkdir(parents=True, exist_ok=True)
            body = source.sample(stock, 100) + [statement() for _ in range(100)]
            (self.folder / f"alike/{student}/pots.c").write_text("int main() {\n" + "".join(body) + "}\n")
        started = time.perf_counter()
        peak = self.own_peak("grade", "pots", "alike", "--dry-run")
        return {"comparing 3,000 sources, in s": time.perf_counter() - started,
                "  judge itself, in MiB": peak}


def summary(values: list[float]) -> str:
    return f"{statistics.median(values):8.2f}  ({min(values):.2f} to {max(values):.2f})"


def main() -> None:
    parts: dict[str, Callable[[Bench], Ratios]] = {
        part.__name__: part for part in (Bench.first, Bench.spawn, Bench.compare, Bench.stress, Bench.tests,
                                         Bench.python_stress, Bench.languages, Bench.suites, Bench.few_tests,
                                         Bench.failing, Bench.small, Bench.warm, Bench.cold, Bench.large,
                                         Bench.similar)}
    parser = argparse.ArgumentParser(prog="scripts/bench", description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help="any of " + ", ".join(parts))
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--include-sets", type=Path,
                        help="a file with the headers of one real solution on each line")
    parser.add_argument("--beside", type=Path, action="append", default=[], metavar="CHECKOUT",
                        help="another checkout that has been built. It takes turns with this one")
    arguments = parser.parse_args()
    if not set(arguments.parts) <= set(parts):
        parser.error("the parts are " + ", ".join(parts))
    lines = arguments.include_sets.read_text().splitlines() if arguments.include_sets else []
    with tempfile.TemporaryDirectory() as folder:
        include_sets = [line.split() for line in lines if line.strip()]
        benches = [Bench(Path(folder, str(number)), checkout.resolve(), include_sets)
                   for number, checkout in enumerate([ROOT, *arguments.beside])]
        for name in arguments.parts or parts:
            rounds = [[parts[name](bench) for bench in benches] for _ in range(arguments.rounds)]
            for title in rounds[0][0]:
                columns = [summary([ratios[title] for ratios in column]) for column in zip(*rounds)]
                print(f"{title:<60}", *columns, flush=True)


if __name__ == "__main__":
    main()
