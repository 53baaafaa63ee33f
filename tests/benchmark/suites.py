"""Problems that are graded by 20 unit tests, and the commands with which a course would run those."""

from dataclasses import dataclass
from pathlib import Path

CASES = range(20)
JARS = ":".join(str(jar) for start in ("junit-", "opentest4j", "apiguardian", "picocli", "univocity")
                for jar in sorted(Path("/usr/share/java").glob(start + "*.jar")))


@dataclass
class Suite:
    file: str
    # NUMBER makes each student's source differ.
    source: str
    test_file: str
    tests: str
    command: str
    students: int

    def write_problem(self, folder: Path) -> None:
        folder.mkdir()
        (folder / self.test_file).write_text(self.tests)
        (folder / "judge.yaml").write_text(f"unit_tests: {self.test_file}\n")


SUITES = {
    "pytest": Suite(
        "twice.py", "def twice(x):\n    return 2 * x if x < NUMBER else 0\n",
        "test_twice.py", "import pytest\nfrom twice import twice\n" + "".join(
            f"def test_{case}():\n    assert twice({case}) == {2 * case}\n" for case in CASES),
        '"$PYTHON" -m pytest -q', 12),
    "JUnit": Suite(
        "Twice.java", "public class Twice { static int of(int x) { return x < NUMBER ? 2 * x : 0; } }\n",
        "TwiceTest.java", "import org.junit.jupiter.api.*;\nclass TwiceTest {\n" + "".join(
            f"@Test void of{case}() {{ Assertions.assertEquals({2 * case}, Twice.of({case})); }}\n"
            for case in CASES) + "}\n",
        f"javac -cp {JARS} *.java && java -cp .:{JARS} org.junit.platform.console.ConsoleLauncher "
        "-c TwiceTest", 4),
}
