"""Runs many variants of a Python program on some tests, in one process, and prints what each gave.

One variant can disturb the next, so this only picks those that deserve a real run. Standard input is JSON,
with every text in hexadecimal. Each line of output is one run: its output in hexadecimal, or a dash.
"""
import io
import json
import os
import signal
import sys
import time
import types
import warnings


class TimeIsUp(BaseException):
    pass


def stop(number: int, frame: object) -> None:
    raise TimeIsUp()


def output_of(code: types.CodeType, prelude: types.CodeType, test: bytes, is_call: bool) -> bytes:
    output = io.BytesIO()
    stdin = sys.stdin = io.TextIOWrapper(io.BytesIO(b"" if is_call else test))
    stdout = sys.stdout = io.TextIOWrapper(output, write_through=True)
    sys.stderr = io.StringIO()
    names: dict[str, object] = {"__name__": "student" if is_call else "__main__"}
    if not is_call:
        names["open"] = lambda file, mode="r": stdin.buffer if "b" in mode else stdin
    exec(prelude, names)
    try:
        exec(code, names)
    except (SystemExit, EOFError) as error:
        if not is_call and (isinstance(error, EOFError) or error.code):
            raise
    if is_call:
        steps, _, last = test.strip().rpartition(b"; ")
        exec(steps, names)
        return repr(eval(last, names)).encode()
    stdout.flush()
    return output.getvalue()


def attempt(code: "types.CodeType | None", prelude: types.CodeType, test: bytes, is_call: bool,
            seconds: float) -> "bytes | None":
    try:
        try:
            signal.setitimer(signal.ITIMER_PROF, seconds, seconds)
            return output_of(code, prelude, test, is_call) if code else None
        finally:
            signal.setitimer(signal.ITIMER_PROF, 0)
    except BaseException:
        return None


def compiled(text: bytes) -> "types.CodeType | None":
    try:
        code: types.CodeType = compile(text, "variant", "exec")
        return code
    except (SyntaxError, ValueError):
        return None


def main() -> None:
    job = json.load(sys.stdin)
    source = bytes.fromhex(job["source"])
    prelude = compile(bytes.fromhex(job["prelude"]), "prelude", "exec")
    warnings.simplefilter("ignore")
    signal.signal(signal.SIGPROF, stop)
    tests = []
    for test in job["tests"]:
        text = bytes.fromhex(test["input"])
        start = time.process_time()
        if test["ends"]:
            attempt(compiled(source), prelude, text, job["is_call"], 1)
        tests.append((text, 0.003 + 8 * (time.process_time() - start), test["longest_output"]))
    for edits in job["variants"]:
        variant = source
        for offset, length, replacement in reversed(edits):
            variant = variant[:offset] + bytes.fromhex(replacement) + variant[offset + length:]
        code = compiled(variant)
        for text, seconds, longest in tests:
            output = attempt(code, prelude, text, job["is_call"], seconds)
            os.write(1, b"-\n" if output is None else output[:longest].hex().encode() + b"\n")
    os._exit(0)


main()
