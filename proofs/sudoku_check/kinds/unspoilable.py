"""No legal moves make `position` unextendable. The evidence is a solution with every legal move.

Playing a move never makes another one legal, so all play stays within that solution.
"""

from collections.abc import Iterator
from typing import Any

from sudoku_check.errors import Invalid
from sudoku_check.rules import Board, spell
from sudoku_check.solution import solution_of

FIELDS = frozenset({"position"})


def statement(board: Board, claim: dict[str, Any]) -> str:
    clues = spell(board.moves(claim["position"]))
    return f"on the {board}, {clues} has a solution, as has every legal position that contains it"


def check(board: Board, claim: dict[str, Any], evidence: Iterator[Any]) -> None:
    clues = board.moves(claim["position"])
    taken = {slot for clue in clues for slot in board.slots(clue)}
    for *cell, right in set(solution_of(board, next(evidence), clues)) - set(clues):
        for move in ((*cell, label) for label in board.labels if label != right):
            if taken.isdisjoint(board.slots(move)):
                raise Invalid(f"{spell([move])} is legal, and is not in the solution")
