"""Positions for the tests of `extend`."""

from random import Random

from sudoku_models import Board, Move, Position
from sudoku_verify.reading.positions import read_position
from sudoku_verify.reading.values import ReadOptions
from sudoku_verify.search.extension.pencil import Pencil
from sudoku_verify.search.layout import layout_of


def read(text, **options):
    return read_position(text, ReadOptions(**options)).position


def scattered(board, count, seed=0):
    """Random legal clues."""
    layout, random = layout_of(board), Random(seed)
    pencil = Pencil.of(layout, [])
    while len(pencil.placed) < count:
        if pencil.allows(move := random.randint(1, layout.move_count)):
            pencil.place(move)
    return layout.position(pencil.placed.values())


def crowded_row():
    """25x25, with eleven labels barred from the first fifteen cells of row 1."""
    cells = [(2 + i // 5, 1 + i % 5) for i in range(15)]
    moves = [
        Move.of(row, column + 5 * box, label)
        for box in range(3)
        for label, (row, column) in enumerate((cells[5 * box :] + cells)[:11], 1)
    ]
    return Position(Board(5), moves)


PROPER = read("9....2...8.....73....1...6...56..2.32.6.7.....1.....9....7...1458........2..5...9")
NO_PLACE = read("r1c1=1 r1c2=2 r2c4=3 r3c7=3 r4c3=3")
NEEDS_CASES = read(
    ".7........4...87.66.......41...328..2...5..434.3.7.6......2....398.....5...6...71"
)
