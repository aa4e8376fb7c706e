"""The clock of one run."""

import math
from collections.abc import Callable
from numbers import Real
from time import monotonic

from attrs import field, frozen

from sudoku_models import BadInput
from sudoku_verify.runtime.errors import OutOfTime

Progress = Callable[[str], None]
"""Long searches call this with a line on how far they are."""


def silent(_: str) -> None:
    """The `Progress` of a caller who does not want any."""


@frozen
class Deadline:
    """Starts when it is made. Without a `timeout`, in seconds, it never passes."""

    timeout: float | None = None
    started: float = field(factory=monotonic)

    def __attrs_post_init__(self) -> None:
        if self.timeout is not None and not (isinstance(self.timeout, Real) and self.timeout >= 0):
            raise BadInput(f"the timeout must be a number of seconds, not {self.timeout!r}")

    @property
    def elapsed(self) -> float:
        return monotonic() - self.started

    @property
    def remaining(self) -> float:
        return math.inf if self.timeout is None else max(0.0, self.timeout - self.elapsed)

    def check(self) -> None:
        """Raise `OutOfTime` once the deadline has passed."""
        if self.remaining == 0:
            raise OutOfTime

    def within(self, seconds: float) -> "Deadline":
        """A budget for one step, which never outlasts this deadline."""
        return Deadline(min(seconds, self.remaining))


NEVER = Deadline()
