"""Run one job over many batches: on every worker, in order, and never a batch twice."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import closing, contextmanager
from datetime import timedelta
from functools import partial
from hashlib import sha256
from typing import Any, TypeVar

from attrs import frozen

from sudoku_verify.runtime.checkpoint import Checkpoint, pack
from sudoku_verify.runtime.deadline import Deadline, Progress, silent
from sudoku_verify.runtime.files import FileName
from sudoku_verify.runtime.workers import Task, Workers

Batch = TypeVar("Batch")
Job = Callable[[Batch, Deadline], Any]
"""It returns plain JSON, which must not depend on who runs it, or after what."""

_MOST_IN_FLIGHT = 1024
_SECONDS_A_WAIT = 0.1


@frozen
class Stages:
    checkpoint: Checkpoint
    workers: Workers
    deadline: Deadline
    progress: Progress

    def run(self, title: str, job: Job[Batch], batches: Iterable[Batch]) -> Iterator[Any]:
        """What the job returns for each batch, in order. No two batches may be equal.

        The title must identify the job: with a batch's `repr`, it is the key in the checkpoint.
        """
        keyed = {sha256(repr((title, b)).encode()).hexdigest(): b for b in batches}
        waiting = deque(key for key in keyed if key not in self.checkpoint)
        running: dict[Future[bytes], str] = {}
        meter = _Meter(title, len(keyed), len(waiting))
        shared = self.workers.are_worth_using(len(waiting))

        def task(key: str) -> Task:
            # Another machine has another clock, so only the seconds that are left can travel.
            seconds = None if self.deadline.timeout is None else self.deadline.remaining
            return partial(_packed, job, keyed[key], seconds)

        for number, key in enumerate(keyed, 1):
            self.deadline.check()
            if key in self.checkpoint and not running:
                self.progress(f"{title}: reading back batch {number} of {len(keyed)}")
            while key not in self.checkpoint:
                self.deadline.check()
                self.progress(meter.line(len(waiting) + len(running)))
                if not shared:
                    self.checkpoint[key] = task(waiting.popleft())()
                    continue
                while waiting and len(running) < _MOST_IN_FLIGHT:
                    following = waiting.popleft()
                    running[self.workers.submit(task(following))] = following
                for future in wait(running, _SECONDS_A_WAIT, FIRST_COMPLETED).done:
                    self.checkpoint[running.pop(future)] = self.workers.result(future)
            yield self.checkpoint[key]


@contextmanager
def open_stages(
    deadline: Deadline,
    progress: Progress = silent,
    *,
    jobs: int | None = 1,
    scheduler: str | None = None,
    checkpoint: FileName | None = None,
    search: Any = None,
    words: str = "",
) -> Iterator[Stages]:
    """Workers and a checkpoint for one run. `search` and `words` are the checkpoint's."""
    with (
        Workers(jobs, scheduler) as workers,
        closing(Checkpoint(checkpoint, search, words)) as kept,
    ):
        yield Stages(kept, workers, deadline, progress)


class _Meter:
    """How far a stage is, with an estimate from the pace of this run alone."""

    def __init__(self, title: str, total: int, left: int) -> None:
        self._title, self._total, self._at_first = title, total, left
        self._clock = Deadline()

    def line(self, left: int) -> str:
        line = f"{self._title}: {self._total - left} of {self._total} batches"
        if left == self._at_first:
            return line
        seconds = self._clock.elapsed * left / (self._at_first - left)
        return f"{line}, about {timedelta(seconds=round(seconds))} left"


def _packed(job: Job[Batch], batch: Batch, seconds: float | None) -> bytes:
    return pack(job(batch, Deadline(seconds)))
