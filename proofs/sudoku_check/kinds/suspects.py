"""The `replacements` are all the moves that give a solution in place of the clue in their cell.

So a clue's removal alone leaves a solution just if its cell has a replacement. The evidence is
refuted cores, one of which lies in each legal position that any other such move gives. Then comes
a solution for each replacement, in order of clue and label.
"""

from collections.abc import Iterator
from typing import Any

from sudoku_check.errors import require
from sudoku_check.refute import refuted_cores
from sudoku_check.rules import Board, spell
from sudoku_check.solution import solution_of

FIELDS = frozenset({"position", "replacements"})


def statement(board: Board, claim: dict[str, Any]) -> str:
    clues, replacements = board.moves(claim["position"]), board.moves(claim["replacements"])
    return (
        f"on the {board}, the moves that give a solution when one of them replaces the clue in its "
        f"cell of {spell(clues)} are exactly {spell(replacements)}"
    )


def check(board: Board, claim: dict[str, Any], evidence: Iterator[Any]) -> None:
    clues, unseen = board.moves(claim["position"]), set(board.moves(claim["replacements"]))
    require(len({clue[:-1] for clue in clues}) == len(clues), "a cell has two clues")
    cores = refuted_cores(board, evidence)
    for clue in clues:
        others = set(clues) - {clue}
        lacking = [core - others for core in cores]
        allows = board.allows(others)
        for move in ((*clue[:-1], label) for label in board.labels):
            if move in unseen:
                unseen.remove(move)
                solution_of(board, next(evidence), [move, *others])
            else:
                refuted = not allows(move) or any(rest <= {move} for rest in lacking)
                require(refuted, f"nothing shows that {spell([move])} gives no solution")
    require(not unseen, "a replacement is not in a clue's cell")
