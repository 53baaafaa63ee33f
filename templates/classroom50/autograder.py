"""Judges the student's checkout on the public tests only, and writes result.json."""

import os
import subprocess
import sys

bundle = os.environ.get("CLASSROOM50_BUNDLE_DIR") or os.path.dirname(os.path.abspath(__file__))
subprocess.check_call(["sh", os.path.join(bundle, "install.sh")])
command = ["grade", bundle, ".", "--student", os.environ.get("OWNER", "student")]
sys.exit(subprocess.call(["sh", os.path.join(bundle, "judge.sh"), *command, "--classroom50", "result.json"]))
