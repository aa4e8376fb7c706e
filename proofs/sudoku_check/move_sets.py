"""Sets of moves as the bits of an integer, and the symmetries that act on them.

A symmetry is a line {"axes": [2, 1], "lines": [rows, columns], "labels": [...]}. It reorders a
cell's coordinates by `axes`, then looks each up in its table, where entry i is the image of i.
"""

from collections import defaultdict
from collections.abc import Iterable
from functools import cache, lru_cache
from typing import Any

from sudoku_check.errors import require
from sudoku_check.rules import Board, Cell, Move, Slot, is_number, spell

MAX_MOVES = 1 << 15

Shifts = dict[int, int]
"""A permutation of bits: for each distance, the bits that travel so far."""


class MoveSets:
    def __init__(self, board: Board) -> None:
        require(board.side ** (board.dimensions + 1) <= MAX_MOVES, "the board has too many moves")
        self.board = board
        self.cells = {cell: i * board.side for i, cell in enumerate(board.cells())}
        self.moves = [(*cell, label) for cell in self.cells for label in board.labels]
        self.ways: dict[Slot, int] = defaultdict(int)
        for move in self.moves:
            for slot in board.slots(move):
                self.ways[slot] |= self.bit(move)
        self.symmetries: list[Any] = []
        self.conflicts = cache(self._conflicts)
        self.shifts = lru_cache(1 << 12)(self._shifts)

    def bit(self, move: Move) -> int:
        return 1 << self.cells[move[:-1]] + move[-1] - 1

    def position(self, value: Any) -> int:
        """Read a legal position from JSON."""
        position = 0
        for move in self.board.moves(value):
            require(not position & self.conflicts(self.bit(move)), "a position is illegal")
            position |= self.bit(move)
        return position

    def legal(self, position: int) -> int:
        """The moves that conflict with none of these."""
        legal = (1 << len(self.moves)) - 1
        while position:
            legal &= ~self.conflicts(position & -position)
            position &= position - 1
        return legal

    def spell_one(self, moves: int) -> str:
        return spell([self.moves[moves.bit_length() - 1]])

    def image(self, moves: int, symmetry: int | None = None) -> int:
        """Where the symmetry with this number takes the moves."""
        for shifts in () if symmetry is None else self.shifts(symmetry):
            parts = ((moves & bits, distance) for distance, bits in shifts.items())
            moves = sum(part << by if by >= 0 else part >> -by for part, by in parts)
        return moves

    def unfold(self, moves: int, symmetries: Iterable[int], position: int) -> int:
        """The moves and all their images, under symmetries that must fix the position."""
        fixed = all(self.image(position, symmetry) == position for symmetry in symmetries)
        require(fixed, "a symmetry changes the position")
        before = 0
        while moves != before:
            before = moves
            for symmetry in symmetries:
                moves |= self.image(moves, symmetry)
        return moves

    def _conflicts(self, bit: int) -> int:
        conflicts = 0
        for slot in self.board.slots(self.moves[bit.bit_length() - 1]):
            conflicts |= self.ways[slot]
        return conflicts

    def _shifts(self, number: int) -> tuple[Shifts, Shifts]:
        """Check a symmetry, and split it into what it does to cells and what to labels."""
        require(is_number(number, 0, len(self.symmetries) - 1), "there is no such symmetry")
        board, symmetry = self.board, self.symmetries[number]
        axes, lines, labels = symmetry["axes"], symmetry["lines"], symmetry["labels"]
        tables = [(axes, board.dimensions), *((table, board.side) for table in (*lines, labels))]
        require(all(_permutes(*table) for table in tables), "a symmetry's table is no permutation")
        image: dict[Cell, Cell] = {
            cell: tuple([line[cell[axis - 1] - 1] for line, axis in zip(lines, axes, strict=True)])
            for cell in self.cells
        }
        require(board.is_kept_by(image), "a symmetry does not take groups to groups")
        of_cells: Shifts = defaultdict(int)
        of_labels: Shifts = defaultdict(int)
        for cell, place in self.cells.items():
            of_cells[self.cells[image[cell]] - place] |= self.ways[-1, *cell]
        with_first_label = sum(1 << place for place in self.cells.values())
        for old, new in enumerate(labels, 1):
            of_labels[new - old] |= with_first_label << old - 1
        return of_cells, of_labels


def _permutes(table: Any, size: int) -> bool:
    return all(is_number(i, 1, size) for i in table) and len(set(table)) == len(table) == size
