"""The life cycle of a run: it ends in an answer, or else in what was known when it stopped."""

from collections.abc import Callable, Iterable
from typing import TypeVar

from attrs import evolve

from sudoku_verify.evidence.result import Result, Verdict
from sudoku_verify.runtime.deadline import Deadline
from sudoku_verify.runtime.errors import Stopped, shortage_in
from sudoku_verify.runtime.signals import backstop

R = TypeVar("R", bound=Result)


class Interrupted(KeyboardInterrupt):
    """Ctrl-C, with the `unknown` result that holds what a long search had found so far."""

    def __init__(self, result: Result) -> None:
        super().__init__()
        self.result = result


def settle(deadline: Deadline, answer: Callable[[], R], so_far: R | Callable[[], R]) -> R:
    """The `answer`, with its time. If it is stopped, the result `so_far`, with the reason.

    `so_far` holds only what has been established, so it is usually `unknown`.
    """

    def stopped(reason: str) -> R:
        known = so_far() if callable(so_far) else so_far
        return evolve(known, reason=reason, seconds=deadline.elapsed)

    try:
        with backstop(deadline):
            result = answer()
    except Stopped as stop:
        return stopped(str(stop))
    except KeyboardInterrupt:
        unknown = evolve(stopped("interrupted"), verdict=Verdict.UNKNOWN, evidence=None)
        raise Interrupted(unknown) from None
    except Exception as error:
        if shortage := shortage_in(error):
            return stopped(shortage)
        raise
    return evolve(result, seconds=deadline.elapsed)


def settle_in_stages(deadline: Deadline, question: R, stages: Iterable[R]) -> R:
    """`settle`, for work that yields a result, with all that it knows, each time it learns more."""
    known = question

    def answer() -> R:
        nonlocal known
        for stage in stages:
            known = stage
        return known

    return settle(deadline, answer, lambda: known)
