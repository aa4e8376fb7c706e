"""Symmetries: maps of cells and labels that take groups to groups."""

from collections.abc import Iterable

from attrs import field, frozen

from sudoku_models.board import Board, Cell
from sudoku_models.errors import BadInput
from sudoku_models.move import Move
from sudoku_models.position import Position

Permutation = tuple[int, ...]
"""Entry i, counting from 1, is the image of i."""


def _permutation(images: Iterable[int]) -> Permutation:
    permutation = tuple(images)
    if sorted(permutation) != list(range(1, len(permutation) + 1)):
        raise BadInput(f"{list(permutation)} is not a permutation of 1 to {len(permutation)}")
    return permutation


def _permutations(tables: Iterable[Iterable[int]]) -> tuple[Permutation, ...]:
    return tuple(map(_permutation, tables))


def _inverse(permutation: Permutation) -> Permutation:
    return tuple(sorted(permutation, key=lambda i: permutation[i - 1]))


@frozen
class Symmetry:
    """Reorder a cell's coordinates by `axes`, then permute each by its entry of `lines`.

    On a flat board `lines` is (rows, columns), and `axes=(2, 1)` transposes first.
    """

    lines: tuple[Permutation, ...] = field(converter=_permutations)
    labels: Permutation = field(converter=_permutation)
    axes: Permutation = field(converter=_permutation)

    @axes.default
    def _in_order(self) -> Iterable[int]:
        return range(1, len(self.lines) + 1)

    def __attrs_post_init__(self) -> None:
        if [len(line) for line in self.lines] != [len(self.labels)] * len(self.axes):
            raise BadInput("a symmetry needs one permutation an axis, each as long as the labels'")

    @classmethod
    def identity(cls, board: Board) -> "Symmetry":
        return cls([board.labels] * board.dimensions, board.labels)

    def of_cell(self, cell: Cell) -> Cell:
        pairs = zip(self.lines, self.axes, strict=True)
        return tuple(line[cell[axis - 1] - 1] for line, axis in pairs)

    def of_move(self, move: Move) -> Move:
        return Move(self.of_cell(move.cell), self.labels[move.label - 1])

    def of_position(self, position: Position) -> Position:
        return Position(position.board, map(self.of_move, position.moves))

    def inverse(self) -> "Symmetry":
        axes = _inverse(self.axes)
        lines = (_inverse(self.lines[axis - 1]) for axis in axes)
        return Symmetry(lines, _inverse(self.labels), axes)

    def preserves(self, board: Board) -> bool:
        """Whether this is a symmetry of `board`."""
        if (len(self.labels), len(self.axes)) != (board.side, board.dimensions):
            return False
        groups = {frozenset(board.cells_of(group)) for group in board.all_groups()}
        return groups == {frozenset(map(self.of_cell, group)) for group in groups}
