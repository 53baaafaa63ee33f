"""What was made with an earlier release must keep working.

Each release wrote results.json and script.out in its folder of tests/data: commit b256f0c in first-release,
along with the problem `maximum`, and commit d9fe741 in second-release.
"""

import json
import shutil
import unittest
from pathlib import Path

from course import CourseTest

DATA = Path(__file__).resolve().parents[1] / "data"


def lost_from(old, new, place=""):
    """The places of `old` whose value `new` lacks. Later releases may add fields."""
    if isinstance(old, dict) and isinstance(new, dict):
        return [lost for key in old for lost in lost_from(old[key], new.get(key, ...), f"{place}/{key}")]
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return [lost for at in range(len(old)) for lost in lost_from(old[at], new[at], f"{place}/{at}")]
    return [] if old == new else [f"{place}: {old!r} became {new!r}"]


class FirstRelease(CourseTest):
    saved = DATA / "first-release"
    page = "4411.html"
    note_on_page = "appeal granted"

    def setUp(self):
        super().setUp()
        shutil.copytree(self.saved, self.folder, dirs_exist_ok=True)

    def test_its_script_prints_the_same(self):
        self.assertEqual(self.shell("sh script.sh"), (self.saved / "script.out").read_text())

    def test_its_results_open_whole(self):
        self.shell("judge report results.json --out again")
        old = json.loads((self.folder / "results.json").read_text())
        new = json.loads((self.folder / "again/results.json").read_text())
        self.assertEqual(lost_from(old, new), [])
        self.assertIn(self.note_on_page, (self.folder / "again/feedback" / self.page).read_text())


class SecondRelease(FirstRelease):
    saved = DATA / "second-release"
    page = "bob.html"
    note_on_page = "This is never used."


if __name__ == "__main__":
    unittest.main()
