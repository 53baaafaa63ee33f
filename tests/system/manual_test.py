"""Holds the manual to the product: replays its walkthroughs, and checks its flags and links."""

import re
import unittest
from pathlib import Path

from course import CourseTest

ROOT = Path(__file__).resolve().parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
VARYING = r"(?:[\d.]+ ms|\([\d.]+ m?s\)|(?<=counterexample in )\d+)"
BLOCK = re.compile(r"(?:Save this as `(?P<file>[^`]+)`:\n\n)?```(?P<kind>\w+)\n(?P<text>.*?)```", re.DOTALL)


def pattern_for(shown):
    """A line of three dots stands for any lines. Times vary, and with them the inputs of a search."""
    pattern = ""
    for line in shown.splitlines():
        if line.strip() == "...":
            pattern += r"(.*\n)*?"
        else:
            pattern += VARYING.join(map(re.escape, re.split(VARYING, line))) + r" *\n"
    return pattern


def anchors_of(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


class Manual(CourseTest):
    def replay(self, page):
        commands = 0
        for block in BLOCK.finditer((ROOT / page).read_text()):
            if block["file"]:
                self.write(block["file"], block["text"])
            steps = re.split(r"^\$ ", block["text"], flags=re.MULTILINE)[1:]
            for step in steps if block["kind"] == "console" else []:
                command, shown = step.split("\n", 1)
                output = self.start(command).communicate(timeout=300)[0]
                self.assertTrue(re.fullmatch(pattern_for(shown), output), f"{page}: $ {command}\n{output}")
                commands += 1
        self.assertGreater(commands, 0)

    def test_the_readme_goes_on_from_the_first_lab(self):
        self.replay("docs/first-lab.md")
        self.replay("README.md")

    def test_every_other_screen_is_true(self):
        top = self.folder
        for page in PAGES:
            if "```console" in page.read_text() and page.name not in ("README.md", "first-lab.md"):
                self.folder = top / page.stem
                self.folder.mkdir()
                with self.subTest(page.name):
                    self.replay(page)

    def test_the_list_of_options_is_complete_and_true(self):
        commands = self.shell(r"judge --help | sed -n '/^Subcommands/I,/^$/s/^  \([a-z]\+\) .*/\1/p'").split()
        helps = "".join(self.shell(f"judge {command} --help") for command in commands)
        offered = set(re.findall(r"^ +(?:-\w, *)?(--[a-z0-9-]+|-[A-Z])\b", helps, re.MULTILINE))
        listed = set(re.findall(r"`(--[a-z0-9-]+|-[A-Z])\b", (ROOT / "docs/options.md").read_text()))
        self.assertEqual(offered, listed)

    def test_every_link_leads_somewhere(self):
        for page in PAGES:
            prose = BLOCK.sub("", page.read_text())
            for target, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", prose):
                linked = page.parent / target if target else page
                self.assertTrue(linked.exists(), f"{page.name}: {target}")
                if anchor:
                    self.assertIn(anchor, anchors_of(linked), page.name)


if __name__ == "__main__":
    unittest.main()
