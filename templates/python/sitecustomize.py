"""Keeps a Python interpreter waiting just before it opens its script, so that runs can be forked from it.

Python imports this as the last step of its start. For each request the waiting process leaves a copy of
itself to wait in its place, confines itself and returns, and the interpreter goes on as it always does.
judge/programs/sandbox/launcher/started_interpreter.cpp is the other side.
"""

import os
import sys
import time

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

OWN_ID_MARK = (0x7FAB1DED).to_bytes(4, sys.byteorder)
PR_SET_PDEATHSIG, PR_SET_SECCOMP, SECCOMP_MODE_FILTER, SIGKILL = 1, 22, 2, 9
LANDLOCK_RESTRICT_SELF = 446


def hide_this_folder() -> None:
    folder, _, others = os.environ.pop("PYTHONPATH").partition(":")
    if others:
        os.environ["PYTHONPATH"] = others
    sys.path.remove(folder)
    sys.path_importer_cache.pop(folder, None)


def import_real_sitecustomize() -> bool:
    del sys.modules["sitecustomize"]
    try:
        __import__("sitecustomize")
    except ImportError as error:
        if error.name != "sitecustomize":
            raise
    return "sitecustomize" in sys.modules


def watch_exit(end_process: "Callable[[int], None]") -> None:
    """Taking the interpreter apart is most of a short run, so a run that could not tell leaves that out."""
    import _thread
    import atexit
    import gc
    streams, blocks = (sys.stdout, sys.stderr), sys.getallocatedblocks()

    def has_nothing_left_to_do() -> bool:
        # Python removes these names when a script ends by itself, and not when it calls exit().
        main = getattr(sys.modules.get("__main__"), "__dict__", {"__file__": ""})
        if "__file__" in main or "__cached__" in main or "last_value" in vars(sys):
            return False
        if _thread._count() > 0 or sys.stdout is not streams[0] or sys.stderr is not streams[1]:
            return False
        if sys.getallocatedblocks() > blocks + 50_000:
            return False
        made = gc.get_objects()
        kinds = {*map(type, made), *(one for one in made if type(one) is type)}
        return not any(hasattr(kind, "__del__") for kind in kinds - {AfterExitHooks})

    class AfterExitHooks:
        """Python lets go of the hooks' arguments once it has called all hooks, those of .pth files too."""

        def __del__(self) -> None:
            try:
                if has_nothing_left_to_do():
                    sys.stdout.flush()
                    sys.stderr.flush()
                    end_process(0)
            except Exception:
                pass
            # The script's globals are among what was frozen, and their finalizers must run.
            gc.unfreeze()

    atexit.register(id, AfterExitHooks())


def fork_as_orphan() -> int:
    """Like os.fork(), but the copy is no child of this process, which could otherwise wait for it."""
    reader, writer = os.pipe()
    between = os.fork()
    if between == 0 and (copy := os.fork()) != 0:
        os.write(writer, b"%d" % copy)
        os._exit(0)
    os.close(writer)
    if between != 0:
        os.waitpid(between, 0)
        copy = int(os.read(reader, 32))
    os.close(reader)
    return copy


def serve(wake_number: int, channel_number: int, runs_may_wait: int) -> None:
    """Returns only in a process that is confined, and has the streams and arguments of one run."""
    for name in os.environ.get("JUDGE_IMPORTS", "").split():
        __import__(name)
    start_cpu = time.process_time()
    modules_before = set(sys.modules)
    import _socket
    import ctypes
    import gc

    class FilterProgram(ctypes.Structure):
        _fields_ = [("length", ctypes.c_ushort), ("instructions", ctypes.c_char_p)]

    libc = ctypes.CDLL(None)
    prctl, syscall = libc.prctl, libc.syscall
    prctl.argtypes = [ctypes.c_int, ctypes.c_ulong, ctypes.c_ulong]
    syscall.argtypes = [ctypes.c_long] * 3
    channel = _socket.socket(_socket.AF_UNIX, _socket.SOCK_SEQPACKET, 0, channel_number)
    launcher, folder = os.getppid(), os.getcwd()
    # Python 3.15 removes __file__ after exit() too, so the exit code would be lost. Older branches that
    # still get fixes may follow.
    if sys.version_info < (3, 13):
        watch_exit(libc.exit)
    else:
        import atexit
        atexit.register(gc.unfreeze)
    for name in set(sys.modules) - modules_before:
        del sys.modules[name]
    # The collector would otherwise touch, and so copy, every page of the start in each run.
    gc.freeze()
    if os.fork() != 0:
        os._exit(0)
    os.write(channel_number, b"%d %d" % (os.getpid(), start_cpu * 1e6))

    # A run takes its request only after the fork, so no later copy holds anything of it.
    while True:
        if not os.read(wake_number, 1):
            os._exit(0)
        if (successor := fork_as_orphan() if runs_may_wait else os.fork()) != 0:
            break

    message, rights, _, _ = channel.recvmsg(1 << 16, 64)
    descriptors = list(memoryview(rights[0][2]).cast("i"))
    *streams, ruleset = descriptors
    size = int.from_bytes(message[:4], "little")
    instructions = message[4:4 + size].replace(OWN_ID_MARK, os.getpid().to_bytes(4, sys.byteorder))
    program = FilterProgram(size // 8, instructions)
    os.setsid()
    os.chdir(folder)
    for number, stream in enumerate(streams):
        os.dup2(stream, number)
    if (prctl(PR_SET_PDEATHSIG, SIGKILL, 0) != 0 or os.getppid() != launcher
            or syscall(LANDLOCK_RESTRICT_SELF, ruleset, 0) != 0
            or prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, ctypes.addressof(program)) != 0):
        raise OSError("cannot confine the run")
    for descriptor in [*descriptors, wake_number]:
        os.close(descriptor)
    arguments = [os.fsdecode(argument) for argument in message[4 + size:].split(b"\0")[:-1]]
    sys.argv.extend(arguments)
    getattr(sys, "orig_argv", []).extend(arguments)
    os.write(channel_number, b"%d 0" % successor)
    channel.close()


try:
    hide_this_folder()
    has_real_one = import_real_sitecustomize()
    serve(*map(int, os.environ.pop("JUDGE_CHANNELS").split()))
except BaseException:
    # Python would only print the error, and go on to the script.
    os._exit(1)
if not has_real_one:
    raise ImportError(name="sitecustomize")
