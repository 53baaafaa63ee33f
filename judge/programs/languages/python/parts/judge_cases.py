"""Writes down how each case of a Python suite ended, as judge/problems/kinds/case_reports.cpp reads it."""
import ast
import inspect
import json
import linecache
import os
import re
import reprlib
import sys
import textwrap
from typing import Any

from judge_loading import frames_of, missing_name, place_of_teachers_fault, source_of

Record = dict[str, Any]
LONGEST_TEXT = 4000
# What the decorators of gradescope-utils leave on a function.
MARKS = {"weight": "__weight__", "score": "__score__", "visibility": "__visibility__",
         "public_message": "__hide_errors__"}


def without_addresses(message: str) -> str:
    """pytest explains a call such as calc.half(8) on two lines, by the function's address."""
    message = re.sub(r"\n \+ +where <function \S+ at 0x\w+> = .*", "", message)
    return re.sub(r"<function (\S+) at 0x\w+>", r"\1", message)


def looks_expected(node: ast.expr) -> bool:
    if isinstance(node, ast.Name):
        return node.id.lower().startswith(("expect", "want"))
    return not any(isinstance(part, (ast.Name, ast.Call)) for part in ast.walk(node))


def compared_on(path: str, line: int) -> "list[ast.expr]":
    """The two sides of the assertion of equality that covers a line."""
    for node in ast.walk(source_of(path)):
        if not isinstance(node, (ast.Assert, ast.Call)) or not node.lineno <= line <= (node.end_lineno or 0):
            continue
        if isinstance(node, ast.Assert) and isinstance(node.test, ast.Compare):
            return [node.test.left, *node.test.comparators] if isinstance(node.test.ops[0], ast.Eq) else []
        if isinstance(node, ast.Call) and getattr(node.func, "attr", "") == "assertEqual":
            return node.args[:2]
    return []


def values_in_assert_equal(error: BaseException) -> "tuple[object, ...]":
    entry = error.__traceback__
    while entry and entry.tb_frame.f_code.co_name != "assertEqual":
        entry = entry.tb_next
    return tuple(entry.tb_frame.f_locals.get(name) for name in ("first", "second")) if entry else ()


class Report:
    def __init__(self, folder: str, teachers_files: "list[str]", students_modules: "list[str]") -> None:
        self.folder = folder
        self.teachers_files = {os.path.join(folder, name) for name in teachers_files}
        self.students_modules = students_modules
        self._token = sys.stdin.readline().strip()
        self._file = open(os.environ.pop("JUDGE_REPORT"), "w")
        self._process = os.getpid()
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)

    def is_teachers(self, path: str) -> bool:
        return os.path.join(self.folder, path) in self.teachers_files

    def is_students(self, path: str) -> bool:
        is_ours = os.path.basename(path).startswith("judge_") or path.startswith("<")
        is_inside = os.path.join(self.folder, path).startswith(self.folder + "/")
        return is_inside and not is_ours and not self.is_teachers(path)

    def is_students_case(self, function: Any) -> bool:
        """`from module import *` brings the student's own tests among the teacher's."""
        code = getattr(inspect.unwrap(function), "__code__", None)
        return code is not None and self.is_students(code.co_filename)

    def short(self, text: str) -> str:
        """The folder has another name in every run."""
        return text.replace(self.folder + "/", "")[:LONGEST_TEXT]

    def write(self, record: Record) -> None:
        if os.getpid() == self._process:
            self._file.write(self._token + json.dumps(record, default=str) + "\n")
            self._file.flush()

    def describe(self, function: Any, has_failed: bool) -> Record:
        record = {key: getattr(function, mark) for key, mark in MARKS.items() if hasattr(function, mark)}
        if "weight" in record:
            record["title"] = (function.__doc__ or "").strip().split("\n")[0]
        if hasattr(function, "__leaderboard_column__"):
            record["status"] = "disabled"
        if has_failed and inspect.isroutine(function):
            try:
                record["code"] = self.short(textwrap.dedent(inspect.getsource(function)))
            except OSError:
                pass
        return record

    def failure(self, error: BaseException, compared: "tuple[object, ...]" = ()) -> Record:
        """`compared` has the values of the last comparison, where the framework tells them."""
        frames = [frame for frame in frames_of(error)
                  if self.is_teachers(frame.filename) or self.is_students(frame.filename)]
        trace = "".join(f'File "{self.short(frame.filename)}", line {frame.lineno}, in {frame.name}\n'
                        f"    {linecache.getline(frame.filename, frame.lineno).strip()}\n"
                        for frame in frames[-8:])
        said = f"{type(error).__name__}: {error}"
        if isinstance(error, SyntaxError):
            trace += f'File "{self.short(error.filename or "")}", line {error.lineno}\n'
        fault = place_of_teachers_fault(error, self.is_teachers, self.is_students)
        if isinstance(error, ModuleNotFoundError) and error.name in self.students_modules:
            status, message = "failed", f"there is no file {error.name}.py among those that were handed in"
        elif fault:
            status, message = "broken", f"{fault.filename}:{fault.lineno}: {said}"
        elif missing_name(error) and not any(self.is_students(frame.filename) for frame in frames):
            status, message = "missing", missing_name(error)
        elif isinstance(error, AssertionError) or type(error).__name__ == "Failed":
            status, message = "failed", without_addresses(str(error).strip()) or "an assertion failed"
            if frames and self.is_teachers(frames[-1].filename):
                sides = compared_on(frames[-1].filename, frames[-1].lineno)
                message = message[:2000] + self._whose_value(sides, values_in_assert_equal(error) or compared)
        else:
            status, message = "raised", said
        return {"status": status, "message": self.short(message), "trace": trace}

    @staticmethod
    def _whose_value(sides: "list[ast.expr]", values: "tuple[object, ...]") -> str:
        if len(sides) != 2 or len(values) != 2 or looks_expected(sides[0]) == looks_expected(sides[1]):
            return ""
        expected, actual = values if looks_expected(sides[0]) else reversed(values)
        brief = reprlib.Repr()
        brief.maxstring = brief.maxother = 200
        brief.maxlist = brief.maxtuple = brief.maxdict = brief.maxset = 30
        return f"\nYour code gave {brief.repr(actual)}, and the test expects {brief.repr(expected)}."

    def look_for_classes_that_equal_anything(self) -> None:
        waiting: "list[type]" = [object]
        seen = set()
        while waiting:
            one = waiting.pop()
            if id(one) in seen:
                continue
            seen.add(id(one))
            waiting += type.__subclasses__(one)
            equals: Any = vars(one).get("__eq__")
            if not inspect.isfunction(equals) or not self.is_students(equals.__code__.co_filename):
                continue
            try:
                if equals(getattr(one, "__new__")(one), object()) is True:
                    self.write({"tampering": "the program has a class whose objects equal anything"})
            except Exception:
                continue
