"""The rules as Z3 terms, in a form whose size does not depend on the board's.

A position is a function from cells to labels. A statement about every cell takes the cells to
make it about. Given them all, it is the rule itself. Given a few, it is weaker, and so a sound
hypothesis. Given fresh variables, it is a goal that covers every cell.
"""

import operator
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property, reduce
from itertools import combinations
from typing import Any

import z3
from attrs import frozen

from sudoku_models import Board, Move
from sudoku_models.board import Groups
from sudoku_verify.encoding.finite.tables import lookup

Term = Any
CellTerms = tuple[Term, ...]
PositionTerms = Callable[[CellTerms], Term]

EMPTY = 0


@frozen
class Arithmetic:
    """The two operations on sizes that are not linear."""

    times: Callable[[Term, Term], Term]
    quotient: Callable[[Term, Term], Term]


EXACT = Arithmetic(operator.mul, operator.truediv)  # on Z3's integers, / rounds down


@frozen(eq=False)
class Axis:
    """A direction of the board, cut into `count` blocks (bands or stacks) of `size` lines."""

    size: Term
    count: Term
    arithmetic: Arithmetic

    @property
    def length(self) -> Term:
        return self.arithmetic.times(self.size, self.count)

    def block(self, line: Term) -> Term:
        """The block that holds this line, from 0."""
        return self.arithmetic.quotient(line - 1, self.size)


@frozen(eq=False)
class MoveTerms:
    cell: CellTerms
    label: Term

    @classmethod
    def of(cls, move: Move) -> "MoveTerms":
        return cls(tuple(map(z3.IntVal, move.cell)), z3.IntVal(move.label))

    @property
    def numbers(self) -> tuple[Term, ...]:
        return (*self.cell, self.label)

    def read(self, value: Callable[[Term], int]) -> Move:
        """The move that this stands for, given the value of each term."""
        return Move.of(*map(value, self.numbers))

    def equals(self, other: "MoveTerms") -> Term:
        return z3.And(same_cell(self.cell, other.cell), self.label == other.label)


@frozen(eq=False)
class BoardTerms:
    """A board whose `n` and `k` are numerals, or variables that stand for every size."""

    n: Term
    k: Term
    dimensions: int = 2
    diagonals: bool = False
    regions: Sequence[Sequence[int]] | None = None
    arithmetic: Arithmetic = EXACT
    groups: Groups = ()
    model: Board | None = None
    """The one board that this stands for, if it does."""

    @classmethod
    def of(cls, board: Board) -> "BoardTerms":
        n, k = z3.IntVal(board.n), z3.IntVal(board.k)
        return cls(
            n, k, board.dimensions, board.diagonals, board.regions, EXACT, board.groups, board
        )

    @classmethod
    def of_any_size(cls, dimensions: int = 2, diagonals: bool = False) -> "BoardTerms":
        n = z3.Int("n")
        return cls(n, z3.Int("k") if dimensions == 2 else n, dimensions, diagonals)

    @cached_property
    def axes(self) -> tuple[Axis, ...]:
        if self.dimensions == 2:
            return Axis(self.n, self.k, self.arithmetic), Axis(self.k, self.n, self.arithmetic)
        count = reduce(self.arithmetic.times, [self.n] * (self.dimensions - 1))
        return (Axis(self.n, count, self.arithmetic),) * self.dimensions

    @cached_property
    def side(self) -> Term:
        return z3.simplify(self.axes[0].length)

    @property
    def sizes(self) -> dict[str, Term]:
        return {"n": self.n, "k": self.k, "N": self.side}

    def any_cell(self, name: str) -> CellTerms:
        axes = ("row", "col") if self.dimensions == 2 else range(1, self.dimensions + 1)
        return tuple(z3.Int(f"{name}_{axis}") for axis in axes)

    def any_move(self, name: str) -> MoveTerms:
        return MoveTerms(self.any_cell(name), z3.Int(f"{name}_label"))

    def any_position(self) -> PositionTerms:
        label_at = z3.Function("label_at", *[z3.IntSort()] * (self.dimensions + 1))
        return lambda cell: label_at(*cell)

    def in_range(self, *numbers: Term) -> Term:
        """Coordinates and labels alike run from 1 to N."""
        return z3.And([bound for t in numbers for bound in (t >= 1, t <= self.side)])

    def has_move(self, move: MoveTerms) -> Term:
        return self.in_range(*move.numbers)

    def share_unit(self, a: CellTerms, b: CellTerms) -> Term:
        """Whether the cells lie in one group, be it a unit or a smaller one."""
        usual = self.share_line(a, b), self.share_box(a, b), self.share_diagonal(a, b)
        return z3.Or(*usual, *([self.share_group(a, b)] if self.groups else []))

    def share_line(self, a: CellTerms, b: CellTerms) -> Term:
        agree = [s == t for s, t in zip(a, b, strict=True)]
        return z3.Or([z3.And(others) for others in combinations(agree, self.dimensions - 1)])

    def share_box(self, a: CellTerms, b: CellTerms) -> Term:
        if self.regions is not None:
            return lookup(self.regions, a) == lookup(self.regions, b)
        lines = zip(self.axes, a, b, strict=True)
        return z3.And([axis.block(s) == axis.block(t) for axis, s, t in lines])

    def share_diagonal(self, a: CellTerms, b: CellTerms) -> Term:
        if not self.diagonals:
            return z3.BoolVal(False)
        falling = z3.And([row == column for row, column in (a, b)])
        rising = z3.And([row + column == self.side + 1 for row, column in (a, b)])
        return z3.Or(falling, rising)

    def share_group(self, a: CellTerms, b: CellTerms) -> Term:
        return z3.substitute_vars(self._share_group, *a, *b)

    @cached_property
    def _share_group(self) -> Term:
        """It is built once, about placeholders, since there may be thousands of groups."""
        lines = [z3.Var(i, z3.IntSort()) for i in range(2 * self.dimensions)]
        pair = tuple(lines[: self.dimensions]), tuple(lines[self.dimensions :])
        cells = {cell for group in self.groups for cell in group}
        is_at = [{cell: same_cell(one, cell) for cell in cells} for one in pair]
        return z3.Or(
            [z3.And([z3.Or([at[cell] for cell in group]) for at in is_at]) for group in self.groups]
        )

    def conflict(self, a: MoveTerms, b: MoveTerms) -> Term:
        repeat = z3.And(a.label == b.label, self.share_unit(a.cell, b.cell))
        return z3.Or(same_cell(a.cell, b.cell), repeat)


def same_cell(a: CellTerms, b: CellTerms) -> Term:
    return z3.And([s == t for s, t in zip(a, b, strict=True)])


def entry(position: PositionTerms, cell: CellTerms) -> MoveTerms:
    """What stands in this cell. It is a move of the board just if the cell is filled."""
    return MoveTerms(cell, position(cell))


def play(position: PositionTerms, move: MoveTerms) -> PositionTerms:
    return lambda cell: z3.If(same_cell(cell, move.cell), move.label, position(cell))


def position_of(moves: Iterable[MoveTerms]) -> PositionTerms:
    position: PositionTerms = lambda _: z3.IntVal(EMPTY)  # noqa: E731
    for move in moves:
        position = play(position, move)
    return position


def holds(board: BoardTerms, position: PositionTerms, move: MoveTerms) -> Term:
    return z3.And(board.has_move(move), position(move.cell) == move.label)


def allows(
    board: BoardTerms, position: PositionTerms, move: MoveTerms, cells: Iterable[CellTerms]
) -> Term:
    """The move is on the board, and conflicts with no entry in these cells."""
    entries = [entry(position, cell) for cell in cells]
    clashes = [z3.And(board.has_move(other), board.conflict(other, move)) for other in entries]
    return z3.And(board.has_move(move), z3.Not(z3.Or(clashes)))


def is_legal(board: BoardTerms, position: PositionTerms, cells: Iterable[CellTerms]) -> Term:
    """No two of these cells repeat a label in a unit."""
    entries = [entry(position, cell) for cell in cells]
    filled = [(move, board.has_move(move)) for move in entries]
    repeats = [
        z3.And(has_a, has_b, z3.Not(same_cell(a.cell, b.cell)), board.conflict(a, b))
        for (a, has_a), (b, has_b) in combinations(filled, 2)
    ]
    return z3.Not(z3.Or(repeats))
