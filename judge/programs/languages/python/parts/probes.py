"""Does for Python what probes.h does for C. The places are the lines of the student's file."""
import os
import runpy
import sys
import time
import types

ENTRY = os.fsdecode(bytes.fromhex("@ENTRY@"))
STUDENTS_FILE = os.fsdecode(bytes.fromhex("@STUDENTS_FILE@"))


class Tracer:
    def __init__(self, seconds: float) -> None:
        self.seconds = seconds
        self.start = time.process_time()
        self.steps = 0
        self.counts: dict[int, int] = {}
        self.is_second_half = False

    def check_time(self) -> None:
        spent = time.process_time() - self.start
        if not self.is_second_half and spent * 2 > self.seconds:
            self.is_second_half = True
            self.counts = dict.fromkeys(self.counts, 0)
        elif spent > self.seconds:
            for line, count in self.counts.items():
                os.write(2, b"\njudge-probe %d %d\n" % (line, count))
            os._exit(1)

    def __call__(self, frame: types.FrameType, event: str, argument: object) -> "Tracer | None":
        if event == "call":
            return self if frame.f_code.co_filename.endswith(STUDENTS_FILE) else None
        line = frame.f_lineno or 0
        if line not in self.counts:
            os.write(2, b"\njudge-probe %d 0\n" % line)
        self.counts[line] = self.counts.get(line, 0) + 1
        self.steps += 1
        if self.steps % 32 == 0:
            self.check_time()
        return self


sys.settrace(Tracer(int(os.environ["JUDGE_PROBES"].split()[0]) / 1000))
runpy.run_path(ENTRY, run_name="__main__")
