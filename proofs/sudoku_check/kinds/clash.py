"""A position is illegal. The evidence is one line with two of its moves that conflict.

With `pairs`, the claim lists every two of its moves that conflict.
"""

from collections.abc import Iterator
from typing import Any

from sudoku_check.errors import require
from sudoku_check.rules import Board, Move, Slot, listed, spell

FIELDS = frozenset({"position", "pairs"})


def statement(board: Board, claim: dict[str, Any]) -> str:
    words = f"on the {board}, the position {spell(board.moves(claim['position']))} is illegal"
    if "pairs" in claim:
        pairs = " / ".join(spell(board.moves(pair)) for pair in listed(claim["pairs"]))
        words += f", and its moves that conflict are exactly the pairs {pairs}"
    return words


def check(board: Board, claim: dict[str, Any], evidence: Iterator[Any]) -> None:
    first, second = board.moves(next(evidence))
    clues = board.moves(claim["position"])
    require(first in clues and second in clues, "the two moves are not both in the position")
    require(not board.is_legal([first, second]), "the moves do not clash")
    if "pairs" in claim:
        named = {frozenset(board.moves(pair)) for pair in claim["pairs"]}
        require(named == _pairs(board, clues, len(named)), "the pairs are not the clashes")


def _pairs(board: Board, clues: list[Move], most: int) -> set[frozenset[Move]]:
    """One pair too many settles it, and a full board may have more than memory holds."""
    pairs: set[frozenset[Move]] = set()
    takers: dict[Slot, list[Move]] = {}
    for clue in clues:
        for slot in board.slots(clue) if len(pairs) <= most else ():
            pairs.update(frozenset([rival, clue]) for rival in takers.setdefault(slot, []))
            takers[slot].append(clue)
    return pairs
