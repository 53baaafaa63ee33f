"""How the student's modules are imported while a framework loads the tests."""
import ast
import builtins
import importlib.machinery
import importlib.util
import os
import sys
import types
from collections.abc import Iterator, Sequence
from typing import Any

from judge_cases import Report
from judge_loading import load_quietly, names_in, source_of

MAIN_PART_SECONDS = 1.0
Spec = importlib.machinery.ModuleSpec


class StandIn:
    """Takes the place of anything of the student's, so that cases can be listed without a program."""
    was_asked_for_truth = False

    def _another(self, *_: object, **__: object) -> Any:
        return StandIn()

    __call__ = __getitem__ = __eq__ = __ne__ = __lt__ = __le__ = __gt__ = __ge__ = _another
    __hash__ = object.__hash__

    def __getattr__(self, name: str) -> "StandIn":
        if name.startswith(("_", "pytest")):
            raise AttributeError(name)
        return StandIn()

    def __iter__(self) -> Iterator[object]:
        return iter(())

    def __mro_entries__(self, _: object) -> "tuple[type, ...]":
        return ()

    def __bool__(self) -> bool:
        StandIn.was_asked_for_truth = True
        return False


class StandInLoader(importlib.machinery.SourceFileLoader):
    def exec_module(self, module: types.ModuleType) -> None:
        def anything(name: str) -> StandIn:
            if name.startswith("__"):
                raise AttributeError(name)
            return StandIn()

        vars(module).update(__getattr__=anything, __path__=[])


class StudentsModules:
    """A finder for sys.meta_path. Once the tests are loaded, it leaves imports as Python has them."""

    def __init__(self, report: Report, main_file: str, stands_in: bool) -> None:
        self.is_loading_tests = True
        self._report = report
        self._main_file = os.path.join(report.folder, main_file)
        self._stands_in = stands_in
        self._trees = []
        for path in report.teachers_files:
            try:
                self._trees.append(source_of(path))
            except (SyntaxError, ValueError):
                continue
        self._asked = {name for tree in self._trees for name in names_in(tree)}
        self._imported = self._imported_by_tests()
        self._missing = {name for name in self._imported if not self._exists(name)}
        self._name_of_main = self._name_that_tests_have_for_main()
        self._plain_input = builtins.input

    def _imported_by_tests(self) -> "set[str]":
        names = set()
        for node in (node for tree in self._trees for node in ast.walk(tree)):
            if isinstance(node, ast.Import):
                names |= {alias.name.split(".")[0] for alias in node.names}
            elif isinstance(node, ast.ImportFrom) and node.module and node.level == 0:
                names.add(node.module.split(".")[0])
        return names

    def _exists(self, name: str) -> bool:
        is_teachers = any(os.path.basename(path) == name + ".py" for path in self._report.teachers_files)
        return is_teachers or name in sys.modules or importlib.util.find_spec(name) is not None

    def _name_that_tests_have_for_main(self) -> str:
        """The one module that is missing, if the main file has what the tests ask for and is not imported."""
        parts = os.path.splitext(os.path.relpath(self._main_file, self._report.folder))[0].split("/")
        if len(self._missing) != 1 or self._imported.intersection(parts):
            return ""
        try:
            defined = {getattr(node, "name", "") for node in source_of(self._main_file).body}
        except (SyntaxError, ValueError, OSError):
            return ""
        return next(iter(self._missing)) if defined & self._asked - {"main"} else ""

    def find_spec(self, name: str, path: "Sequence[str] | None", _: object = None) -> "Spec | None":
        if name == self._name_of_main:
            spec = importlib.util.spec_from_file_location(name, self._main_file)
        else:
            spec = importlib.machinery.PathFinder.find_spec(name, path)
        is_students = bool(spec and spec.origin and self._report.is_students(spec.origin))
        if self._stands_in:
            is_absent = spec is None and (name in self._missing or path == [])
            return Spec(name, StandInLoader(name, "")) if is_students or is_absent else None
        if not spec or not is_students:
            return None
        # A test that gives the module an input wants its main part to run.
        has_input = builtins.input is not self._plain_input or hasattr(sys.stdin, "getvalue")
        if self.is_loading_tests and not has_input:
            spec.loader = QuietLoader(name, spec.origin or "", self._asked)
        return spec


class QuietLoader(importlib.machinery.SourceFileLoader):
    def __init__(self, name: str, path: str, asked: "set[str]") -> None:
        super().__init__(name, path)
        self._asked = asked

    def exec_module(self, module: types.ModuleType) -> None:
        load_quietly(self.path, vars(module), self._asked, MAIN_PART_SECONDS)
