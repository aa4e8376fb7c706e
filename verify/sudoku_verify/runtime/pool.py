"""Work on several cores, which stops at once when it is no longer wanted."""

import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future, ProcessPoolExecutor
from contextlib import contextmanager
from itertools import islice
from time import monotonic
from typing import TypeVar

from sudoku_models import BadInput

Item = TypeVar("Item")
Answer = TypeVar("Answer")

MAX_JOBS = 256
_SECONDS_A_CHUNK = 0.05
_LARGEST_CHUNK = 64


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def worker_count(jobs: int | None) -> int:
    """None means one a core."""
    if jobs is not None and not 1 <= jobs <= MAX_JOBS:
        raise BadInput(f"jobs must be from 1 to {MAX_JOBS}, not {jobs}")
    return jobs or cores()


@contextmanager
def process_pool(jobs: int) -> Iterator[Executor]:
    """Leaving the block kills the workers, whatever they were doing."""
    # A fork starts with everything imported, but is safe only where no other thread runs.
    forks = sys.platform == "linux" and threading.active_count() == 1
    context = multiprocessing.get_context("fork" if forks else "spawn")
    with ProcessPoolExecutor(jobs, context, initializer=_start_worker) as pool:
        try:
            with _interrupts_held():
                for _ in range(jobs):
                    pool.submit(int)  # starts the workers, which inherit the hold
            yield pool
        finally:
            # Before Python 3.14, an executor has no public way to stop work that has begun.
            for worker in list(pool._processes.values()):
                worker.kill()
            # Otherwise the executor would wait for ever for the rest of a half-sent result.
            pool._result_queue._writer.close()  # type: ignore[attr-defined]


def map_in_order(
    work: Callable[[Item], Answer], items: Iterator[Item], jobs: int
) -> Iterator[Answer]:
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


def _start_worker() -> None:
    """Ctrl-C is the parent's business. If the parent is killed, the worker ends too."""

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(signal, "pthread_sigmask"):
        signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    threading.Thread(target=watch, daemon=True).start()
