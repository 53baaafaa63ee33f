"""Loads a student's module so that its own main part does no harm, and tells whose fault an error is."""
import ast
import builtins
import os
import signal
import sys
import time
from collections.abc import Callable

DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
IMPORTS = (ast.Import, ast.ImportFrom)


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


def run_top_level(path: str, names: "dict[str, object]", asked: "set[str]", seconds: float) -> None:
    """What the test does not need is the student's own main part, which gets `seconds` and may fail."""
    tree = source_of(path)
    let_main_part_end(tree)
    needed = needed_statements(tree, asked)
    futures: "list[ast.stmt]" = []
    allowed = seconds
    for statement in tree.body:
        if isinstance(statement, ast.ImportFrom) and statement.module == "__future__":
            futures.append(statement)
        if statement is not tree.body[0] and isinstance(getattr(statement, "value", None), ast.Constant) \
                and isinstance(statement, ast.Expr):
            # By itself, a text would become the module's docstring.
            continue
        code = compile(ast.Module(futures + [statement], []), path, "exec")
        if isinstance(statement, (*DEFINITIONS, *IMPORTS)):
            exec(code, names)
            continue
        may_import = any(isinstance(node, IMPORTS) for node in ast.walk(statement))
        is_timed = statement not in needed and not (may_import and not is_endless(statement))
        try:
            signal.setitimer(signal.ITIMER_PROF, allowed if is_timed else 0)
            try:
                exec(code, names)
            finally:
                signal.setitimer(signal.ITIMER_PROF, 0)
        except MainPartEnds:
            allowed = seconds / 5
        except (Exception, SystemExit, KeyboardInterrupt):
            pass


def load_quietly(path: str, names: "dict[str, object]", asked: "set[str]", seconds: float) -> None:
    """Runs a module with nothing to read and nowhere to print. `asked` has the words of the tests."""
    real_input, real_sleep = builtins.input, time.sleep
    is_loading = True
    # The student may keep these under other names, so they pass calls on afterwards.
    vars(builtins)["input"] = lambda *prompt: end_main_part() if is_loading else real_input(*prompt)
    vars(time)["sleep"] = lambda seconds: None if is_loading else real_sleep(seconds)
    signal.signal(signal.SIGPROF, end_main_part)
    kept = {number: os.dup(number) for number in (0, 1, 2)}
    nothing = os.open(os.devnull, os.O_RDWR)
    for number in kept:
        os.dup2(nothing, number)
    streams = sys.stdin, sys.stdout
    try:
        run_top_level(path, names, asked, seconds)
    finally:
        is_loading = False
        vars(builtins)["input"], vars(time)["sleep"] = real_input, real_sleep
        sys.stdin, sys.stdout = streams
        for number, stream in ((1, sys.stdout), (2, sys.stderr)):
            os.dup2(nothing, number)
            if not stream.closed:
                stream.flush()
        for number, copy in kept.items():
            os.dup2(copy, number)
            os.close(copy)
        os.close(nothing)


def missing_name(error: BaseException) -> str:
    """The name that the test asked the student's module for in vain, or nothing."""
    words = str(error).split("'")
    if isinstance(error, ImportError) and words[0] == "cannot import name ":
        return words[1]
    if isinstance(error, AttributeError) and words[0] == "module " and len(words) > 3:
        return words[3]
    return ""


def names_a_module(error: BaseException) -> bool:
    """A test that uses math must import it, though a reference may happen to."""
    return getattr(error, "name", None) in getattr(sys, "stdlib_module_names", ())


def imports_every_name(path: str) -> bool:
    return any(isinstance(node, ast.ImportFrom) and node.names[0].name == "*"
               for node in ast.walk(source_of(path)))


class Frame:
    def __init__(self, filename: str, lineno: int, name: str) -> None:
        self.filename, self.lineno, self.name = filename, lineno, name


def frames_of(error: BaseException) -> "list[Frame]":
    """Importing traceback would slow down every call."""
    frames = []
    entry = error.__traceback__
    while entry:
        code = entry.tb_frame.f_code
        frames.append(Frame(code.co_filename, entry.tb_lineno, code.co_name))
        entry = entry.tb_next
    return frames


def file_of_module_in(error: BaseException) -> str:
    name = error.name if isinstance(error, ImportError) else str(error).split("'")[1]
    return getattr(sys.modules.get(name or ""), "__file__", None) or "/"


def place_of_teachers_fault(error: BaseException, is_teachers: Callable[[str], bool],
                            is_students: Callable[[str], bool],
                            shares_names: bool = False) -> "Frame | None":
    """Where an error arose that no student's code can have led to.

    With `shares_names`, the teacher's code runs among the student's own names.
    """
    frames = frames_of(error)
    teachers = [frame for frame in frames if is_teachers(frame.filename)]
    if not teachers or any(is_students(frame.filename) for frame in frames):
        return None
    if isinstance(error, NameError):
        sees_students_names = shares_names or imports_every_name(teachers[-1].filename)
        is_fault = frames[-1] is teachers[-1] and (names_a_module(error) or not sees_students_names)
    elif isinstance(error, AttributeError) and hasattr(getattr(error, "obj", None), "assertEqual"):
        is_fault = "assert" in str(error).lower()
    else:
        is_fault = (isinstance(error, ModuleNotFoundError)
                    or isinstance(error, FileNotFoundError) and teachers[-1].name == "<module>"
                    or bool(missing_name(error)) and not is_students(file_of_module_in(error)))
    return teachers[-1] if is_fault else None
