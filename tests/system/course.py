"""What the tests of this folder share: a temporary course, and the command under test."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

BUILD = Path(os.environ["JUDGE_BUILD_DIR"])
SKIPPED = 77
RIGHT = "#include <stdio.h>\nint main() { int a, b; scanf(\"%d %d\", &a, &b); printf(\"%d\\n\", a + b); }\n"
HALF_RIGHT = RIGHT.replace("a + b", "a")


def require(*programs):
    """Ends the test as skipped if a program is missing, or as failed where nothing may be."""
    missing = [name for name in programs if not shutil.which(name)]
    if missing:
        print("skipped: not installed:", *missing)
        sys.exit(1 if os.environ.get("JUDGE_TEST_SKIP_NOTHING") else SKIPPED)


class CourseTest(unittest.TestCase):
    """A folder with the problem `add`, on whose two tests HALF_RIGHT scores 50."""

    def setUp(self):
        self.folder = Path(tempfile.mkdtemp(prefix="judge-test-"))
        self.addCleanup(shutil.rmtree, self.folder)
        self.environment = {**os.environ, "JUDGE_CACHE_DIR": str(self.folder / "cache"), "GITHUB_ACTIONS": "",
                            "GITLAB_CI": "", "PATH": f"{BUILD}/bin:{os.environ['PATH']}"}
        for name, text in {"1.in": "1 0\n", "1.ans": "1\n", "2.in": "1 2\n", "2.ans": "3\n"}.items():
            self.write("add/" + name, text)

    def write(self, name, text):
        (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        (self.folder / name).write_text(text)

    def start(self, script):
        process = subprocess.Popen(["bash", "-ec", script], cwd=self.folder, env=self.environment, text=True,
                                   stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
        self.addCleanup(process.communicate)
        self.addCleanup(process.terminate)
        return process

    def finish(self, process, exit_code=0):
        output = process.communicate(timeout=300)[0]
        self.assertEqual(process.returncode, exit_code, output)
        return output

    def shell(self, script, exit_code=0):
        return self.finish(self.start(script), exit_code)

    def totals(self, out):
        students = json.loads((self.folder / out / "results.json").read_text())["students"]
        return [student["total"] for student in students]
