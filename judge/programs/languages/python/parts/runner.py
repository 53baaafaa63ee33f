"""Runs one call, one unit test or the teacher's driver on a student's Python program.

For a call or a unit test, standard input holds a random mark, a key and the test. The outcome is printed
between two copies of the mark, which the student's code is never given.
"""
import os
import sys

KIND = "@KIND@"
MODULE = os.fsdecode(bytes.fromhex("@MODULE@"))
STUDENTS_FILE = os.fsdecode(bytes.fromhex("@STUDENTS_FILE@"))
TEACHERS_FILE = "@TEACHERS_FILE@"

# No file of the student's may stand in for the modules that are imported here.
FOLDER = sys.path.pop(0)
import ast  # noqa: E402
import types  # noqa: E402

Outcome = tuple[str, str]


def source_of(path: str) -> ast.Module:
    with open(path, "rb") as file:
        return ast.parse(file.read(), path)


def load_student(prelude: str = "") -> types.ModuleType:
    """Imports the student's file. A main part that asks for input, or exits, does no harm."""
    sys.path[:0] = [os.path.dirname(os.path.abspath(STUDENTS_FILE)), FOLDER]
    module = types.ModuleType(MODULE)
    module.__file__ = STUDENTS_FILE
    sys.modules[MODULE] = module
    sys.modules.setdefault(os.path.splitext(os.path.basename(STUDENTS_FILE))[0], module)
    if prelude:
        exec(compile(source_of(prelude), prelude, "exec"), vars(module))
    streams = sys.stdin, sys.stdout
    sys.stdin, sys.stdout = open(os.devnull), open(os.devnull, "w")
    has_run_main = False
    futures: list[ast.stmt] = []
    for statement in source_of(STUDENTS_FILE).body:
        if isinstance(statement, ast.ImportFrom) and statement.module == "__future__":
            futures.append(statement)
        try:
            exec(compile(ast.Module(futures + [statement], []), STUDENTS_FILE, "exec"), vars(module))
        except (EOFError, SystemExit):
            has_run_main = True
        except Exception:
            # The lines after a failed input() lack what it would have read.
            if not has_run_main:
                raise
    sys.stdin, sys.stdout = streams
    return module


def missing_name(error: BaseException) -> str:
    """The name that the test asked the student's module for in vain, or nothing."""
    words = str(error).split("'")
    if isinstance(error, ImportError) and words[0] == "cannot import name ":
        return words[1]
    if isinstance(error, AttributeError) and words[0] == "module " and len(words) > 3:
        return words[3]
    return ""


def outcome_of_error(error: BaseException) -> Outcome:
    if missing_name(error):
        return "missing", missing_name(error)
    is_assertion = isinstance(error, AssertionError) or type(error).__name__ == "Failed"
    if is_assertion and KIND == "unit":
        return "failed", str(error) or "an assertion failed"
    place = ""
    frame = error.__traceback__
    while frame:
        if frame.tb_frame.f_code.co_filename == STUDENTS_FILE:
            place = f", on line {frame.tb_lineno}"
        frame = frame.tb_next
    return "raised", f"{type(error).__name__}: {error}{place}"


def run_call(call: str) -> Outcome:
    names = vars(load_student(TEACHERS_FILE))
    *steps, last = ast.parse(call.strip()).body
    if not isinstance(last, ast.Expr):
        return "broken", "a call must end in an expression"
    try:
        exec(compile(ast.Module(steps, []), "<call>", "exec"), names)
        return "value", repr(eval(compile(ast.Expression(last.value), "<call>", "eval"), names))
    except NameError as error:
        name = str(error).split("'")[1]
        if name + "(" not in call:
            raise
        return "missing", name


def run_unittest(name: str) -> Outcome:
    import unittest
    outcomes: list[Outcome] = []

    class Result(unittest.TestResult):
        def addSuccess(self, test: object) -> None:
            outcomes.append(("passed", ""))

        def addError(self, test: object, err: object) -> None:
            assert isinstance(err, tuple)
            outcomes.append(outcome_of_error(err[1]))

        def addFailure(self, test: object, err: object) -> None:
            self.addError(test, err)

        def addExpectedFailure(self, test: object, err: object) -> None:
            self.addSuccess(test)

        def addSubTest(self, test: object, subtest: object, err: object) -> None:
            if err is not None:
                self.addError(test, err)

    load_student()
    tests = types.ModuleType("teachers_tests")
    tests.__file__ = TEACHERS_FILE
    sys.modules[tests.__name__] = tests
    exec(compile(source_of(TEACHERS_FILE), TEACHERS_FILE, "exec"), vars(tests))
    case, method = name.split(".")
    unittest.TestSuite([getattr(tests, case)(method)]).run(Result())
    return worst_of(outcomes)


def run_pytest(name: str) -> Outcome:
    try:
        pytest = __import__("pytest")
    except ImportError:
        return "broken", f"pytest is not installed for {sys.executable}"
    outcomes: list[Outcome] = []

    def on_report(call: types.SimpleNamespace) -> None:
        if call.excinfo is not None:
            outcomes.append(outcome_of_error(call.excinfo.value))
        elif call.when == "call":
            outcomes.append(("passed", ""))

    def on_exception(call: types.SimpleNamespace) -> None:
        error = call.excinfo.value
        outcomes.append(outcome_of_error(error.__cause__ or error))

    plugin = types.ModuleType("outcomes")
    vars(plugin).update(pytest_runtest_makereport=on_report, pytest_exception_interact=on_exception)
    os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
    load_student()
    pytest.main([f"{TEACHERS_FILE}::{name.replace('.', '::')}", "--noconftest", "-c", os.devnull,
                 "--rootdir", FOLDER, "--basetemp", "temporary", "--capture=sys", "--tb=no",
                 "-p", "no:cacheprovider"], [plugin])
    return worst_of(outcomes)


def worst_of(outcomes: list[Outcome]) -> Outcome:
    failures = [outcome for outcome in outcomes if outcome[0] != "passed"]
    return (failures or outcomes or [("failed", "the test was skipped")])[0]


def run_unit_test(name: str) -> Outcome:
    imports = [ast.dump(node) for node in source_of(TEACHERS_FILE).body
               if isinstance(node, (ast.Import, ast.ImportFrom))]
    is_unittest = "." in name and "TestCase" in ast.dump(source_of(TEACHERS_FILE))
    return run_unittest(name) if is_unittest and "pytest" not in "".join(imports) else run_pytest(name)


def main() -> None:
    if KIND == "driver":
        import runpy
        load_student()
        runpy.run_path(TEACHERS_FILE, run_name="__main__")
        return
    mark, _, test = sys.stdin.read().split("\n", 2)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    channel = open(os.dup(1), "w", errors="backslashreplace")
    try:
        status, text = run_call(test) if KIND == "calls" else run_unit_test(test.strip())
    except Exception as error:
        status, text = outcome_of_error(error)
    channel.write(f"{mark}{status} {text}{mark}")
    channel.flush()
    os._exit(0)


main()
