"""Moves, the requirements that they meet, and the slots that they take."""

from collections.abc import Iterator

from attrs import frozen

from sudoku_models.board import Board, Cell, Unit
from sudoku_models.errors import BadInput


def cell_name(cell: Cell) -> str:
    """`r1c2`, or `(1,2,3)` in more dimensions."""
    return f"r{cell[0]}c{cell[1]}" if len(cell) == 2 else f"({','.join(map(str, cell))})"


@frozen(order=True)
class Move:
    """A label put in a cell."""

    cell: Cell
    label: int

    @classmethod
    def of(cls, *numbers: int) -> "Move":
        """`Move.of(row, column, label)`: the cell's coordinates, then the label."""
        return cls(numbers[:-1], numbers[-1])

    @property
    def row(self) -> int:
        return self.cell[0]

    @property
    def column(self) -> int:
        return self.cell[1]

    def as_list(self) -> list[int]:
        return [*self.cell, self.label]

    def is_on(self, board: Board) -> bool:
        return board.has_cell(self.cell) and 1 <= self.label <= board.side

    def __hash__(self) -> int:
        # attrs would mix in a string, and a set of moves would change its order with each process.
        return hash((self.cell, self.label))

    def __str__(self) -> str:
        return f"{cell_name(self.cell)}={self.label}"


def require_move(value: object, name: str = "a move") -> Move:
    """Refuse the likes of a bare tuple, or a label of 2.5, which would pass for legal."""
    # Every position runs this on all its moves, and a `match` costs four times as much.
    if (
        isinstance(value, Move)
        and isinstance(value.cell, tuple)
        and {type(value.label), *map(type, value.cell)} == {int}
    ):
        return value
    raise BadInput(f"{name} must be a Move.of whole numbers, not {value!r:.60}")


@frozen
class Filled:
    """The requirement that this cell is filled."""

    cell: Cell


@frozen
class Holds:
    """The requirement that this unit holds this label."""

    unit: Unit
    label: int


Requirement = Filled | Holds
Slot = Filled | Holds
"""A cell, or a label in a group, which one move at most can take.

Every requirement is a slot. A slot of a group smaller than a unit is none: it may stay free.
"""


def all_moves(board: Board) -> Iterator[Move]:
    return (Move(cell, label) for cell in board.cells() for label in board.labels)


def requirements_met(board: Board, move: Move) -> tuple[Requirement, ...]:
    return (Filled(move.cell), *(Holds(unit, move.label) for unit in board.units_of(move.cell)))


def slots_taken(board: Board, move: Move) -> tuple[Slot, ...]:
    return (Filled(move.cell), *(Holds(group, move.label) for group in board.groups_of(move.cell)))


def conflict(board: Board, first: Move, second: Move) -> bool:
    """Whether two moves take a common slot. Every move conflicts with itself."""
    return not set(slots_taken(board, first)).isdisjoint(slots_taken(board, second))
