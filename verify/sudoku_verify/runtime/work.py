"""A budget that counts work, not seconds, so that a run repeats on any machine and at any load."""

import math
from collections.abc import Iterator
from contextlib import contextmanager

from attrs import define

from sudoku_verify.runtime.errors import Stopped

UNITS_A_SECOND = 1_000_000
"""Each step states its cost in units of about a microsecond on an ordinary core."""


class OutOfWork(Stopped):
    def __init__(self, message: str = "the budget of work ran out") -> None:
        super().__init__(message)


@define
class Work:
    left: float = math.inf

    @classmethod
    def worth(cls, seconds: float) -> "Work":
        return cls(seconds * UNITS_A_SECOND)

    def check(self) -> None:
        """Raise `OutOfWork` once nothing is left."""
        if self.left <= 0:
            raise OutOfWork

    def spend(self, units: float) -> None:
        """Pay for a step. The last one may overdraw."""
        self.check()
        self.left -= units

    def charge(self, units: float) -> None:
        """Pay for a step that has been taken, whatever is left."""
        self.left -= units

    def afford(self, units: float) -> None:
        """Pay for a long step that cannot be stopped, so only if that much is left."""
        if self.left < units:
            raise OutOfWork
        self.left -= units

    @contextmanager
    def portion(self, units: float) -> Iterator["Work"]:
        """A budget of its own for one step. What it uses is charged here, and may overdraw."""
        part = Work(units)
        try:
            yield part
        finally:
            self.charge(units - part.left)
