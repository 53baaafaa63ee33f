"""Catches a slowdown by counts, which unlike times are the same on every run.

Each bound is about a quarter above the count on Debian 12. Lower it when the count falls.
"""

import re
import unittest

from course import RIGHT, CourseTest, require

# Valgrind knows no Landlock. It counts judge alone, and not the programs that judge starts.
COUNTED = "valgrind --tool=callgrind --callgrind-out-file=/dev/null judge {} --unconfined -j1 -v"


class Cost(CourseTest):
    def counts(self, arguments):
        """The instructions of judge itself, in millions, and the programs that it runs."""
        output = self.shell(COUNTED.format(arguments))
        instructions = int(re.search(r"Collected : (\d+)", output)[1]) / 1e6
        runs = len(re.findall(r"^[\d:.]+ run /", output, re.MULTILINE))
        print(f"{arguments}: {instructions:.0f} million instructions, {runs} runs")
        return instructions, runs

    def test_a_regrade_runs_nothing_and_reads_no_binary(self):
        for number in range(20):
            self.write(f"class/student{number}/add.c", RIGHT + f"int number = {number};\n")
        self.assertEqual(self.counts("grade add class --out graded")[1], 20 * 3)
        instructions, runs = self.counts("grade add class --out graded")
        self.assertEqual(runs, 0)
        self.assertLess(instructions, 260)

    def test_a_stress_run_starts_few_programs_for_each_input(self):
        self.write("add.c", RIGHT)
        self.write("reference.c", RIGHT + "\n")
        command = "stress add.c --reference reference.c --format '1..9999 1..9999' --runs 300"
        instructions, runs = self.counts(command)
        self.assertLess(runs, 410)
        self.assertLess(instructions, 440)
        self.assertLess(self.counts(command)[1], runs / 2, "the reference's answers are kept")


if __name__ == "__main__":
    require("valgrind")
    unittest.main()
