"""Runs one call or the teacher's driver on a student's Python program.

For a call, standard input holds a random mark, a key and the test. The outcome is printed
between two copies of the mark, which the student's code is never given.
"""
import os
import sys

KIND = "@KIND@"
MODULE = os.fsdecode(bytes.fromhex("@MODULE@"))
STUDENTS_FILE = os.fsdecode(bytes.fromhex("@STUDENTS_FILE@"))
TEACHERS_FILE = "@TEACHERS_FILE@"
TEACHERS_NAME = os.fsdecode(bytes.fromhex("@TEACHERS_NAME@"))

# No file of the student's may stand in for the modules that are imported here.
FOLDER = sys.path.pop(0)
sys.path.append(FOLDER)
import ast  # noqa: E402
import numbers  # noqa: E402
import types  # noqa: E402
from judge_loading import (load_quietly, missing_name, names_a_module, names_in,  # noqa: E402
                           place_of_teachers_fault, source_of)

Outcome = tuple[str, str]
MAIN_PART_SECONDS = 0.05


def load_student(asked: "set[str]", prelude: str = "") -> types.ModuleType:
    sys.path[:0] = [os.path.dirname(os.path.abspath(STUDENTS_FILE)), FOLDER]
    module = types.ModuleType(MODULE)
    module.__file__ = STUDENTS_FILE
    sys.modules[MODULE] = module
    sys.modules.setdefault(os.path.splitext(os.path.basename(STUDENTS_FILE))[0], module)
    if prelude:
        exec(compile(source_of(prelude), prelude, "exec"), vars(module))
    load_quietly(STUDENTS_FILE, vars(module), asked, MAIN_PART_SECONDS)
    return module


def text_of(value: object) -> str:
    """The same for all values that are equal to one plain value, such as a Counter and a dict."""
    if type(value).__module__ == "numpy" and hasattr(value, "tolist"):
        value = value.tolist()
    if value is None or isinstance(value, bool):
        return repr(value)
    if isinstance(value, str):
        return str.__repr__(value)
    if isinstance(value, numbers.Integral):
        return repr(int(value))
    if isinstance(value, numbers.Real) or type(value).__name__ == "Decimal":
        return repr(getattr(value, "__float__")())
    if isinstance(value, dict):
        return "{" + ", ".join(f"{text_of(key)}: {text_of(item)}" for key, item in value.items()) + "}"
    if not isinstance(value, (list, tuple, set, frozenset)):
        return repr(value)
    items = ", ".join(map(text_of, value))
    if isinstance(value, list):
        return f"[{items}]"
    if isinstance(value, tuple):
        return f"({items},)" if len(value) == 1 else f"({items})"
    return "{" + items + "}" if value else "set()"


def both_texts_of(value: object) -> str:
    """A test may also expect a value as it prints."""
    try:
        plain = text_of(value)
    except (RecursionError, OverflowError):
        return repr(value)
    return plain if plain == repr(value) else f"{plain}\nprinted as {value!r}"


def is_teachers(path: str) -> bool:
    return os.path.basename(path) == TEACHERS_FILE


def is_students(path: str) -> bool:
    is_ours = os.path.basename(path).startswith("judge_") or path.startswith("<")
    return os.path.abspath(path).startswith(FOLDER + "/") and not is_teachers(path) and not is_ours


def teachers_fault(error: BaseException) -> str:
    place = place_of_teachers_fault(error, is_teachers, is_students, shares_names=KIND == "calls")
    return f"{TEACHERS_NAME}:{place.lineno}: {type(error).__name__}: {error}" if place else ""


def outcome_of_error(error: BaseException) -> Outcome:
    if teachers_fault(error):
        return "broken", teachers_fault(error)
    if missing_name(error):
        return "missing", missing_name(error)
    place = ""
    frame = error.__traceback__
    while frame:
        if frame.tb_frame.f_code.co_filename == STUDENTS_FILE:
            place = f", on line {frame.tb_lineno}"
        frame = frame.tb_next
    return "raised", f"{type(error).__name__}: {error}{place}"


def teachers_names() -> "set[str]":
    return names_in(source_of(TEACHERS_FILE)) if TEACHERS_FILE else set()


def run_call(call: str) -> Outcome:
    try:
        tree = ast.parse(call.strip())
    except SyntaxError as error:
        return "broken", f"the call is not Python: {error.msg}"
    *steps, last = tree.body
    if not isinstance(last, ast.Expr):
        return "broken", "a call must end in an expression"
    names = vars(load_student(names_in(tree) | teachers_names(), TEACHERS_FILE))
    try:
        exec(compile(ast.Module(steps, []), "<call>", "exec"), names)
        return "value", both_texts_of(eval(compile(ast.Expression(last.value), "<call>", "eval"), names))
    except NameError as error:
        name = str(error).split("'")[1]
        if names_a_module(error) and name + "." in call:
            return "broken", f"the call uses {name}; import that in the call or in a prelude"
        if name + "(" not in call:
            raise
        return "missing", name


def run_driver() -> None:
    import runpy
    load_student(teachers_names())
    try:
        runpy.run_path(TEACHERS_FILE, run_name="__main__")
    except Exception as error:
        if not teachers_fault(error):
            raise
        # judge/problems/kinds/driver.cpp knows these words.
        sys.exit(f"the driver is broken: {teachers_fault(error)}")


def main() -> None:
    if KIND == "driver":
        run_driver()
        return
    mark, _, test = sys.stdin.read().split("\n", 2)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    channel = open(os.dup(1), "w", errors="backslashreplace")
    try:
        status, text = run_call(test)
    except Exception as error:
        status, text = outcome_of_error(error)
    channel.write(f"{mark}{status} {text}{mark}")
    channel.flush()
    os._exit(0)


main()
