"""Positions. One stores its moves and nothing else, so a huge board costs nothing."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

from attrs import field, frozen

from sudoku_models.board import Board, Cell, Unit
from sudoku_models.display import html_of
from sudoku_models.errors import BadInput, IllegalMove
from sudoku_models.move import (
    Filled,
    Holds,
    Move,
    Requirement,
    Slot,
    all_moves,
    cell_name,
    require_move,
    slots_taken,
)


@frozen
class Clash:
    """Two moves that take one slot: the same label in the group `unit`, or else the same cell."""

    first: Move
    second: Move
    unit: Unit | None

    def __str__(self) -> str:
        if self.unit is None:
            return f"{cell_name(self.first.cell)} already holds {self.first.label}"
        cells = f"{cell_name(self.first.cell)} and {cell_name(self.second.cell)}"
        return f"{cells} both put {self.first.label} in {self.unit}"


def _frozen_moves(moves: Iterable[Move]) -> frozenset[Move]:
    return frozenset(map(require_move, moves))


@frozen
class Position:
    """At most one label in each cell of a board. It need not be legal."""

    board: Board
    moves: frozenset[Move] = field(default=frozenset(), converter=_frozen_moves)

    def __attrs_post_init__(self) -> None:
        if not isinstance(self.board, Board):
            raise BadInput(f"a position needs a Board, not {self.board!r:.60}")
        for move in self.moves:
            if not move.is_on(self.board):
                raise BadInput(f"{move} is off the {self.board}")
            if self.label_at(move.cell) != move.label:
                raise BadInput(f"{cell_name(move.cell)} is set twice")

    @classmethod
    def from_rows(cls, board: Board, rows: Sequence[Sequence[int]]) -> "Position":
        """The inverse of `rows`."""
        if len(rows) * board.side != board.cell_count or {len(r) for r in rows} != {board.side}:
            raise BadInput(f"these rows do not have the shape of the {board}")
        labels = (label for row in rows for label in row)
        return cls(board, (Move(c, x) for c, x in zip(board.cells(), labels, strict=True) if x))

    def rows(self) -> list[list[int]]:
        """The labels row by row, with 0 for an empty cell. Further dimensions stack up."""
        labels = [self.label_at(cell) or 0 for cell in self.board.cells()]
        side = self.board.side
        return [labels[start : start + side] for start in range(0, len(labels), side)]

    def label_at(self, cell: Cell) -> int | None:
        return self._labels.get(cell)

    def meets(self, requirement: Requirement) -> bool:
        return requirement in self._taken

    def clash(self) -> Clash | None:
        """Two moves that repeat a label in a group, if there are any."""
        for move in self:
            for group in self.board.groups_of(move.cell):
                first = self._taken[Holds(group, move.label)]
                if first != move:
                    return Clash(first, move, group)
        return None

    def clash_with(self, move: Move) -> Clash | None:
        """The move here that conflicts with `move`, which must be on the board."""
        for slot in slots_taken(self.board, move):
            if slot in self._taken:
                group = None if isinstance(slot, Filled) else slot.unit
                return Clash(self._taken[slot], move, group)
        return None

    def allows(self, move: Move) -> bool:
        """Whether `move` is legal: on the board, and in conflict with no move here."""
        return require_move(move).is_on(self.board) and self.clash_with(move) is None

    def why_not(self, move: Move) -> str | None:
        """Why `move` is illegal, or None if it is legal."""
        if not require_move(move).is_on(self.board):
            return f"{move} is off the {self.board}"
        clash = self.clash_with(move)
        return None if clash is None else f"{move} is illegal: {clash}"

    def legal_moves(self) -> Iterator[Move]:
        return filter(self.allows, all_moves(self.board))

    def play(self, move: Move) -> "Position":
        if reason := self.why_not(move):
            raise IllegalMove(reason)
        return Position(self.board, self.moves | {move})

    def without(self, move: Move) -> "Position":
        return Position(self.board, self.moves - {move})

    @property
    def is_legal(self) -> bool:
        return self.clash() is None

    @property
    def is_maximal(self) -> bool:
        return self.is_legal and next(self.legal_moves(), None) is None

    @property
    def is_solution(self) -> bool:
        # A full unit that repeats none of the N labels holds them all.
        return len(self.moves) == self.board.cell_count and self.is_legal

    @cached_property
    def _labels(self) -> dict[Cell, int]:
        return {move.cell: move.label for move in self.moves}

    @cached_property
    def _taken(self) -> dict[Slot, Move]:
        """Each slot that is taken, with the first move that takes it."""
        taken: dict[Slot, Move] = {}
        for move in self:
            for slot in slots_taken(self.board, move):
                taken.setdefault(slot, move)
        return taken

    def __iter__(self) -> Iterator[Move]:
        """The moves, row by row."""
        return iter(sorted(self.moves, key=lambda move: move.cell))

    def _repr_html_(self) -> str | None:
        return html_of(self)

    def __str__(self) -> str:
        return " ".join(map(str, self))
