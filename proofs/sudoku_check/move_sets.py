"""Sets of moves as the bits of an integer, and the symmetries that act on them.

A symmetry is a line {"axes": [2, 1], "lines": [rows, columns], "labels": [...]}. It reorders a
cell's coordinates by `axes`, then looks each up in its table, where entry i is the image of i.
"""

from collections import defaultdict
from collections.abc import Iterable
from functools import cache, cached_property, lru_cache
from operator import getitem
from typing import Any

from sudoku_check.errors import require
from sudoku_check.rules import Board, Cell, Move, Slot, is_number, listed, spell
from sudoku_check.solution import require_solution

MAX_MOVES = 1 << 15
DIGITS = "123456789abcdefghijklmnopqrstuvw"

Shifts = dict[int, int]
"""A permutation of bits: for each distance, the bits that travel so far."""
Slide = tuple[int, int]
"""Some bits, and the distance that a symmetry takes them."""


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
        self.everything = (1 << len(self.moves)) - 1
        self.symmetries: list[Any] = []
        self.conflicts = cache(self._conflicts)
        self.shifts = lru_cache(1 << 12, typed=True)(self._shifts)
        self.slides = lru_cache(1 << 12, typed=True)(self._slides)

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
        legal = self.everything
        while position:
            legal &= ~self.conflicts(position & -position)
            position &= position - 1
        return legal

    def spell_one(self, moves: int) -> str:
        return spell([self.moves[moves.bit_length() - 1]])

    def image(self, moves: int, *symmetry: Any) -> int:
        """Where the symmetry with this number, if one is named, takes the moves."""
        for shifts in self.shifts(*symmetry) if symmetry else ():
            parts = ((moves & bits, distance) for distance, bits in shifts.items())
            moves = sum(part << by if by >= 0 else part >> -by for part, by in parts)
        return moves

    def unfold(self, moves: int, symmetries: Iterable[int], position: int) -> int:
        """The moves and all their images, under symmetries that must fix the position."""
        fixed = all(self.image(position, symmetry) == position for symmetry in listed(symmetries))
        require(fixed, "a symmetry changes the position")
        return spread(moves, [slide for symmetry in symmetries for slide in self.slides(symmetry)])

    def numbered(self, number: Any) -> int:
        """Read a move by its number. They count from 1, in order of cell and then label."""
        require(is_number(number, 1, len(self.moves)), "there is no move of that number")
        return 1 << int(number) - 1

    def labelled(self, labels: Any) -> int:
        """Read a solution that lists the label of each cell."""
        require_solution(self.board, labels)
        places = zip(self.cells.values(), labels, strict=True)
        return sum([1 << place + label - 1 for place, label in places])

    def solution(self, digits: Any) -> int:
        """Read a solution that has one of `DIGITS` for each cell.

        A sum has as many bits as its terms have in all just if no two share one, here a slot.
        """
        require(type(digits) is str and len(digits) == len(self.cells), "a solution is misshapen")
        terms, bits = self._terms
        total: int = sum(map(getitem, terms, digits))
        require(total.bit_count() == bits, "a solution repeats a label")
        return total & self.everything

    @cached_property
    def _terms(self) -> tuple[list[dict[str, int]], int]:
        """For each cell and digit, the move's bit and a higher one for each of its slots.

        And how many bits they have for all cells, which is the same whatever the digits.
        """
        require(len(self.ways) <= MAX_MOVES, "the board has too many groups for a pool")
        higher = {slot: 1 << len(self.moves) + i for i, slot in enumerate(self.ways)}
        terms: dict[Cell, dict[str, int]] = {cell: {} for cell in self.cells}
        for move in self.moves:
            slots = sum(higher[slot] for slot in self.board.slots(move))
            terms[move[:-1]][DIGITS[move[-1] - 1]] = self.bit(move) | slots
        return list(terms.values()), sum(each["1"].bit_count() for each in terms.values())

    def _slides(self, number: int) -> list[Slide]:
        """The moves that a symmetry takes elsewhere, by the distance that they go."""
        of_cells, of_labels = (shifts.items() for shifts in self.shifts(number))
        return [(a & b, far + near) for far, a in of_cells for near, b in of_labels if far + near]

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


def spread(moves: int, slides: list[Slide], enough: int = -1) -> int:
    """The moves and all their images, or just so many as to hold `enough`."""
    before = 0
    while moves != before and enough & ~moves:
        before = moves
        for bits, by in slides:
            moves |= (moves & bits) << by if by > 0 else (moves & bits) >> -by
        slides = slides[::-1]  # a chain of swaps takes a move to one end, and then all the way back
    return moves


def _permutes(table: Any, size: int) -> bool:
    return all(is_number(i, 1, size) for i in table) and len(set(table)) == len(table) == size
