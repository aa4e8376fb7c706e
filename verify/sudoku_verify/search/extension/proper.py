"""What makes an extendable position a proper puzzle: one solution, and no spare clue."""

from collections.abc import Sequence
from math import factorial
from typing import Any

from attrs import frozen

from sudoku_verify.evidence.certificates import Claim, move_lists
from sudoku_verify.search.completion import count_solutions
from sudoku_verify.search.extension.hall import deduce
from sudoku_verify.search.extension.pencil import Pencil
from sudoku_verify.search.extension.search import Search, Solution, rows_of

COUNT_IS_UNCERTIFIED = "the count comes from a search, with no certificate"

_GUESSES_A_SOLUTION = 10
_SPARE_GUESSES = 10_000


@frozen
class Part:
    """What one question adds to the result, to the `completion` claim and to its evidence."""

    fields: dict[str, Any]
    claim: Claim
    evidence: Sequence[Any]


def uniqueness(search: Search, clues: list[int], solution: Solution) -> Part:
    goal = search.layout.numbers_in(solution)
    if other := search.solution(clues, goal):
        rows = rows_of(other, search.layout)
        return Part({"unique": False, "second_solution_": rows}, {"unique": False}, [rows])
    return Part({"unique": True}, {"unique": True}, search.steps(clues, goal))


def minimality(search: Search, clues: list[int]) -> Part:
    """A clue is spare if every solution of the other clues contains it anyway."""
    spare, steps, witnesses = [], [], []
    for clue in clues:
        others = [other for other in clues if other != clue]
        if witness := search.solution(others, [clue]):
            witnesses.append(rows_of(witness, search.layout))
        else:
            spare.append(search.layout.move(clue))
            steps += search.steps(others, [clue])
    if spare:
        return Part({"minimal": False, "spare": tuple(spare)}, {"spare": move_lists(spare)}, steps)
    return Part({"minimal": True, "spare": ()}, {"minimal": True}, witnesses)


def tally(search: Search, clues: list[int], limit: int) -> Part:
    count = _count(search, clues, limit + 1)
    fields = {"count": min(count, limit), "count_complete": count <= limit}
    return Part({**fields, "assumes": (COUNT_IS_UNCERTIFIED,)}, {}, [])


def _count(search: Search, clues: list[int], most: int) -> int:
    layout, deadline = search.layout, search.deadline
    # Each permutation of the unused labels turns a solution into another.
    if factorial(layout.side - len(set(layout.labels(clues)))) >= most:
        return most
    budget = _GUESSES_A_SOLUTION * most + _SPARE_GUESSES
    counted = count_solutions(layout, clues, most=most, budget=budget, deadline=deadline)
    if counted.is_exhaustive or counted.found == most:
        return counted.found
    pencil = Pencil.of(layout, clues)
    deduce(pencil, deadline)
    return sum(1 for _ in zip(range(most), search.remainder(pencil).solutions(), strict=False))
