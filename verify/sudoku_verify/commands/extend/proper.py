"""What makes an extendable position a proper puzzle: one solution, and no spare clue."""

from collections.abc import Sequence
from math import factorial
from typing import Any

from attrs import frozen

from sudoku_verify.commands.extend.engines import Remainder
from sudoku_verify.commands.extend.hall import deduce
from sudoku_verify.commands.extend.options import Effort
from sudoku_verify.commands.extend.pencil import Pencil
from sudoku_verify.commands.extend.search import Proof, avoid
from sudoku_verify.evidence.certificates import Claim, move_lists
from sudoku_verify.search.layout import Layout


@frozen
class Part:
    """What one question adds to the result, to the `completion` claim and to its evidence."""

    fields: dict[str, Any]
    claim: Claim
    evidence: Sequence[Any]


def uniqueness(layout: Layout, clues: list[int], solution: list[int], effort: Effort) -> Part:
    found = avoid(layout, clues, solution, effort)
    if isinstance(found, Proof):
        return Part({"unique": True}, {"unique": True}, found.steps)
    rows = layout.rows(found)
    return Part({"unique": False, "second_solution_": rows}, {"unique": False}, [rows])


def minimality(layout: Layout, clues: list[int], effort: Effort) -> Part:
    """A clue is spare if every solution of the other clues contains it anyway."""
    spare, steps, witnesses = [], [], []
    for clue in clues:
        found = avoid(layout, [other for other in clues if other != clue], [clue], effort)
        if isinstance(found, Proof):
            spare.append(layout.move(clue))
            steps += found.steps
        else:
            witnesses.append(layout.rows(found))
    if spare:
        return Part({"minimal": False, "spare": tuple(spare)}, {"spare": move_lists(spare)}, steps)
    return Part({"minimal": True, "spare": ()}, {"minimal": True}, witnesses)


def tally(layout: Layout, clues: list[int], limit: int, effort: Effort) -> Part:
    """A count has no certificate."""
    # Each permutation of the unused labels turns a solution into another.
    count = factorial(layout.side - len(set(layout.labels(clues))))
    if count <= limit:
        pencil = Pencil.of(layout, clues)
        deduce(pencil, effort.deadline)
        count = sum(
            1 for _ in zip(range(limit + 1), Remainder(pencil, effort).solutions(), strict=False)
        )
    return Part({"count": min(count, limit), "count_complete": count <= limit}, {}, [])
