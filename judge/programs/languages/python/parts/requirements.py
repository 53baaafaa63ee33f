"""Reads a requirements.txt, and prints each package in it that is missing or has another version."""
import importlib.metadata
import re
import sys

for line in sys.stdin:
    # A line with a condition may be for another system.
    wanted = re.match(r"\s*([A-Za-z0-9][\w.-]*)(\[.*?\])?\s*(==\s*([\w.]+)\s*(#|$))?(?!.*(;|://))", line)
    if not wanted or "://" in line:
        continue
    try:
        version = importlib.metadata.version(wanted[1])
    except importlib.metadata.PackageNotFoundError:
        print("missing", wanted[1])
        continue
    if wanted[4] and wanted[4] != version:
        print("other", wanted[1], wanted[4], version)
