"""A board as an exact cover problem, in plain numbers.

Cells, units and labels count from 0 here. The move that puts label x in cell c has the number
c·N + x + 1, as in DIMACS and in certificates. Requirement c says that cell c is filled, and the
requirements after the cells' say, unit by unit, that a unit holds a label. The slots are the
requirements, and then each label in each smaller group, which need not be taken.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import compress, product
from operator import add

from sudoku_models import Board, Cell, Move, Position

UnitName = tuple[int, ...]
"""As certificates have it: a family, then the numbers that pick one of its units."""


def bits(mask: int) -> Iterator[int]:
    """The members of a set that is held as a bit mask, in order."""
    while mask:
        bit = mask & -mask
        yield bit.bit_length() - 1
        mask ^= bit


def lowest(mask: int) -> int:
    """The first of its `bits`."""
    return (mask & -mask).bit_length() - 1


class Layout:
    """Which cells make up which units. Get one from `layout_of`."""

    def __init__(self, board: Board) -> None:
        self.board = board
        self.side = board.side
        self.cells: list[Cell] = list(product(range(1, self.side + 1), repeat=board.dimensions))
        self.size = len(self.cells)
        self.unit_names: list[UnitName] = []
        self.units: list[list[int]] = []
        self.partitions: list[range] = []
        """The families of units that hold every cell once."""
        for names in self._families():
            first = len(self.units)
            self._add_units(names)
            self.partitions.append(range(first, len(self.units)))
        if board.diagonals:
            self.unit_names += [(3, 1), (3, 2)]
            self.units.append([i * (self.side + 1) for i in range(self.side)])
            self.units.append([(i + 1) * (self.side - 1) for i in range(self.side)])
        self.small_groups: list[list[int]] = []
        for number, group in enumerate(board.groups, 1):
            members = sorted(self.place(cell) for cell in group)
            if len(members) == self.side:
                self.unit_names.append((board.dimensions + 2, number))
                self.units.append(members)
            else:
                self.small_groups.append(members)
        self.groups = self.units + self.small_groups
        self.groups_of: list[list[int]] = [[] for _ in self.cells]
        for number, cells in enumerate(self.groups):
            for cell in cells:
                self.groups_of[cell].append(number)
        self.units_of: list[list[int]] = [[] for _ in self.cells]
        for unit, cells in enumerate(self.units):
            for cell in cells:
                self.units_of[cell].append(unit)

    def _families(self) -> Iterator[list[UnitName]]:
        board, cells = self.board, self.cells
        for axis in range(board.dimensions):
            yield [(axis, *cell[:axis], *cell[axis + 1 :]) for cell in cells]
        if board.regions is not None:
            yield [(2, region) for row in board.regions for region in row]
        elif board.n > 1 and board.k > 1:  # thinner boxes are lines over again
            lengths = [board.n] * (board.dimensions - 1) + [board.k]
            blocks = ([i // length for i in range(self.side)] for length in lengths)
            yield list(product([board.dimensions], *blocks))

    def _add_units(self, names: list[UnitName]) -> None:
        members: dict[UnitName, list[int]] = {}
        for cell, name in enumerate(names):
            members.setdefault(name, []).append(cell)
        self.unit_names += members
        self.units += members.values()

    @property
    def move_count(self) -> int:
        return self.size * self.side

    @property
    def requirement_count(self) -> int:
        return self.holds(len(self.units), 0)

    @property
    def slot_count(self) -> int:
        return self.holds(len(self.groups), 0)

    def place(self, cell: Cell) -> int:
        place = 0
        for coordinate in cell:
            place = place * self.side + coordinate - 1
        return place

    def number(self, move: Move) -> int:
        return self.place(move.cell) * self.side + move.label

    def numbers(self, position: Position) -> list[int]:
        return sorted(map(self.number, position.moves))

    def numbers_in(self, labels: Sequence[int]) -> list[int]:
        """The moves of a solution that is given as one label a cell, counting from 1."""
        return [cell * self.side + label for cell, label in enumerate(labels)]

    def clues_in(self, labels: Sequence[int]) -> list[int]:
        """The same for a position, in which 0 marks an empty cell."""
        starts = compress(range(0, self.move_count, self.side), labels)
        return list(map(add, starts, filter(None, labels)))

    def labels(self, numbers: Iterable[int]) -> list[int]:
        """The inverse of `numbers_in`."""
        return [(number - 1) % self.side + 1 for number in sorted(numbers)]

    def move(self, number: int) -> Move:
        cell, label = divmod(number - 1, self.side)
        return Move(self.cells[cell], label + 1)

    def position(self, numbers: Iterable[int]) -> Position:
        return Position(self.board, map(self.move, numbers))

    def holds(self, unit: int, label: int) -> int:
        """The requirement that this unit holds this label."""
        return self.size + unit * self.side + label

    def requirements(self, number: int) -> list[int]:
        """What this move meets."""
        cell, label = divmod(number - 1, self.side)
        first, side = self.size + label, self.side
        return [cell, *[first + unit * side for unit in self.units_of[cell]]]

    def slots(self, number: int) -> list[int]:
        """What this move takes. Two moves conflict if they share one of these."""
        cell, label = divmod(number - 1, self.side)
        first, side = self.size + label, self.side
        return [cell, *[first + group * side for group in self.groups_of[cell]]]

    def is_legal(self, numbers: Iterable[int]) -> bool:
        taken = [slot for number in numbers for slot in self.slots(number)]
        return len(taken) == len(set(taken))

    def ways(self, requirement: int) -> Sequence[int]:
        """The moves that meet this requirement, or take this slot."""
        if requirement < self.size:
            return range(requirement * self.side + 1, (requirement + 1) * self.side + 1)
        unit, label = divmod(requirement - self.size, self.side)
        return [cell * self.side + label + 1 for cell in self.groups[unit]]

    def requirement_name(self, requirement: int) -> list[int]:
        """The requirement as certificates have it."""
        if requirement < self.size:
            return [-1, *self.cells[requirement]]
        unit, label = divmod(requirement - self.size, self.side)
        return [*self.unit_names[unit], label + 1]


@lru_cache(maxsize=8)
def layout_of(board: Board) -> Layout:
    return Layout(board)
