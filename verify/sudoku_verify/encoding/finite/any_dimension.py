"""Boards of any order n, in any number of dimensions at once.

The axes are a sort of unknown size, and a cell gives each axis a coordinate. So a cell is a
single term here, and the rules quantify over the axes where those of `rules` list them.
"""

from collections.abc import Callable

import z3
from attrs import frozen

from sudoku_verify.encoding.finite.rules import (
    Axis,
    BoardTerms,
    CellTerms,
    MoveTerms,
    PositionTerms,
    Term,
)

AXIS, CELL = z3.DeclareSort("Axis"), z3.DeclareSort("Cell")
coordinate = z3.Function("coordinate", CELL, AXIS, z3.IntSort())
opposite = z3.Function("opposite", CELL, CELL)


@frozen(eq=False)
class AnyUnits(BoardTerms):
    """A board about whose cells and units nothing is known."""

    def any_cell(self, name: str) -> CellTerms:
        return (z3.Const(f"{name}_cell", CELL),)

    def any_position(self) -> PositionTerms:
        label_at = z3.Function("label_at", CELL, z3.IntSort())
        return lambda cell: label_at(*cell)

    def has_move(self, move: MoveTerms) -> Term:
        return z3.And(self.has_cell(*move.cell), self.in_range(move.label))

    def has_cell(self, cell: Term) -> Term:
        return z3.Function("has_cell", CELL, z3.BoolSort())(cell)

    def share_unit(self, a: CellTerms, b: CellTerms) -> Term:
        return z3.Function("share_unit", CELL, CELL, z3.BoolSort())(*a, *b)

    @property
    def axes(self) -> tuple[Axis, ...]:
        """In D dimensions `k` stands for n^(D-2), so every axis has n*k blocks of n lines."""
        return (Axis(self.n, self.arithmetic.times(self.n, self.k), self.arithmetic),)


@frozen(eq=False)
class AnyDimension(AnyUnits):
    """Its units are the lines along each axis, and boxes of side n."""

    def has_cell(self, cell: Term) -> Term:
        return on_every_axis(lambda i: self.in_range(coordinate(cell, i)))

    def share_unit(self, a: CellTerms, b: CellTerms) -> Term:
        along, block = z3.FreshConst(AXIS, "along"), self.axes[0].block
        line = on_every_axis(lambda i: z3.Or(i == along, coordinate(*a, i) == coordinate(*b, i)))
        box = on_every_axis(lambda i: block(coordinate(*a, i)) == block(coordinate(*b, i)))
        return z3.Or(z3.Exists([along], line), box)

    def reflects(self, cell: Term) -> Term:
        """The definition of `opposite`, at one cell. Said of every cell, it makes Z3 loop."""
        image = opposite(cell)
        return on_every_axis(lambda i: coordinate(image, i) == self.side + 1 - coordinate(cell, i))


def mirror(move: MoveTerms) -> MoveTerms:
    return MoveTerms((opposite(*move.cell),), move.label)


def on_every_axis(claim: Callable[[Term], Term]) -> Term:
    axis = z3.FreshConst(AXIS, "axis")
    return z3.ForAll([axis], claim(axis))
