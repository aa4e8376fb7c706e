"""A budget that counts work, not seconds, so that a run repeats on any machine and at any load."""

import math

from attrs import define

from sudoku_verify.runtime.errors import Stopped

UNITS_A_SECOND = 1_000_000
"""Each step states its cost in units of about a microsecond on an ordinary core."""


@define
class Work:
    left: float = math.inf

    @classmethod
    def worth(cls, seconds: float) -> "Work":
        return cls(seconds * UNITS_A_SECOND)

    def spend(self, units: int) -> None:
        """Pay for a step. The last one may overdraw."""
        if self.left <= 0:
            raise Stopped("the budget of work ran out")
        self.left -= units
