"""Some legal moves are `safe`, some of those are `forced`, and some are `fatal`.

The evidence is solutions, until each safe move is in one. Then come steps with the forced moves as
their goal, if there are any. Last, each fatal move is refuted together with the position and the
forced moves. If no move is called safe, one refutation of the position serves them all.
"""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from sudoku_check.errors import require
from sudoku_check.refute import entail, refute
from sudoku_check.rules import Board, Move, spell
from sudoku_check.solution import flag, solution_of

FIELDS = frozenset({"position", "safe", "forced", "fatal", "complete"})


def statement(board: Board, claim: dict[str, Any]) -> str:
    clues, safe, forced, fatal = _lists(board, claim)
    require(flag(claim, "complete") is not False, "leave `complete` out, or make it true")
    # With no solution, any move is "in every one". So only the safe ones can be called forced.
    return (
        f"on the {board}, the position {spell(clues)} is legal; of its legal moves, each of "
        f"{spell(fatal)} is in no solution that contains it, and each of {spell(safe)} is in some; "
        f"of the latter, each of {spell(forced)} is in every one"
    ) + ("; each of these lists is complete" if flag(claim, "complete") else "")


def check(board: Board, claim: dict[str, Any], evidence: Iterator[Any]) -> None:
    clues, safe, forced, fatal = _lists(board, claim)
    require(board.is_legal(clues), "the position is not legal")
    named = {*safe, *fatal}
    require(all(map(board.allows(clues), named)), "a move is not legal")
    require(set(forced) <= set(safe), "a forced move is not called safe")
    unvouched = set(safe)
    while unvouched:
        unvouched.difference_update(solution_of(board, next(evidence), clues))
    if forced:
        entail(board, clues, forced, evidence)
    if fatal and not safe:
        refute(board, clues, evidence)
    for move in fatal if safe else ():
        refute(board, [move, *forced, *clues], evidence)
    if flag(claim, "complete"):
        require(named.issuperset(board.legal_moves(clues)), "a legal move is left out")
        choices = Counter(move[:-1] for move in safe)
        alone = {move for move in safe if choices[move[:-1]] == 1}
        require(alone == set(forced), "a forced move is left out")


def _lists(board: Board, claim: dict[str, Any]) -> list[list[Move]]:
    return [board.moves(claim[name]) for name in ("position", "safe", "forced", "fatal")]
