"""A legal position leaves no legal move. With `minimum`, no smaller one does."""

from collections.abc import Iterator
from functools import cache
from itertools import islice
from typing import Any

from sudoku_check.errors import Invalid, require
from sudoku_check.rules import Board, Move, spell

FIELDS = frozenset({"position", "start", "minimum"})
MAX_MOVES = 1 << 10


def statement(board: Board, claim: dict[str, Any]) -> str:
    position, start = board.moves(claim["position"]), board.moves(claim.get("start", []))
    require(type(claim["minimum"]) is bool, "minimum must be true or false")
    kind = "maximal position" + (f" containing {spell(start)}" if start else "")
    least = f"; no {kind} has fewer than its {len(position)} moves" if claim["minimum"] else ""
    return f"on the {board}, {spell(position)} is a {kind}{least}"


def check(board: Board, claim: dict[str, Any], evidence: Iterator[Any]) -> None:
    """Only `minimum` needs evidence: a case split, one move a line in depth-first order."""
    position, start = board.moves(claim["position"]), board.moves(claim.get("start", []))
    require(board.is_legal(position), "the position is illegal")
    require(set(start) <= set(position), "it does not contain the start")
    for move in _legal_moves(board, position):
        raise Invalid(f"{spell([move])} is still legal")
    if not claim["minimum"] or len(position) == len(start):
        return
    moves = frozenset(islice(_legal_moves(board, start), MAX_MOVES + 1))
    require(len(moves) <= MAX_MOVES, f"the start has over {MAX_MOVES} legal moves, the limit")

    @cache
    def conflicts(move: Move) -> frozenset[Move]:
        taken = set(board.slots(move))
        return frozenset(other for other in moves if not taken.isdisjoint(board.slots(other)))

    def cannot_end(legal: frozenset[Move], allowed: frozenset[Move], spare: int) -> None:
        """No `spare` or fewer further moves, all from `allowed`, can leave none `legal`."""
        require(legal, "a smaller position is maximal")
        if spare:
            # Some further move must conflict with this one. Split on the least that does.
            pivot = board.move(next(evidence))
            require(pivot in legal, f"{spell([pivot])} is not legal in its case")
            for move in sorted(conflicts(pivot) & allowed):
                cannot_end(legal - conflicts(move), allowed - conflicts(move), spare - 1)
                allowed -= {move}

    cannot_end(moves, moves, len(position) - len(start) - 1)


def _legal_moves(board: Board, position: list[Move]) -> Iterator[Move]:
    taken = {slot for move in position for slot in board.slots(move)}
    empty = (cell for cell in board.cells() if (-1, *cell) not in taken)
    moves = ((*cell, label) for cell in empty for label in board.labels)
    return (move for move in moves if taken.isdisjoint(board.slots(move)))
