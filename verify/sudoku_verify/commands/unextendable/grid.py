"""A board in the form that the search needs: clues as tuples, and sets of cells as bit masks."""

from collections.abc import Iterable, Sequence
from functools import reduce
from operator import or_

from sudoku_models import Board, Cell, Move, Position
from sudoku_verify.search.layout import layout_of

Clue = tuple[int, ...]
"""A cell's coordinates, then a label."""
Clues = tuple[Clue, ...]
Labels = tuple[int, ...]
"""A solution: the label of every cell, row by row."""


def clues_of(moves: Iterable[Move]) -> Clues:
    return tuple(sorted((*move.cell, move.label) for move in moves))


def with_clues(start: Position, clues: Iterable[Sequence[int]]) -> Position:
    return Position(start.board, start.moves.union(Move.of(*clue) for clue in clues))


class Grid:
    """Cell number i, counted from 0 row by row, is bit i of a mask."""

    def __init__(self, board: Board) -> None:
        self.board = board
        layout = layout_of(board)
        self.cells = layout.cells
        self.number = {cell: i for i, cell in enumerate(self.cells)}
        self.everywhere = (1 << len(self.cells)) - 1
        units = [sum(1 << cell for cell in unit) for unit in layout.units]
        self.peers = [reduce(or_, (units[unit] for unit in held)) for held in layout.units_of]
        self.slices = [
            [self.mask(cell for cell in self.cells if cell[axis] == i) for i in board.labels]
            for axis in range(board.dimensions)
        ]
        """By axis, the cells with each coordinate: on a flat board, the rows and the columns."""

    def variable(self, clue: Clue) -> int:
        """The clue's number in the `Layout`, and so in the board's formula."""
        return self.number[clue[:-1]] * self.board.side + clue[-1]

    def mask(self, cells: Iterable[Cell]) -> int:
        return sum(1 << self.number[cell] for cell in cells)

    def legal_cells(self, clues: Clues) -> dict[int, int]:
        """Where each used label may go, and the least unused label, which stands for the rest."""
        empty = self.everywhere ^ self.mask(clue[:-1] for clue in clues)
        legal: dict[int, int] = {}
        for clue in clues:
            legal[clue[-1]] = legal.get(clue[-1], empty) & ~self.peers[self.number[clue[:-1]]]
        unused = [label for label in self.board.labels if label not in legal]
        return legal | dict.fromkeys(unused[:1], empty)
