"""Work on several cores, which stops at once when it is no longer wanted."""

import logging
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future
from contextlib import contextmanager
from itertools import islice
from time import monotonic
from typing import TypeVar

from sudoku_models import BadInput
from sudoku_verify.runtime.children import end_with
from sudoku_verify.runtime.errors import WorkerDied
from sudoku_verify.runtime.signals import TERMINATIONS

Item = TypeVar("Item")
Answer = TypeVar("Answer")

MAX_JOBS = 256
_SECONDS_A_CHUNK = 0.05
_LARGEST_CHUNK = 256

# loky logs a traceback as well as raising, and one line is enough.
logging.getLogger("concurrent.futures").addHandler(logging.NullHandler())


def require_jobs(jobs: int | None) -> None:
    if jobs is not None and not 1 <= jobs <= MAX_JOBS:
        raise BadInput(f"jobs must be from 1 to {MAX_JOBS}, not {jobs}")


def worker_count(jobs: int | None) -> int:
    """None means one a core, within any quota. Ask late, since loky is slow to load."""
    from multiprocessing import current_process

    from loky import cpu_count

    require_jobs(jobs)
    # A daemon, such as a worker of `multiprocessing.Pool`, may start no process.
    return 1 if current_process().daemon else jobs or int(cpu_count())


@contextmanager
def process_pool(jobs: int) -> Iterator[Executor]:
    """Leaving the block kills the workers, whatever they were doing. It may raise `WorkerDied`."""
    from multiprocessing import get_context

    from loky import ProcessPoolExecutor

    # A fork starts with everything imported, but is safe only where no other thread runs.
    # loky's own way to start a worker does not run the user's script again, as `spawn` would.
    forks = sys.platform == "linux" and threading.active_count() == 1
    context = get_context("fork" if forks else "loky")
    pool = ProcessPoolExecutor(
        jobs, context=context, initializer=_start_worker, initargs=(os.getpid(),)
    )
    try:
        with _interrupts_held():
            first = pool.submit(int)  # starts the workers, which inherit the hold
        first.result()
        yield pool
    except BrokenExecutor:
        raise WorkerDied from None
    finally:
        # If only some workers could start, loky has no manager to kill them, and hangs on exit.
        manager = pool._executor_manager_thread
        if manager is None or not manager.is_alive():
            for process in list(pool._processes.values()):
                process.kill()
        pool.shutdown(kill_workers=True)


def map_in_order(
    work: Callable[[Item], Answer], items: Iterator[Item], jobs: int
) -> Generator[Answer, None, None]:
    """A stream's answers, in bounded memory. Quick items travel in chunks, and slow ones alone."""
    pending: deque[Future[tuple[list[Answer], float]]] = deque()
    size = 1
    with process_pool(jobs) as pool:
        while True:
            while len(pending) < 4 * jobs and (chunk := list(islice(items, size))):
                pending.append(pool.submit(_timed, work, chunk))
            if not pending:
                break
            answers, seconds = pending.popleft().result()
            fitting = int(len(answers) * _SECONDS_A_CHUNK / max(seconds, 1e-6))
            size = max(1, min(fitting, 2 * size, _LARGEST_CHUNK))
            yield from answers


def _timed(work: Callable[[Item], Answer], chunk: list[Item]) -> tuple[list[Answer], float]:
    started = monotonic()
    return list(map(work, chunk)), monotonic() - started


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """Ignoring Ctrl-C is not enough for a worker, since PySAT installs a handler of its own."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _start_worker(parent: int) -> None:
    """Ctrl-C is the parent's business."""
    end_with(parent)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    for number in TERMINATIONS:
        signal.signal(number, signal.SIG_DFL)
    if hasattr(signal, "pthread_sigmask"):
        signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
