"""Runs your program on the public tests, on any system with Python 3.8 or later.

    python3 check.py PROBLEM FILE

Your program is not confined, and its memory is not measured.
"""

from __future__ import annotations

import argparse
import base64
import codecs
import json
import math
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

PROBLEMS = Path(__file__).resolve().parent / "problems"
NUMBER = re.compile(rb"[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?")
# Your computer may be slower than the judge, so this only stops a program that is far too slow.
TIME_FACTOR = 5
# For each file ending, the command that builds a program and the one that runs it. OUT is a path of our own.
LANGUAGES: dict[str, list[list[str]]] = json.loads((PROBLEMS / "languages.json").read_text(encoding="utf-8"))


class CannotCheck(Exception):
    """Nothing is known about the program."""


class DoesNotCompile(Exception):
    pass


def ending_of(source: Path) -> str:
    return source.suffix if source.suffix in LANGUAGES else source.suffix.lower()


def copy_for_compiler(source: Path, folder: Path) -> Path:
    """Not every compiler takes a mark at a file's start. Java and Go read a meaning into a file's name."""
    text = source.read_bytes()
    name = source.stem
    if ending_of(source) == ".java":
        public = re.search(rb"^public\s+(?:final\s+)?class\s+(\w+)", text.lstrip(codecs.BOM_UTF8), re.M)
        name = public[1].decode() if public else name
    elif ending_of(source) == ".go":
        name = "main"
    elif not text.startswith(codecs.BOM_UTF8):
        return source
    copy = folder / (name + ending_of(source))
    copy.write_bytes(text.lstrip(codecs.BOM_UTF8))
    return copy


def main_class_in(folder: Path) -> str:
    starts = [file for file in sorted(folder.rglob("*.class")) if b"\0\4main" in file.read_bytes()
              and b"([Ljava/lang/String;)V" in file.read_bytes()]
    if not starts:
        raise DoesNotCompile("    no class has a main method")
    start = next((file for file in starts if file.stem == "Main"), starts[0])
    return ".".join(start.relative_to(folder).with_suffix("").parts)


def filled_in(pattern: list[str], sources: list[Path], out: Path) -> list[str]:
    command: list[str] = []
    for word in pattern:
        if word == "SOURCES":
            command += map(str, sources)
        elif word == "MAIN_CLASS":
            command.append(main_class_in(out))
        else:
            command.append(sys.executable if word == "PYTHON" else word.replace("OUT", str(out)))
    # Windows finds a tool such as kotlinc.bat only under its whole name.
    tool = shutil.which(command[0])
    if tool is None:
        raise CannotCheck(f"{sources[0].name} needs {command[0]}, which is not installed")
    return [tool, *command[1:]]


def build(sources: list[Path], out: Path) -> list[str]:
    """The command that runs the program."""
    if ending_of(sources[0]) not in LANGUAGES:
        raise CannotCheck(f"this script does not know the language of {sources[0].name}")
    compiler, runner = LANGUAGES[ending_of(sources[0])]
    if compiler:
        built = subprocess.run(filled_in(compiler, sources, out), capture_output=True)
        if built.returncode != 0:
            raise DoesNotCompile(shown(built.stderr + built.stdout, 30))
    return filled_in(runner, sources, out)


def build_checker(folder: Path, out: Path) -> list[str]:
    sources = sorted(file for file in folder.iterdir() if ending_of(file) in LANGUAGES)
    if not sources or (len(sources) > 1 and not LANGUAGES[ending_of(sources[0])][0]):
        raise CannotCheck("this script cannot run the problem's special checker")
    try:
        return build(sources, out)
    except (CannotCheck, DoesNotCompile) as error:
        raise CannotCheck(f"the problem has a special checker, which cannot be built: {error}") from error


def same_token(expected: bytes, found: bytes, rules: dict[str, Any]) -> bool:
    absolute, relative = rules["absolute_tolerance"], rules["relative_tolerance"]
    if (absolute is None and relative is None) or not NUMBER.fullmatch(expected):
        return expected == found or (not rules["case_sensitive"] and expected.lower() == found.lower())
    if expected == found or not NUMBER.fullmatch(found) or not math.isfinite(float(expected)):
        return expected == found
    error = abs(float(found) - float(expected))
    return bool(error <= max(absolute or 0, (relative or 0) * abs(float(expected))))


def same_output(answer: bytes, output: bytes, rules: dict[str, Any]) -> bool:
    if rules["final_newline_optional"] and not answer.endswith(b"\n") and output.endswith(b"\n"):
        answer += b"\n"
    if rules["space_change_sensitive"] and re.split(rb"\S+", answer) != re.split(rb"\S+", output):
        return False
    expected, found = answer.split(), output.split()
    return len(expected) == len(found) and all(same_token(*pair, rules) for pair in zip(expected, found))


def checker_accepts(checker: list[str], test: dict[str, Any], output: bytes) -> bool:
    with tempfile.TemporaryDirectory() as folder:
        files = [Path(folder, "input"), Path(folder, "answer")]
        for file in files:
            file.write_bytes(base64.b64decode(test[file.name]))
        code = subprocess.run([*checker, *map(str, files), folder + "/", *test["checker_arguments"]],
                              input=output, capture_output=True).returncode
    if code not in (42, 43):
        raise CannotCheck(f"the problem's checker failed, with exit code {code}")
    return code == 42


def shown(data: bytes, lines: int = 8) -> str:
    text = "".join(letter if letter.isprintable() or letter in "\n\t" else "?"
                   for letter in data[:4000].decode(errors="replace"))
    return "".join(f"    | {line[:200]}\n" for line in text.splitlines()[:lines]) or "    (nothing)\n"


def fault_on(test: dict[str, Any], program: list[str], checker: list[str], seconds: float) -> str:
    """Empty if the program passes."""
    given, answer = base64.b64decode(test["input"]), base64.b64decode(test["answer"])
    try:
        run = subprocess.run([*program, *test["arguments"]], input=given, capture_output=True,
                             timeout=seconds)
    except subprocess.TimeoutExpired:
        return f"still running after {seconds:g} s\n"
    if run.returncode != 0:
        return f"ended with code {run.returncode}\n{shown(run.stderr[-1000:], 12)}"
    output = run.stdout.replace(b"\r\n", b"\n") if sys.platform == "win32" else run.stdout
    if checker_accepts(checker, test, output) if checker else same_output(answer, output, test["comparison"]):
        return ""
    return f"wrong answer\n  input\n{shown(given)}  expected\n{shown(answer)}  your output\n{shown(output)}"


def lay_out(suite: dict[str, Any], source: Path, folder: Path) -> None:
    """Your files, with the course's over them."""
    if source.is_dir():
        shutil.copytree(source, folder, ignore=shutil.ignore_patterns(".*", "*.class", "__pycache__"))
    else:
        folder.mkdir()
        is_module = source.suffix == ".py" and suite["module"]
        shutil.copy(source, folder / (suite["module"] if is_module else source.name))
        for header in [*source.parent.glob("*.h"), *source.parent.glob("*.hpp")]:
            shutil.copy(header, folder)
    sources = {Path(name).name for name in suite["files"] if Path(name).suffix in (".java", ".c", ".cpp")}
    for copy in [file for file in folder.rglob("*") if file.name in sources]:
        copy.unlink()
    for name, text in suite["files"].items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(base64.b64decode(text))


def passes_suite(suite: dict[str, Any], source: Path, folder: Path) -> bool:
    lay_out(suite, source, folder)
    jars = [*folder.rglob("*.jar")]
    for start in ("junit", "hamcrest", "assertj", "byte-buddy", "opentest4j", "apiguardian", "picocli",
                  "univ"):
        jars += Path("/usr/share/java").glob(start + "*.jar")
    class_path = [".", *filter(None, [os.environ.get("CLASSPATH")]), *map(str, jars)]
    sources = [str(file.relative_to(folder)) for file in folder.rglob("*") if file.suffix in suite["endings"]]
    values = {"PYTHON": [sys.executable], "TESTS": suite["tests"], "CLASSES": suite["classes"],
              "SOURCES": sources, "LIBRARIES": suite["flags"], "CLASSPATH": [os.pathsep.join(class_path)],
              "./tests.exe": [str(folder / "tests.exe")]}
    print(f"Running the public tests with {suite['framework']}, which must be installed.", flush=True)
    for pattern in suite["commands"]:
        command = [part for word in pattern for part in values.get(word, [word])]
        tool = shutil.which(command[0])
        if tool is None:
            raise CannotCheck(f"the tests need {command[0]}, which is not installed")
        if subprocess.run([tool, *command[1:]], cwd=folder, stdin=subprocess.DEVNULL).returncode != 0:
            return False
    return True


def passes(name: str, problem: dict[str, Any], source: Path, folder: Path) -> bool:
    if problem["obstacle"]:
        raise CannotCheck(problem["obstacle"])
    suite_passes = not problem["suite"] or passes_suite(problem["suite"], source, folder / "suite")
    return (not problem["tests"] or passes_tests(name, problem, source, folder)) and suite_passes


def passes_tests(name: str, problem: dict[str, Any], source: Path, folder: Path) -> bool:
    if source.is_dir():
        raise CannotCheck("for tests with an input, name your program's file and not its folder")
    checker_folder = PROBLEMS / name / "output_validator"
    checker = build_checker(checker_folder, folder / "checker") if problem["has_checker"] else []
    program = build([copy_for_compiler(source, folder)], folder / "program")
    passed = 0
    for test in problem["tests"]:
        fault = fault_on(test, program, checker, problem["seconds"] * TIME_FACTOR)
        print(f"FAILED {test['name']}: {fault}" if fault else f"ok     {test['name']}")
        passed += not fault
    print(f"{passed} of {len(problem['tests'])} public tests passed. Your grade may rest on others.")
    print("Not checked: memory, the exact time limit, and your course's compiler flags and rules.")
    return passed == len(problem["tests"])


def main() -> int:
    problems = json.loads((PROBLEMS / "public-tests.json").read_text(encoding="utf-8"))
    parser = argparse.ArgumentParser(description="Runs your program on the public tests.")
    parser.add_argument("problem", choices=sorted(problems))
    parser.add_argument("file", type=Path)
    arguments = parser.parse_args()
    if not arguments.file.exists():
        parser.error(f"there is no file {arguments.file}")
    try:
        with tempfile.TemporaryDirectory() as folder:
            problem = problems[arguments.problem]
            return 0 if passes(arguments.problem, problem, arguments.file.resolve(), Path(folder)) else 1
    except DoesNotCompile as error:
        print(f"{arguments.file} does not compile:\n{error}")
        return 1
    except CannotCheck as error:
        print(f"Nothing was checked: {error}. The README says how to use judge instead.")
        return 3


if __name__ == "__main__":
    sys.exit(main())
