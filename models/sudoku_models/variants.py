"""Named variants. Each is a list of extra groups, in which no label may repeat."""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain, product

from attrs import evolve

from sudoku_models.board import Board, Cell
from sudoku_models.errors import BadInput

Group = Iterable[Cell]

MAX_VARIANT_SIDE = 256
"""A board stores each cell of each extra group, so a variant costs as much as the whole grid."""


def windoku(board: Board) -> Iterator[Group]:
    """Windows of a box's shape, one cell apart, starting one cell in from the corner."""
    n, k = _boxes(board)
    for top in range(2, board.side - n + 2, n + 1):
        for left in range(2, board.side - k + 2, k + 1):
            yield product(range(top, top + n), range(left, left + k))


def disjoint(board: Board) -> Iterator[Group]:
    """The cells that have the same place in their boxes."""
    n, k = _boxes(board)
    for row, column in product(range(1, n + 1), range(1, k + 1)):
        yield product(range(row, board.side + 1, n), range(column, board.side + 1, k))


def anti_knight(board: Board) -> Iterator[Group]:
    """Any two cells a knight's move apart."""
    return _pairs(board, [(1, -2), (1, 2), (2, -1), (2, 1)])


def anti_king(board: Board) -> Iterator[Group]:
    """Any two cells that touch at a corner. A king's other moves stay in a row or a column."""
    return _pairs(board, [(1, -1), (1, 1)])


VARIANTS: dict[str, Callable[[Board], Iterator[Group]]] = {
    "windoku": windoku,
    "disjoint": disjoint,
    "anti-knight": anti_knight,
    "anti-king": anti_king,
}


def with_variant(board: Board, name: str) -> Board:
    """The board with this variant's groups after its own."""
    if name not in VARIANTS:
        raise BadInput(f"unknown variant {name!r:.40}; the variants are {', '.join(VARIANTS)}")
    if board.dimensions != 2:
        raise BadInput(f"{name} needs a board of two dimensions")
    if board.side > MAX_VARIANT_SIDE:
        raise BadInput(f"the board is too large for {name}: the limit is side {MAX_VARIANT_SIDE}")
    varied = evolve(board, groups=chain(board.groups, VARIANTS[name](board)))
    if varied == board:
        raise BadInput(f"{name} has no group that fits on the {board}")
    return varied


def _boxes(board: Board) -> tuple[int, int]:
    if board.regions is not None:
        raise BadInput("windoku and disjoint take their shape from boxes, which a jigsaw lacks")
    return board.n, board.k


def _pairs(board: Board, steps: list[tuple[int, int]]) -> Iterator[Group]:
    for row, column in board.cells():
        for down, across in steps:
            if board.has_cell(other := (row + down, column + across)):
                yield (row, column), other
