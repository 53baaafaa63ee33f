"""Runs the CI bundles as their platforms do: with their paths, user and variables, in a private root."""

import json
import os
import shlex
import subprocess
import sys
import unittest
from xml.etree import ElementTree

from course import BUILD, HALF_RIGHT, RIGHT, SKIPPED, CourseTest, require

# The test has no network, so this stands in for apt-get. It fails for a package that this machine lacks.
APT_GET = """#!/bin/sh
for word in "$@"; do
    case $word in update | install | -*) ;; *) dpkg -s "$word" >/dev/null || exit 100 ;; esac
done
"""
UNIT_TESTS = """from half import half
def test_even(): assert half(8) == 4
def test_odd(): assert half(-9) == -5, "HIDDEN"
"""


class Platforms(CourseTest):
    def setUp(self):
        super().setUp()
        self.write("add/sample.in", "5 6\n")
        self.write("add/sample.ans", "11\n")
        self.write("half/judge.yaml", "unit_tests: test_half.py\n")
        self.write("half/test_half.py", UNIT_TESTS)
        self.write("lab.yaml", "languages: [c, python3]\nproblems: [add, half]\n")
        self.write("image/usr/local/bin/apt-get", APT_GET)
        self.shell(f"cp {BUILD}/tests/old_kernel image/usr/local/bin; chmod -R a+rx image; "
                   "mkdir -p image/opt image/var/cache image/autograder/results image/builds")

    def in_container(self, script, exit_code=0):
        """Debian's programs, with the folders of `image` kept from one call to the next."""
        kept = " ".join(f"--bind image{path} {path}"
                        for path in ("/usr/local/bin", "/opt", "/var/cache", "/autograder", "/builds"))
        links = " ".join(f"--symlink usr/{name} /{name}" for name in ("bin", "lib", "lib64"))
        return self.shell(
            "bwrap --unshare-net --unshare-pid --die-with-parent --cap-add ALL --proc /proc --dev /dev "
            "--dir /var --dir /var/lib --dir /root --perms 1777 --tmpfs /tmp "
            f"--ro-bind /usr /usr --ro-bind /etc /etc --ro-bind /var/lib/dpkg /var/lib/dpkg {links} {kept} "
            "--clearenv --setenv PATH /usr/local/bin:/usr/bin --setenv HOME /root --chdir / "
            f"sh -ec {shlex.quote(script)}", exit_code)

    def test_gradescope_builds_its_image_once_and_grades_each_submission(self):
        self.shell("judge export lab.yaml --for gradescope --out g.zip; "
                   "unzip -q g.zip -d image/autograder/source")
        self.in_container("cd /autograder; cp source/run_autograder .; chmod +x run_autograder; "
                          "bash source/setup.sh")
        peek = 'if (fopen("/autograder/source/problems/add/data/secret/2.ans", "r")) return 1; int a,'
        self.assertTrue((self.folder / "image/autograder/source/problems/add/data/secret/2.ans").exists())
        self.write("image/autograder/submission/add.c", RIGHT.replace("int a,", peek))
        self.write("image/autograder/submission/half.py", "def half(n): return int(n / 2)\n")
        for kernel in ("", "old_kernel"):
            self.in_container(f"cd /autograder; rm -f results/*; {kernel} ./run_autograder")
            text = (self.folder / "image/autograder/results/results.json").read_text()
            self.assertEqual(json.loads(text)["score"], 150, text)
            self.assertNotIn("HIDDEN", text)

    def run_gitlab_job(self, exit_code):
        """Returns the job's log, and the JUnit report."""
        project = self.folder / "image/builds/lab"
        read_yaml = "import json, sys, yaml; print(json.dumps(yaml.safe_load(sys.stdin)))"
        job = json.loads(subprocess.check_output(["/usr/bin/python3", "-c", read_yaml],
                                                 input=(project / ".gitlab-ci.yml").read_bytes()))["judge"]
        lines = ["export CI=true GITLAB_CI=true GITLAB_USER_LOGIN=ann CI_PROJECT_DIR=/builds/lab",
                 *(f'export {name}="{value}"' for name, value in job["variables"].items()),
                 # The runner checks a repository out with umask 0.
                 "cd $CI_PROJECT_DIR; chmod -R a+rwX .", *job["script"]]
        log = self.in_container("\n".join(lines), exit_code)
        return log, ElementTree.parse(project / job["artifacts"]["reports"]["junit"])

    def test_gitlab_reports_the_public_tests(self):
        export = "judge export lab.yaml --for gitlab --out image/builds/lab"
        self.assertIn("half has no public test", self.shell(export))
        self.shell("! grep -r test_half image/builds/lab && rm -r image/builds/lab")
        self.write("half/judge.yaml", "unit_tests: sample/test_half.py\n")
        self.shell(f"mkdir half/sample; mv half/test_half.py half/sample; {export}")
        self.write("image/builds/lab/half.py", "def half(n): return int(n / 2)\n")
        self.write("image/builds/lab/add.c", HALF_RIGHT)
        log, report = self.run_gitlab_job(exit_code=1)
        self.assertIn('expected "11", found "5"', log)
        self.assertEqual(len(report.findall(".//failure")), 2)
        self.assertIn("test_odd", log)
        self.write("image/builds/lab/half.py", "def half(n): return n // 2\n")
        self.write("image/builds/lab/add.c", RIGHT)
        log, report = self.run_gitlab_job(exit_code=0)
        self.assertEqual(report.findall(".//failure"), [])
        self.assertIn("public tests only", log)


if __name__ == "__main__":
    require("bwrap", "pytest-3", "unzip")
    if os.geteuid() != 0:
        print("skipped: these platforms run their jobs as root")
        sys.exit(SKIPPED)
    unittest.main()
