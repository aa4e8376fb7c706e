"""No process that this tool starts may outlive it, even if it is killed outright."""

import ctypes
import os
import signal
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

_PR_SET_PDEATHSIG = 1
_SECONDS_A_LOOK = 0.1
_SECONDS_TO_CLEAN_UP = 1.0


def end_with(parent: int) -> None:
    """A child calls this first, with the id of the process that started it."""
    if sys.platform == "linux":
        # A solver can keep a watching thread from running; nothing holds up the kernel.
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)
        if os.getppid() != parent:
            os._exit(1)
    else:
        _once_orphaned(parent, lambda: os._exit(1))


def python_child(module: str) -> list[str]:
    """The command that runs a module of ours. Its first argument is for `end_with`."""
    return [sys.executable, "-P", "-m", module, str(os.getpid())]


def tethered(command: Sequence[str]) -> list[str]:
    """For `run_child`: another program, made to end with this one, as are those that it starts."""
    return [*python_child(__name__), *command]


def run_child(
    command: Sequence[str],
    watch: Callable[[bytes], None],
    *,
    folder: Path | None = None,
    given: bytes | None = None,
) -> subprocess.CompletedProcess[str]:
    """Run to the end. `watch` often sees the output so far, and raises to stop the child."""
    pipe = subprocess.PIPE
    with tempfile.TemporaryFile() as stdin:
        stdin.write(given or b"")
        stdin.seek(0)
        with subprocess.Popen(
            command, cwd=folder, stdin=stdin, stdout=pipe, stderr=pipe, start_new_session=True
        ) as child:
            try:
                streams = _watched(child, watch)
            finally:
                _stop(child)
    output, log = (stream.decode(errors="replace") for stream in streams)
    return subprocess.CompletedProcess(command, child.returncode, output, log)


def _watched(child: subprocess.Popen[bytes], watch: Callable[[bytes], None]) -> tuple[bytes, bytes]:
    so_far = b""
    while True:
        watch(so_far)
        try:
            return child.communicate(timeout=_SECONDS_A_LOOK)
        except subprocess.TimeoutExpired as running:
            so_far = running.output or b""


def _stop(child: subprocess.Popen[bytes]) -> None:
    """Ask first, so that the child can remove its unfinished files."""
    if child.poll() is not None:
        return
    child.terminate()
    with suppress(subprocess.TimeoutExpired):
        child.communicate(timeout=_SECONDS_TO_CLEAN_UP)
    if hasattr(os, "killpg"):
        with suppress(ProcessLookupError):
            os.killpg(child.pid, signal.SIGKILL)  # with whatever it has started
    child.kill()


def _once_orphaned(parent: int, end: Callable[[], None]) -> None:
    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(_SECONDS_A_LOOK)
        end()

    if os.name == "posix":
        threading.Thread(target=watch, daemon=True).start()


if __name__ == "__main__":
    signal.signal(signal.SIGTERM, lambda *_: os.killpg(0, signal.SIGKILL))
    _once_orphaned(int(sys.argv[1]), lambda: os.killpg(0, signal.SIGKILL))
    sys.exit(subprocess.call(sys.argv[2:]))
