"""A position is extendable. The evidence is a solution, then a part for each further claim.

unique: true     steps to show that every solution with these clues is that one
unique: false    a second solution
minimal: true    for each clue, a solution that contains the others but not that one
spare: clues     for each of these, steps to show that the other clues entail it
"""

from collections.abc import Iterator
from typing import Any

from sudoku_check.errors import require
from sudoku_check.refute import entail
from sudoku_check.rules import Board, Move, spell
from sudoku_check.solution import flag, labels_of, require_no_spare_clue, solution_of

FIELDS = frozenset({"position", "unique", "minimal", "spare"})


def statement(board: Board, claim: dict[str, Any]) -> str:
    many = {None: "a solution", True: "exactly one solution", False: "more than one solution"}
    clues, spare = board.moves(claim["position"]), _spare(board, claim)
    words = f"on the {board}, the position {spell(clues)} extends to {many[flag(claim, 'unique')]}"
    require(flag(claim, "minimal") is not False, "name a spare clue to deny `minimal`")
    if flag(claim, "minimal"):
        words += ", and no clue follows from the others"
    if spare:
        words += f", and any one of {spell(spare)}, if it alone is removed, follows from the rest"
    return words


def check(board: Board, claim: dict[str, Any], evidence: Iterator[Any]) -> None:
    clues = board.moves(claim["position"])
    labels = labels_of(board, rows := next(evidence), clues)
    if flag(claim, "unique") is True:
        entail(board, clues, solution_of(board, rows, clues), evidence)
    if flag(claim, "unique") is False:
        require(labels_of(board, next(evidence), clues) != labels, "the solutions are the same")
    if flag(claim, "minimal"):
        require_no_spare_clue(board, clues, evidence)
    for spare in _spare(board, claim):
        require(spare in clues, f"{spell([spare])} is not a clue")
        entail(board, [clue for clue in clues if clue != spare], [spare], evidence)


def _spare(board: Board, claim: dict[str, Any]) -> list[Move]:
    return board.moves(claim["spare"]) if "spare" in claim else []
