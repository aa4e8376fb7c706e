"""Sets of moves, such as a position, as integers: the move with number m in the `Layout` is bit m.

No move has the number 0, so `bits` of a set gives its moves' numbers as they stand.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache, reduce
from operator import or_

from sudoku_models import BadInput, Board, Move, Position
from sudoku_verify.search.layout import Layout, bits, layout_of

MAX_MOVES = 1 << 15
"""The checker's limit too. It admits 32x32, and 8x8x8. The tables grow with its square."""


def is_searchable(board: Board) -> bool:
    return board.cell_count * board.side <= MAX_MOVES


def union(sets: Iterable[int]) -> int:
    return reduce(or_, sets, 0)


def as_set(numbers: Iterable[int]) -> int:
    return union(1 << number for number in numbers)


def conflicts_among(layout: Layout, numbers: Sequence[int]) -> list[int]:
    """For each of a few moves, those that it conflicts with. Bit i stands for `numbers[i]`."""
    slots = [layout.slots(number) for number in numbers]
    takers = defaultdict[int, int](int)
    for index, taken in enumerate(slots):
        for slot in taken:
            takers[slot] |= 1 << index
    return [union(map(takers.__getitem__, taken)) for taken in slots]


class MoveSets:
    """A board's rules as sets of moves. Get one from `move_sets_of`; nothing in it changes."""

    def __init__(self, board: Board) -> None:
        self.board, self.side = board, board.side
        self.layout = layout = layout_of(board)
        self.everything = (1 << layout.move_count + 1) - 2
        self.first_labels = self.everything // ((1 << self.side) - 1)
        self.takers = [as_set(layout.ways(slot)) for slot in range(layout.slot_count)]
        """For each slot, the moves that take it."""
        self.ways = self.takers[: layout.requirement_count]
        """For each requirement, the moves that meet it. Those of the cells come first."""
        slots = map(layout.slots, range(1, layout.move_count + 1))
        self.conflicts = [0, *(union(map(self.takers.__getitem__, taken)) for taken in slots)]
        """For each move, those that it conflicts with, itself included."""

    def set_of(self, moves: Iterable[Move]) -> int:
        return as_set(map(self.layout.number, moves))

    def solution(self, labels: Sequence[int]) -> int:
        return as_set(self.layout.numbers_in(labels))

    def moves(self, moves: int) -> list[Move]:
        return [self.layout.move(move) for move in bits(moves)]

    def move(self, single: int) -> Move:
        return self.layout.move(single.bit_length() - 1)

    def position(self, moves: int) -> Position:
        return Position(self.board, self.moves(moves))

    def legal(self, position: int) -> int:
        """The moves that conflict with none of these."""
        return self.everything ^ union(map(self.conflicts.__getitem__, bits(position)))

    def blockers(self, moves: int) -> int:
        """The moves that conflict with every one of these."""
        blockers = self.everything
        for move in bits(moves):
            if not (blockers := blockers & self.conflicts[move]):
                break
        return blockers

    def in_cells_of(self, moves: int) -> int:
        """Every move in the cells of these."""
        return union(self.ways[(move - 1) // self.side] for move in bits(moves))

    def with_labels_of(self, moves: int) -> int:
        """Every move with the labels of these."""
        return self.first_labels * union(1 << (move - 1) % self.side for move in bits(moves))

    def is_full(self, position: int) -> bool:
        return position.bit_count() == self.layout.size


@lru_cache(maxsize=4)
def move_sets_of(board: Board) -> MoveSets:
    if not is_searchable(board):
        raise BadInput(f"the {board} is too large to search: it has over {MAX_MOVES} moves")
    return MoveSets(board)
