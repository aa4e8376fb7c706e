"""What makes an extendable position a proper puzzle: one solution, and no spare clue."""

from collections.abc import Sequence
from math import factorial
from typing import Any

from attrs import frozen

from sudoku_verify.commands.extend.hall import deduce
from sudoku_verify.commands.extend.pencil import Pencil
from sudoku_verify.commands.extend.remainder import Remainder
from sudoku_verify.commands.extend.search import Proof, Search
from sudoku_verify.evidence.certificates import Claim, move_lists

COUNT_IS_UNCERTIFIED = "the count comes from a search, with no certificate"


@frozen
class Part:
    """What one question adds to the result, to the `completion` claim and to its evidence."""

    fields: dict[str, Any]
    claim: Claim
    evidence: Sequence[Any]


def uniqueness(search: Search, clues: list[int], solution: list[int]) -> Part:
    found = search.avoid(clues, solution)
    if isinstance(found, Proof):
        return Part({"unique": True}, {"unique": True}, found.steps)
    rows = search.layout.rows(found)
    return Part({"unique": False, "second_solution_": rows}, {"unique": False}, [rows])


def minimality(search: Search, clues: list[int]) -> Part:
    """A clue is spare if every solution of the other clues contains it anyway."""
    spare, steps, witnesses = [], [], []
    for clue in clues:
        found = search.avoid([other for other in clues if other != clue], [clue])
        if isinstance(found, Proof):
            spare.append(search.layout.move(clue))
            steps += found.steps
        else:
            witnesses.append(search.layout.rows(found))
    if spare:
        return Part({"minimal": False, "spare": tuple(spare)}, {"spare": move_lists(spare)}, steps)
    return Part({"minimal": True, "spare": ()}, {"minimal": True}, witnesses)


def tally(search: Search, clues: list[int], limit: int) -> Part:
    layout, deadline = search.layout, search.deadline
    # Each permutation of the unused labels turns a solution into another.
    count = factorial(layout.side - len(set(layout.labels(clues))))
    if count <= limit:
        pencil = Pencil.of(layout, clues)
        deduce(pencil, deadline)
        solutions = Remainder(pencil, deadline, search.seed).solutions()
        count = sum(1 for _ in zip(range(limit + 1), solutions, strict=False))
    fields = {"count": min(count, limit), "count_complete": count <= limit}
    return Part({**fields, "assumes": (COUNT_IS_UNCERTIFIED,)}, {}, [])
