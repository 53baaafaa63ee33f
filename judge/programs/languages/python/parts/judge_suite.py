"""Starts pytest, unittest or doctest on a course's tests, and listens to it.

    judge_suite.py [--case=CASE | --list] FRAMEWORK TEST_FILE... -- TEACHERS_FILE... -- STUDENTS_MODULE...

CASE is the one case to run, besides those that have $JUDGE_MARK in their names. With --list, none runs.
$JUDGE_MAIN is the student's main file. A started interpreter has imported $JUDGE_IMPORTS already.
"""
import os
import sys

# No file of the student's may stand in for the modules that are imported here.
FOLDER = sys.path.pop(0)
sys.path.append(FOLDER)
import importlib  # noqa: E402
import importlib.util  # noqa: E402
for imported in filter(importlib.util.find_spec, os.environ.pop("JUDGE_IMPORTS").split()):
    importlib.import_module(imported)
FRAMEWORKS_MODULES = set(sys.modules)
import random  # noqa: E402
import unittest  # noqa: E402
from collections.abc import Iterator  # noqa: E402
from typing import Any  # noqa: E402
from judge_cases import Record, Report  # noqa: E402
from judge_imports import StandIn, StudentsModules  # noqa: E402

SELECTION = sys.argv.pop(1) if sys.argv[1].startswith("--") else ""
ONLY_CASE = SELECTION.partition("=")[2]
ONLY_LISTS = SELECTION == "--list"
MARK = os.environ.pop("JUDGE_MARK")
MAIN_FILE = os.environ.pop("JUDGE_MAIN", "")
SETTINGS_OF_PYTEST = ("pytest.ini", "pyproject.toml", "tox.ini", "setup.cfg")


def is_wanted(case: str) -> bool:
    return not ONLY_CASE or case == ONLY_CASE or MARK in case


def status_of_declared_skip() -> str:
    """A condition that has looked at a stand-in may depend on the student."""
    return "skipped" if StandIn.was_asked_for_truth else "disabled"


def is_skipped_by_decorator(function: object, owner: object) -> bool:
    return any(getattr(one, "__unittest_skip__", False) is True for one in (function, owner))


def file_that_did_not_load(report: Report, path: str, error: BaseException) -> Record:
    is_skip = type(error).__name__ in ("SkipTest", "Skipped")
    outcome = {"status": "skipped"} if is_skip else report.failure(error)
    return {"id": path + "::", "name": path, "is_container": True, **outcome}


class PytestListener:
    def __init__(self, report: Report, modules: StudentsModules) -> None:
        self._report = report
        self._modules = modules
        self._compared: "tuple[object, ...]" = ()
        self._error: "BaseException | None" = None
        self._outcome: Record = {}
        self._items: "dict[str, Any]" = {}

    def _record(self, item: Any, outcome: Record) -> Record:
        case = self._report.short(item.nodeid)
        path, _, parameters = case.partition("[")
        name = ".".join(path.split("::")[1:]) + ("[" + parameters if parameters else "")
        marks = self._report.describe(getattr(item, "obj", None), "message" in outcome)
        return {"id": case, "name": name, "file": path.split("::")[0], **outcome, **marks}

    @staticmethod
    def _is_declared_skip(item: Any) -> bool:
        conditions = [mark.args[0] for mark in item.iter_markers("skipif") if mark.args]
        conditions += [not mark.args or mark.args[0] for mark in item.iter_markers("xfail")]
        return (any(conditions) or item.get_closest_marker("skip") is not None
                or is_skipped_by_decorator(getattr(item, "obj", None), getattr(item, "cls", None)))

    def pytest_collection_modifyitems(self, items: "list[Any]") -> None:
        items[:] = [item for item in items if is_wanted(self._report.short(item.nodeid))
                    and not self._report.is_students_case(getattr(item, "obj", None))]

    def pytest_collection_finish(self, session: Any) -> None:
        self._modules.is_loading_tests = False
        self._items = {item.nodeid: item for item in session.items}
        for item in session.items if ONLY_LISTS else []:
            status = status_of_declared_skip() if self._is_declared_skip(item) else "listed"
            self._report.write(self._record(item, {"status": status}))

    def pytest_collectreport(self, report: Any) -> None:
        if report.skipped:
            self._report.write(file_that_did_not_load(self._report, report.nodeid, unittest.SkipTest("")))

    def pytest_exception_interact(self, node: Any, call: Any) -> None:
        if call.when == "collect":
            error = call.excinfo.value
            self._report.write(file_that_did_not_load(self._report, node.nodeid, error.__cause__ or error))

    def pytest_assertrepr_compare(self, left: object, right: object) -> None:
        self._compared = (left, right)

    def pytest_runtest_makereport(self, item: Any, call: Any) -> None:
        # For a case of unittest, pytest keeps the error with the item until it makes its own report.
        raised = call.excinfo or next(iter(getattr(item, "_excinfo", None) or []), None)
        self._error = raised.value if raised else None

    def pytest_runtest_logreport(self, report: Any) -> None:
        item = self._items[report.nodeid]
        if "message" in self._outcome:
            return
        expects_failure = getattr(getattr(item, "obj", None), "__unittest_expecting_failure__", False)
        if report.failed:
            self._outcome = self._failure(report)
        elif (report.skipped or hasattr(report, "wasxfail")) and not expects_failure:
            self._outcome = {"status": "disabled" if self._is_declared_skip(item) else "skipped"}
        elif report.when == "call":
            self._outcome = {"status": "passed"}

    def _failure(self, report: Any) -> Record:
        if type(self._error).__name__ == "FixtureLookupError":
            fixture = getattr(self._error, "argname")
            return {"status": "broken", "message": f"{report.location[0]}: there is no fixture {fixture}"}
        if self._error is None or MARK in report.nodeid:
            return {"status": "failed", "message": self._report.short(str(report.longrepr))}
        return {**self._report.failure(self._error, self._compared),
                "output": self._report.short(report.capstdout)}

    def pytest_runtest_logfinish(self, nodeid: str) -> None:
        self._report.write(self._record(self._items[nodeid], self._outcome or {"status": "skipped"}))
        self._outcome, self._compared = {}, ()


def run_pytest(pytest: Any, report: Report, modules: StudentsModules, tests: "list[str]") -> None:
    settings = next((name for name in SETTINGS_OF_PYTEST if os.path.exists(name)), os.devnull)
    options = ["-c", settings, "--rootdir", FOLDER, "--confcutdir", FOLDER, "--basetemp", ".tmp/pytest",
               "-p", "no:cacheprovider", "--maxfail=0", "--tb=no", "-q", "--continue-on-collection-errors"]
    pytest.main([*options, *(["--collect-only"] if ONLY_LISTS else []), *tests],
                [PytestListener(report, modules)])


def module_of(path: str) -> Any:
    """Imports a file as unittest's discovery does: as part of its package, if it is in one."""
    folder, name = os.path.split(os.path.splitext(os.path.join(FOLDER, path))[0])
    is_in_package = False
    while folder != FOLDER and os.path.exists(os.path.join(folder, "__init__.py")):
        folder, package = os.path.split(folder)
        name, is_in_package = f"{package}.{name}", True
    sys.path.insert(0, folder)
    if is_in_package:
        return importlib.import_module(name)
    spec: Any = importlib.util.spec_from_file_location(name, os.path.join(FOLDER, path))
    sys.modules[name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(sys.modules[name])
    return sys.modules[name]


def cases_in(suite: Any) -> Iterator[Any]:
    for one in suite:
        yield from cases_in(one) if isinstance(one, unittest.TestSuite) else [one]


def load_cases(framework: str, path: str) -> "list[Any]":
    if framework == "unittest":
        return list(cases_in(unittest.TestLoader().loadTestsFromModule(module_of(path))))
    import doctest
    is_module = path.endswith(".py")
    return list(doctest.DocTestSuite(module_of(path)) if is_module
                else doctest.DocFileSuite(path, module_relative=False))


class UnittestListener(unittest.TestResult):
    def __init__(self, report: Report, headings: "dict[int, Record]") -> None:
        super().__init__()
        self._report = report
        self._headings = headings
        self._outcome: Record = {}
        self._running: Any = None
        # How setUpClass or setUpModule has failed, by the name of its class or module.
        self.of_fixtures: "dict[str, Record]" = {}

    def write(self, test: Any, outcome: Record) -> None:
        function = getattr(test, test._testMethodName, None)
        marks = {} if "_dt_test" in vars(test) else self._report.describe(function, "message" in outcome)
        self._report.write({**self._headings.pop(id(test)), **outcome, **marks})

    def _note(self, test: Any, outcome: Record) -> None:
        if self._running is None:
            self.of_fixtures.setdefault(str(test).partition("(")[2].rstrip(")"), outcome)
        elif "message" not in self._outcome:
            self._outcome = outcome

    def startTest(self, test: Any) -> None:
        self._running, self._outcome = test, {}

    def stopTest(self, test: Any) -> None:
        self.write(test, self._outcome or {"status": "skipped"})
        self._running = None

    def addSuccess(self, test: Any) -> None:
        self._note(test, {"status": "passed"})

    def addError(self, test: Any, err: Any) -> None:
        self._note(test, self._report.failure(err[1]))

    addFailure = addError

    def addSubTest(self, test: Any, subtest: Any, err: Any) -> None:
        if err is not None:
            self.addError(test, err)

    def addExpectedFailure(self, test: Any, err: Any) -> None:
        self.addSuccess(test)

    def addUnexpectedSuccess(self, test: Any) -> None:
        self._note(test, {"status": "failed", "message": "this was expected to fail"})

    def addSkip(self, test: Any, reason: str) -> None:
        self._note(test, {"status": "disabled" if is_declared_skip(test) else "skipped"})


def is_declared_skip(test: Any) -> bool:
    return is_skipped_by_decorator(getattr(test, getattr(test, "_testMethodName", ""), None), type(test))


def run_unittest(framework: str, report: Report, modules: StudentsModules, tests: "list[str]") -> None:
    cases = []
    headings = {}
    for path in tests:
        try:
            loaded = load_cases(framework, path)
        except BaseException as error:
            report.write(file_that_did_not_load(report, path, error))
            continue
        for case in loaded:
            name = case.id() if "_dt_test" in vars(case) else ".".join(case.id().split(".")[-2:])
            function = getattr(case, case._testMethodName, None)
            if is_wanted(f"{path}::{name}") and not report.is_students_case(function):
                cases.append(case)
                headings[id(case)] = {"id": f"{path}::{name}", "name": name, "file": path}
    modules.is_loading_tests = False
    listener = UnittestListener(report, headings)
    if ONLY_LISTS:
        for case in cases:
            status = status_of_declared_skip() if is_declared_skip(case) else "listed"
            listener.write(case, {"status": status})
        return
    unittest.TestSuite(cases).run(listener)
    for case in cases:
        module = type(case).__module__
        outcome = (listener.of_fixtures.get(f"{module}.{type(case).__qualname__}")
                   or listener.of_fixtures.get(module))
        if outcome and id(case) in headings:
            listener.write(case, outcome)


def point_gradescope_utils_here() -> None:
    """Its check for the files that were handed in looks in a folder that only Gradescope has."""
    if importlib.util.find_spec("gradescope_utils"):
        files = importlib.import_module("gradescope_utils.autograder_utils.files")
        files.check_submitted_files.__defaults__ = (FOLDER,)


def make_way_for_students_modules() -> None:
    """The course's own runner would find a student's random.py, since it does not import Python's."""
    for name in set(sys.modules) - FRAMEWORKS_MODULES:
        if not name.startswith("judge_") and os.path.exists(os.path.join(FOLDER, name + ".py")):
            del sys.modules[name]


def main() -> None:
    framework, *rest = sys.argv[1:]
    tests, teachers_files, students_modules = [part.split("\0")[:-1] for part in
                                               "".join(word + "\0" for word in rest).split("--\0")]
    del sys.argv[1:]
    report = Report(FOLDER, teachers_files, students_modules)
    if framework == "pytest" and not importlib.util.find_spec("pytest"):
        report.write({"id": "", "is_container": True, "status": "broken",
                      "message": f"pytest is not installed for {sys.executable}"})
        return
    pytest = importlib.import_module("pytest") if framework == "pytest" else None
    point_gradescope_utils_here()
    make_way_for_students_modules()
    sys.path.insert(0, sys.path.pop())
    sys.path += [os.path.join(FOLDER, "src"), os.path.dirname(os.path.join(FOLDER, MAIN_FILE))]
    modules = StudentsModules(report, MAIN_FILE, stands_in=ONLY_LISTS)
    sys.meta_path.insert(sys.meta_path.index(importlib.machinery.PathFinder), modules)
    # A file of tests may end with a bare call of this.
    vars(unittest)["main"] = lambda *_, **__: None
    # Cases with random parameters must be the same for every program.
    random.seed(0)
    if pytest:
        run_pytest(pytest, report, modules, tests)
    else:
        run_unittest(framework, report, modules, tests)
    report.look_for_classes_that_equal_anything()


main()
sys.stdout.flush()
# A thread of the student's must not keep the run alive.
os._exit(0)
