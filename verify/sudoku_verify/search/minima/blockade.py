"""A position that shuts label 1 out of the first row.

A 1 in each other box along the row confines the row's own 1 to the first box. Other labels fill
all but the last of its cells there, and a 1 further down the column bars that one. This is only
a proposal: the checker says whether it spoils the board, and the search whether less would do.
"""

from itertools import product
from math import prod

from sudoku_models import Board, Move, Position
from sudoku_models.move import Holds


def blockade(board: Board) -> Position:
    """A legal position, on a board with two labels or more."""
    position = _blockade(board, _shape(board))
    # The plan for a Latin square repeats no label, so it is legal whatever the groups are.
    return position if position.is_legal else _blockade(board, _line(board))


def blockade_size(board: Board) -> int:
    """How many clues the blockade has, found without building it."""
    *heights, width = _shape(board)
    return prod(heights) + width - 1


def is_blockaded(position: Position) -> bool:
    """Whether, by the model, the first row lacks a 1 and has no place for one. Boxes only."""
    board = position.board
    row, width = (1,) * (board.dimensions - 1), _shape(board)[-1]
    line = set(board.units_of((*row, 1))) & set(board.units_of((*row, board.side)))
    if any(position.meets(Holds(unit, 1)) for unit in line):
        return False
    boxes = (board.units_of((*row, column))[-1] for column in board.labels[width::width])
    return all(position.meets(Holds(box, 1)) for box in boxes) and not any(
        position.allows(Move((*row, column), 1)) for column in board.labels[:width]
    )


def _shape(board: Board) -> tuple[int, ...]:
    """Boxes that are lines, or that regions replace, are of no help."""
    helpful = board.regions is None and 1 not in board.box_shape
    return board.box_shape if helpful else _line(board)


def _line(board: Board) -> tuple[int, ...]:
    return (*[1] * (board.dimensions - 1), board.side)


def _blockade(board: Board, shape: tuple[int, ...]) -> Position:
    *heights, width = shape
    first, *others = product(*(range(1, height + 1) for height in heights))
    guards = [Move((*row, box * width + 1), 1) for box, row in enumerate(others, 1)]
    fillers = [Move((*first, column), column + 1) for column in range(1, width)]
    below = Move((heights[0] + 1, *first[1:], width), 1)
    return Position(board, [*guards, *fillers, below])
