"""From the board of no particular size to boxes of n by k: all the arithmetic in the proof."""

from collections.abc import Callable, Iterator, Sequence

import z3
from attrs import frozen

from sudoku_verify.encoding.finite import rules
from sudoku_verify.encoding.row_fill.position import (
    BOXES,
    COLUMN,
    ROW,
    Boxes,
    MoveTerms,
    PositionTerms,
    Term,
    differ,
)
from sudoku_verify.evidence.obligations import Obligation

EXCEPT = ((1, 1), (1, 2), (1, 3), (1, 4), (2, 1), (2, 2), (3, 1), (4, 1))
"""The (n, k) of the boards that are too small for the theorem: those of side 4 or less."""


@frozen(eq=False)
class Room:
    """All that the proof needs of a board's size, as facts about six rows and four columns."""

    rows: Sequence[Term]
    columns: Sequence[Term]
    band: Callable[[Term], Term]

    @classmethod
    def somewhere(cls) -> "Room":
        rows = [z3.Const(f"some_row_{i}", ROW) for i in range(1, 7)]
        columns = [z3.Const(f"some_column_{i}", COLUMN) for i in range(1, 5)]
        return cls(rows, columns, BOXES.band)

    @property
    def has_columns(self) -> Term:
        return differ(*self.columns)

    @property
    def has_bands(self) -> Term:
        """There are five bands, or three bands with two rows each."""
        bands = [self.band(row) for row in self.rows]
        pairs = [
            z3.And(self.rows[i] != self.rows[i + 3], bands[i] == bands[i + 3]) for i in range(3)
        ]
        return z3.Or(differ(*bands[:5]), z3.And(differ(*bands[:3]), *pairs))


def obligations(board: rules.BoardTerms) -> Iterator[Obligation]:
    n, k = board.n, board.k
    covered = [n >= 1, k >= 1, *(z3.Or(n != i, k != j) for i, j in EXCEPT)]
    turned = rules.BoardTerms(k, n)
    moves = board.any_move("one"), board.any_move("another")
    upright = [MoveTerms(*move.numbers) for move in moves]
    transposed = [MoveTerms(move.column, move.row, move.label) for move in upright]
    clash = board.conflict(*moves)
    yield Obligation(
        "transpose",
        "transposing if n > k keeps the side and the conflicts between moves",
        [*covered, *map(board.has_move, moves)],
        z3.If(
            n > k,
            z3.And(turned.side == board.side, _forbids_if(clash, turned, *transposed)),
            _forbids_if(clash, board, *upright),
        ),
    )
    yield Obligation(
        "room",
        "the board then has four columns, and five bands or else three of two rows or more",
        covered,
        z3.If(n > k, _has_room(turned), _has_room(board)),
    )


def _forbids_if(clash: Term, board: rules.BoardTerms, one: MoveTerms, another: MoveTerms) -> Term:
    """Playing one move forbids another that was legal, just if they clash."""
    position = _numbered_position(board)
    return position.play(one).allows(another) == z3.And(position.allows(another), z3.Not(clash))


def _has_room(board: rules.BoardTerms) -> Term:
    def has_these(*rows: Term) -> Term:
        room = Room(rows, [z3.IntVal(i) for i in (1, 2, 3, 4)], board.axes[0].block)
        return z3.And(board.in_range(*rows, *room.columns), room.has_columns, room.has_bands)

    tops = [1 + i * board.n for i in range(3)]
    return z3.If(
        board.n == 1,
        has_these(*map(z3.IntVal, (1, 2, 3, 4, 5, 5))),
        has_these(*tops, *(top + 1 for top in tops)),
    )


def _numbered_position(board: rules.BoardTerms) -> PositionTerms:
    """Any position, with numbers for its rows, columns and labels."""

    def relation(name: str, places: int) -> Term:
        return z3.Function(name, *[z3.IntSort()] * places, z3.BoolSort())

    return PositionTerms(
        relation("filled", 2),
        relation("in_row", 2),
        relation("in_column", 2),
        relation("in_box", 3),
        Boxes(*(axis.block for axis in board.axes)),
    )
