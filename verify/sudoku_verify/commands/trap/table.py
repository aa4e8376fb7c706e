"""A board's moves by number, so that a set of moves, such as a position, is one integer."""

from collections.abc import Iterable
from functools import lru_cache, reduce
from operator import or_

from sudoku_models import Board, Move, Position
from sudoku_verify.search.layout import bits, layout_of


def union(sets: Iterable[int]) -> int:
    return reduce(or_, sets, 0)


class Table:
    """Move number i puts label i % N in cell i // N, where both count from 0.

    A requirement goes by its *ways*: the set of moves that meet it.
    """

    def __init__(self, board: Board) -> None:
        self.board = board
        self.side = board.side
        self.layout = layout = layout_of(board)
        self.everything = (1 << layout.move_count) - 1
        self.first_labels = self.everything // ((1 << self.side) - 1)
        requirements = range(layout.requirement_count)
        self.ways = [self.set_of_numbers(layout.ways(each)) for each in requirements]
        """In the order of the layout's requirements."""
        self.requirements = {ways: number for number, ways in enumerate(self.ways)}
        met = (layout.requirements(move + 1) for move in range(layout.move_count))
        self.met_by = [[self.ways[requirement] for requirement in each] for each in met]
        self.conflicts = [union(each) for each in self.met_by]
        self.blockers = lru_cache(1 << 16)(self._blockers)

    def set_of_numbers(self, numbers: Iterable[int]) -> int:
        """The layout counts moves from 1."""
        return sum([1 << number for number in numbers]) >> 1

    def set_of(self, moves: Iterable[Move]) -> int:
        return self.set_of_numbers(map(self.layout.number, moves))

    def moves(self, moves: int) -> list[Move]:
        return [self.layout.move(move + 1) for move in bits(moves)]

    def move(self, single: int) -> Move:
        return self.layout.move(single.bit_length())

    def position(self, moves: int) -> Position:
        return Position(self.board, self.moves(moves))

    def legal(self, position: int) -> int:
        """The moves that conflict with none of these."""
        return self.everything ^ union(map(self.conflicts.__getitem__, bits(position)))

    def in_cells_of(self, moves: int) -> int:
        """Every move in the cells of these."""
        return union(self.ways[move // self.side] for move in bits(moves))

    def with_labels_of(self, moves: int) -> int:
        """Every move with the labels of these."""
        return self.first_labels * union(1 << move % self.side for move in bits(moves))

    def is_full(self, position: int) -> bool:
        return position.bit_count() == self.layout.size

    def mildest_first(self, position: int, among: int = -1) -> list[int]:
        """The legal moves, each as a set. One that bars few others meets requirements that were
        close to being blocked, which makes it a good guess at Solver's best reply."""
        legal, conflicts = self.legal(position), self.conflicts
        ranked = sorted(bits(legal & among), key=lambda m: (conflicts[m] & legal).bit_count())
        return [1 << move for move in ranked]

    def barring(self, moves: int, position: int) -> int:
        """A few entries of the position that between them conflict with all these moves."""
        entries, chosen = list(bits(position)), 0
        while moves:
            entry = max(entries, key=lambda entry: (self.conflicts[entry] & moves).bit_count())
            chosen |= 1 << entry
            moves &= ~self.conflicts[entry]
        return chosen

    def _blockers(self, moves: int) -> int:
        """The moves that conflict with every one of these."""
        blockers = self.everything
        for move in bits(moves):
            blockers &= self.conflicts[move]
        return blockers
