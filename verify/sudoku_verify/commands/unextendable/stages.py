"""Run one job over a whole level of classes: in batches, in order, and never a batch twice."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from datetime import timedelta
from functools import partial
from hashlib import sha256
from typing import Any

from attrs import frozen

from sudoku_models import Position
from sudoku_verify.commands.unextendable.grid import Clues
from sudoku_verify.runtime.checkpoint import Checkpoint, pack
from sudoku_verify.runtime.deadline import Deadline, Progress
from sudoku_verify.runtime.workers import Task, Workers

Job = Callable[[Position, Sequence[Clues], Deadline], Any]

# Large batches share more solutions, and many batches keep more workers busy.
SMALLEST_BATCH, LARGEST_BATCH, BATCHES_WANTED = 128, 512, 32
_MOST_IN_FLIGHT = 1024
_SECONDS_A_WAIT = 0.1


@frozen
class Stages:
    start: Position
    checkpoint: Checkpoint
    workers: Workers
    deadline: Deadline
    progress: Progress

    def run(self, title: str, job: Job, level: Sequence[Clues]) -> Iterator[Any]:
        """What the job returns for each batch, in order. The title must identify the job."""
        size = min(max(len(level) // BATCHES_WANTED, SMALLEST_BATCH), LARGEST_BATCH)
        batches = (level[i : i + size] for i in range(0, len(level), size))
        keyed = {sha256(repr((title, b)).encode()).hexdigest(): b for b in batches}
        waiting = deque(key for key in keyed if key not in self.checkpoint)
        running: dict[Future[bytes], str] = {}
        meter = _Meter(title, len(keyed), len(waiting))
        shared = self.workers.are_worth_using(len(waiting))

        def task(key: str) -> Task:
            # Another machine has another clock, so only the seconds that are left can travel.
            seconds = None if self.deadline.timeout is None else self.deadline.remaining
            return partial(_packed, job, self.start, keyed[key], seconds)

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


def _packed(job: Job, start: Position, batch: Sequence[Clues], seconds: float | None) -> bytes:
    return pack(job(start, batch, Deadline(seconds)))
