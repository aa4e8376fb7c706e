"""Solutions of a position, on any board of groups. Moves go by their numbers in the `Layout`.

Work is counted in guesses, so the same question always gets the same answer, on any machine.
Nothing here is trusted: a solution goes to the checker, and "there is none" is no proof.
"""

from collections.abc import Iterable
from functools import lru_cache
from threading import get_ident
from typing import NamedTuple

from sudoku_verify.runtime.deadline import NEVER, Deadline
from sudoku_verify.search.kernel.completer import Completer
from sudoku_verify.search.layout import Layout

MAX_SIDE = 64
"""The ways of a slot must fit in one machine word."""

MAX_CELLS_OF_A_DISPROOF = 256
"""Uncompiled, a larger board would pass Python's limit on recursion."""

_NO_LIMIT = -1


class Completions(NamedTuple):
    solutions: list[bytes]
    """Each has the label of every cell, row by row."""
    found: int
    is_exhaustive: bool
    """Whether the search has seen that there are no others."""
    guesses: int


def complete(
    layout: Layout,
    clues: Iterable[int],
    *,
    barred: Iterable[int] = (),
    wanted: Iterable[int] = (),
    most: int = 1,
    budget: int | None = None,
    seed: int = 0,
    deadline: Deadline = NEVER,
) -> Completions:
    """Up to `most` solutions with all the clues and no `barred` move, within a budget of guesses.

    A guess takes a `wanted` move where it can. Clues that clash have no solution. The search
    cannot count, so give it a budget wherever a position may fail by the pigeonhole principle.
    """
    return _search(layout, clues, barred, wanted, most, most, budget, seed, deadline)


def sparse_solution(
    layout: Layout, clues: list[int], wanted: list[int], seed: int, deadline: Deadline = NEVER
) -> bytes | None:
    """A solution, if one comes easily, as it does with few clues. None proves nothing.

    At first only cells force a move, which halves the time on a nearly empty 9x9 board.
    """
    deadline.check()
    for units in (False, True) if layout.side <= MAX_SIDE else ():
        # With few guesses going wrong, a solution takes about one for every two cells.
        budget = 100 + 4 * layout.size if units else layout.size
        search = _completer(layout, get_ident(), units).search
        if solutions := search(clues, (), wanted, 1, 1, budget, seed, deadline.check)[0]:
            return solutions[0]
    return None


def count_solutions(
    layout: Layout,
    clues: Iterable[int],
    *,
    most: int | None = None,
    budget: int | None = None,
    deadline: Deadline = NEVER,
) -> Completions:
    """`complete`, but only the first solution is kept."""
    return _search(layout, clues, (), (), most or _NO_LIMIT, 1, budget, 0, deadline)


def disproof(
    layout: Layout,
    clues: list[int],
    goal: list[int] | None,
    budget: int,
    deadline: Deadline = NEVER,
) -> tuple[list[int], list[list[list[int]]]] | None:
    """Premises and lemmas to show that no solution of these legal clues misses some of the goal.

    The goal is one move that is no clue, or a whole solution. With no goal, there is no solution
    at all. None says only that the search did not show it.
    """
    if not 1 < layout.side <= MAX_SIDE or layout.size > MAX_CELLS_OF_A_DISPROOF:
        return None
    barred = goal if goal and len(goal) == 1 else []
    if not set(barred).isdisjoint(clues):
        return None
    completer = _completer(layout, get_ident())
    lemmas = completer.lemmas_against(goal or [])
    found = completer.search(clues, barred, (), _NO_LIMIT, 0, budget, 0, deadline.check, lemmas)
    return lemmas.proof() if Completions(*found).is_exhaustive else None


def candidates(
    layout: Layout, clues: Iterable[int], barred: Iterable[int] = ()
) -> list[int] | None:
    """For each cell, the labels that are left after all forced moves, as bits from 0.

    None if they leave a requirement with no way. The side must be `MAX_SIDE` at most.
    """
    return _completer(layout, get_ident()).propagate(clues, barred)


def _search(
    layout: Layout,
    clues: Iterable[int],
    barred: Iterable[int],
    wanted: Iterable[int],
    most: int,
    keep: int,
    budget: int | None,
    seed: int,
    deadline: Deadline,
) -> Completions:
    if layout.side > MAX_SIDE:
        return Completions([], 0, False, 0)
    most, keep = min(most, 2**62), min(keep, 2**62)
    limit = _NO_LIMIT if budget is None else min(budget, 2**62)
    search = _completer(layout, get_ident()).search
    return Completions(
        *search(clues, barred, wanted, most, keep, limit, seed % 2**64, deadline.check)
    )


@lru_cache(maxsize=16)
def _completer(layout: Layout, _thread: int, units: bool = True) -> Completer:
    """Each thread has its own, since a search writes in it."""
    if layout.side > MAX_SIDE:
        raise ValueError(f"the completer stops at side {MAX_SIDE}")
    return Completer(layout.side, layout.size, layout.groups, len(layout.units) if units else 0)
