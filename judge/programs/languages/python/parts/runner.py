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
TEACHERS_NAME = os.fsdecode(bytes.fromhex("@TEACHERS_NAME@"))

# No file of the student's may stand in for the modules that are imported here.
FOLDER = sys.path.pop(0)
import ast  # noqa: E402
import builtins  # noqa: E402
import numbers  # noqa: E402
import signal  # noqa: E402
import time  # noqa: E402
import types  # noqa: E402

Outcome = tuple[str, str]
DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
IMPORTS = (ast.Import, ast.ImportFrom)
MAIN_PART_SECONDS = 0.05


def source_of(path: str) -> ast.Module:
    with open(path, "rb") as file:
        return ast.parse(file.read(), path)


class MainPartEnds(BaseException):
    """Ends a statement of the student's own main part."""


def end_main_part(*_: object) -> None:
    raise MainPartEnds


def let_main_part_end(tree: ast.Module) -> None:
    """A loop that asks again after any exception must not catch that one."""
    vars(builtins)["MainPartEnds"] = MainPartEnds
    for node in ast.walk(tree):
        if isinstance(node, ast.Try) and node.handlers:
            handler = ast.ExceptHandler(ast.Name("MainPartEnds", ast.Load()), None, [ast.Raise()])
            node.handlers.insert(0, ast.fix_missing_locations(ast.copy_location(handler, node.handlers[0])))


def names_in(tree: ast.AST) -> "set[str]":
    names = {getattr(node, field, None) for node in ast.walk(tree) for field in ("id", "attr", "name")}
    return {name for name in names if isinstance(name, str)}


def names_changed_by(tree: ast.AST) -> "set[str]":
    """Errs towards more: what it assigns, what it declares global, and what it hands to a call."""
    changed: "set[str]" = set()
    is_definition = isinstance(tree, DEFINITIONS)
    for node in ast.walk(tree):
        if isinstance(node, ast.Global):
            changed.update(node.names)
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store) and not is_definition:
            changed.add(node.id)
        elif isinstance(node, (ast.Attribute, ast.Subscript)) and isinstance(node.ctx, ast.Store):
            changed |= names_in(node.value)
        elif isinstance(node, ast.Call) and getattr(node.func, "id", "") != "print":
            handed = [*node.args, getattr(node.func, "value", None)]
            changed.update(one.id for one in handed if isinstance(one, ast.Name))
    return changed


def is_endless(tree: ast.AST) -> bool:
    return any(isinstance(node, ast.While) and isinstance(node.test, ast.Constant)
               and not any(isinstance(inner, (ast.Break, ast.Return, ast.Raise)) for inner in ast.walk(node))
               for node in ast.walk(tree))


def needed_statements(tree: ast.Module, asked: "set[str]") -> "set[ast.stmt]":
    """Those that may set up a variable which the test reaches, such as a table of primes."""
    definitions = {node.name: node for node in tree.body if isinstance(node, DEFINITIONS)}

    def reached_from(names: "set[str]") -> "set[str]":
        """With the names that the definitions among them use, other than their parameters."""
        reached = set(names)
        waiting = list(names & definitions.keys())
        while waiting:
            definition = definitions[waiting.pop()]
            own = {node.arg for node in ast.walk(definition) if isinstance(node, ast.arg)}
            more = names_in(definition) - reached
            if not isinstance(definition, ast.ClassDef):
                more -= own
            reached |= more
            waiting += more & definitions.keys()
        return reached

    others = [node for node in tree.body if not isinstance(node, (*DEFINITIONS, *IMPORTS))]
    variables = {node.id for other in others for node in ast.walk(other)
                 if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)}
    variables |= {name for node in ast.walk(tree) if isinstance(node, ast.Global) for name in node.names}
    variables |= {name for name, node in definitions.items() if isinstance(node, ast.ClassDef)}
    wanted = reached_from(asked)
    needed: "set[ast.stmt]" = set()
    for statement in reversed(others):
        reached = reached_from(names_in(statement))
        parts = [statement, *(definitions[name] for name in reached & definitions.keys())]
        changes_it = any(names_changed_by(part) & variables & wanted for part in parts)
        if changes_it and not any(map(is_endless, parts)):
            needed.add(statement)
            wanted |= reached
    return needed


def run_top_level(tree: ast.Module, names: "dict[str, object]", asked: "set[str]") -> None:
    """What the test does not need is the student's own main part, which gets a moment and may fail."""
    needed = needed_statements(tree, asked)
    futures: "list[ast.stmt]" = []
    seconds = MAIN_PART_SECONDS
    for statement in tree.body:
        if isinstance(statement, ast.ImportFrom) and statement.module == "__future__":
            futures.append(statement)
        code = compile(ast.Module(futures + [statement], []), STUDENTS_FILE, "exec")
        if isinstance(statement, (*DEFINITIONS, *IMPORTS)):
            exec(code, names)
            continue
        may_import = any(isinstance(node, IMPORTS) for node in ast.walk(statement))
        is_timed = statement not in needed and not (may_import and not is_endless(statement))
        try:
            signal.setitimer(signal.ITIMER_PROF, seconds if is_timed else 0)
            try:
                exec(code, names)
            finally:
                signal.setitimer(signal.ITIMER_PROF, 0)
        except MainPartEnds:
            seconds = MAIN_PART_SECONDS / 5
        except (Exception, SystemExit, KeyboardInterrupt):
            pass


def load_student(asked: "set[str]", prelude: str = "") -> types.ModuleType:
    """Imports the student's file, with nothing to read and nowhere to print. `asked` has the test's words."""
    sys.path[:0] = [os.path.dirname(os.path.abspath(STUDENTS_FILE)), FOLDER]
    module = types.ModuleType(MODULE)
    module.__file__ = STUDENTS_FILE
    sys.modules[MODULE] = module
    sys.modules.setdefault(os.path.splitext(os.path.basename(STUDENTS_FILE))[0], module)
    if prelude:
        exec(compile(source_of(prelude), prelude, "exec"), vars(module))
    tree = source_of(STUDENTS_FILE)
    let_main_part_end(tree)
    real_input, real_sleep = builtins.input, time.sleep
    is_loading = True
    # The student may keep these under other names, so they stay in place and pass calls on.
    vars(builtins)["input"] = lambda *prompt: end_main_part() if is_loading else real_input(*prompt)
    vars(time)["sleep"] = lambda seconds: None if is_loading else real_sleep(seconds)
    signal.signal(signal.SIGPROF, end_main_part)
    kept = {number: os.dup(number) for number in (0, 1, 2)}
    nothing = os.open(os.devnull, os.O_RDWR)
    for number in kept:
        os.dup2(nothing, number)
    streams = sys.stdin, sys.stdout
    try:
        run_top_level(tree, vars(module), asked)
    finally:
        is_loading = False
        sys.stdin, sys.stdout = streams
        for number, stream in ((1, sys.stdout), (2, sys.stderr)):
            os.dup2(nothing, number)
            if not stream.closed:
                stream.flush()
        for number, copy in kept.items():
            os.dup2(copy, number)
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


def missing_name(error: BaseException) -> str:
    """The name that the test asked the student's module for in vain, or nothing."""
    words = str(error).split("'")
    if isinstance(error, ImportError) and words[0] == "cannot import name ":
        return words[1]
    if isinstance(error, AttributeError) and words[0] == "module " and len(words) > 3:
        return words[3]
    return ""


def teachers_fault(error: BaseException) -> str:
    """The place and the cause of an error that no student's code can have led to, or nothing."""
    places = []
    frame = error.__traceback__
    while frame:
        places.append((os.path.basename(frame.tb_frame.f_code.co_filename), frame.tb_lineno))
        frame = frame.tb_next
    lines = [line for file, line in places if file == TEACHERS_FILE]
    if not lines or any(file == os.path.basename(STUDENTS_FILE) for file, _ in places):
        return ""
    if isinstance(error, NameError):
        may_be_students = (KIND == "calls" or imports_every_name()) and not names_a_module(error)
        is_teachers = places[-1][0] == TEACHERS_FILE and not may_be_students
    elif isinstance(error, AttributeError) and hasattr(getattr(error, "obj", None), "assertEqual"):
        is_teachers = True
    else:
        is_teachers = (isinstance(error, ModuleNotFoundError)
                       or isinstance(error, FileNotFoundError) and is_loading_tests(error)
                       or bool(missing_name(error)) and not lies_in_the_folder(error))
    return f"{TEACHERS_NAME}:{lines[-1]}: {type(error).__name__}: {error}" if is_teachers else ""


def lies_in_the_folder(error: BaseException) -> bool:
    """Whether the module that lacks a name may be one of the student's, and is no library."""
    name = error.name if isinstance(error, ImportError) else str(error).split("'")[1]
    path = getattr(sys.modules.get(name or ""), "__file__", None) or "/"
    return os.path.abspath(path).startswith(os.path.abspath(FOLDER))


def names_a_module(error: BaseException) -> bool:
    """A test that uses math must import it, though a reference may happen to."""
    return getattr(error, "name", None) in getattr(sys, "stdlib_module_names", ())


def imports_every_name() -> bool:
    return any(isinstance(node, ast.ImportFrom) and node.names[0].name == "*"
               for node in ast.walk(source_of(TEACHERS_FILE)))


def is_loading_tests(error: BaseException) -> bool:
    frame = error.__traceback__
    while frame and (frame.tb_frame.f_code.co_name != "<module>"
                     or os.path.basename(frame.tb_frame.f_code.co_filename) != TEACHERS_FILE):
        frame = frame.tb_next
    return frame is not None and KIND == "unit"


def outcome_of_error(error: BaseException) -> Outcome:
    if teachers_fault(error):
        return "broken", teachers_fault(error)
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

    load_student(teachers_names())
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
        if call.excinfo is not None and call.excinfo.typename == "FixtureLookupError":
            outcomes.append(("broken", f"{TEACHERS_NAME}: there is no fixture {call.excinfo.value.argname}"))
        elif call.excinfo is not None:
            outcomes.append(outcome_of_error(call.excinfo.value))
        elif call.when == "call":
            outcomes.append(("passed", ""))

    def on_exception(call: types.SimpleNamespace) -> None:
        error = call.excinfo.value
        outcomes.append(outcome_of_error(error.__cause__ or error))

    plugin = types.ModuleType("outcomes")
    vars(plugin).update(pytest_runtest_makereport=on_report, pytest_exception_interact=on_exception)
    os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
    load_student(teachers_names())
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
        status, text = run_call(test) if KIND == "calls" else run_unit_test(test.strip())
    except Exception as error:
        status, text = outcome_of_error(error)
    channel.write(f"{mark}{status} {text}{mark}")
    channel.flush()
    os._exit(0)


main()
