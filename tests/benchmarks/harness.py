"""Timing for the benchmarks. Speed is reported as ratios from one run, and never asserted."""

import os
import signal
import subprocess
import sys
import tempfile
import threading
import time
from typing import NamedTuple

# An installed package has its bytecode, so no timed run should have to compile any.
_ENV = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}


class Timing(NamedTuple):
    seconds: float
    megabytes: float = 0.0
    timed_out: bool = False
    out: str = ""
    cpu_seconds: float = 0.0

    def __str__(self):
        cpu = f" ({self.cpu_seconds:.2f} CPU)" if self.cpu_seconds else ""
        memory = f", {self.megabytes:.0f} MB" if self.megabytes else ""
        return f"{'over ' if self.timed_out else ''}{self.seconds:.2f} s{cpu}{memory}"


def process(*arguments, timeout=600, repeat=1, exits=(0,), env=_ENV):
    """The fastest of `repeat` runs of `python ARGUMENTS`, with its peak memory and its output.

    Linux starts a child's peak at its parent's, so the memory is never less than this process's.
    """
    line = [sys.executable, *map(str, arguments)]
    return min(_once(line, timeout, exits, env) for _ in range(repeat))


def program(*line):
    """Time a program that is not Python."""
    return _once([*map(str, line)], 600, (0,), _ENV)


def command(*arguments, **options):
    """Time a whole `sudoku-verify` command line."""
    return process("-m", "sudoku_verify", *arguments, **options)


def call(function, *arguments):
    started = time.perf_counter()
    function(*arguments)
    return Timing(time.perf_counter() - started)


def show(name, timing):
    print(f"{name}: {timing}", flush=True)


def ratio(name, top, bottom, target=""):
    bound = "over " if top.timed_out else "under " if bottom.timed_out else ""
    wanted = f" (target: {target})" if target else ""
    print(
        f"{name}: {top} / {bottom} = {bound}{top.seconds / bottom.seconds:.2f}{wanted}", flush=True
    )


def _once(arguments, timeout, exits, env):
    with tempfile.TemporaryFile("w+") as out, tempfile.TemporaryFile("w+") as err:
        started = time.perf_counter()
        child = subprocess.Popen(arguments, stdout=out, stderr=err, env=env, process_group=0)
        timer = threading.Timer(timeout, os.killpg, [child.pid, signal.SIGKILL])
        timer.start()
        _, status, usage = os.wait4(child.pid, 0)
        seconds = time.perf_counter() - started
        timer.cancel()
        child.returncode = os.waitstatus_to_exitcode(status)
        out.seek(0)
        err.seek(0)
        if seconds < timeout and child.returncode not in exits:
            raise RuntimeError(f"{arguments} exited {child.returncode}: {err.read()[-500:]}")
        cpu = usage.ru_utime + usage.ru_stime  # with its workers, which it has waited for
        return Timing(seconds, usage.ru_maxrss / 1024, seconds >= timeout, out.read(), cpu)
