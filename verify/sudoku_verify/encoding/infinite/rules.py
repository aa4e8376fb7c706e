"""The rules of infinite Sudoku, and Solver's choice of move, as Z3 formulas.

A position is a predicate on moves, so one formula speaks of every position, of any size.
"""

from collections.abc import Callable, Mapping

import z3
from attrs import frozen

Terms = Mapping[str, z3.ExprRef]
"""A move, with a term for each coordinate; or a requirement, with those that it fixes."""

Placed = Callable[[Terms], z3.BoolRef]
"""A position: whether it has this move."""

COORDINATES = ("band", "row", "stack", "column", "label")

FIXED = {
    "cell": ("band", "row", "stack", "column"),
    "row": ("band", "row", "label"),
    "column": ("stack", "column", "label"),
    "box": ("band", "stack", "label"),
}

CROSSING = {
    ("row", "stack"): "box",
    ("column", "band"): "box",
    ("box", "row"): "row",
    ("box", "column"): "column",
}
"""Choosing this coordinate inside this kind of unit picks out a unit of the other kind."""


@frozen
class Axis:
    """What a coordinate ranges over: 1 to `size`, the naturals, or the whole of `sort`."""

    sort: z3.SortRef
    size: z3.ArithRef | None = None
    naturals: bool = False

    def has(self, value: z3.ExprRef) -> z3.BoolRef:
        if self.size is not None:
            return z3.And(value >= 1, value <= self.size)
        return value >= 0 if self.naturals else z3.BoolVal(True)


@frozen
class Shape:
    """A board. A side of the box is a number, the name of an unknown number, or None: infinite.

    If `any_cardinal`, the infinite coordinates range over sets about which nothing is known.
    """

    n: int | str | None = None
    k: int | str | None = None
    naturals: bool = False
    any_cardinal: bool = False

    def axis(self, coordinate: str) -> Axis:
        name, side = {
            "row": ("Rows", self.n),
            "stack": ("Rows", self.n),
            "column": ("Columns", self.k),
            "band": ("Columns", self.k),
            "label": ("Labels", None),
        }[coordinate]
        if side is not None:
            return Axis(z3.IntSort(), z3.Int(side) if isinstance(side, str) else z3.IntVal(side))
        if self.any_cardinal:
            return Axis(z3.DeclareSort(name))
        return Axis(z3.IntSort(), naturals=self.naturals)

    def is_finite(self, coordinate: str) -> bool:
        return self.axis(coordinate).size is not None

    def move(self, name: str) -> Terms:
        return {c: z3.Const(f"{name}.{c}", self.axis(c).sort) for c in COORDINATES}

    def position(self, name: str) -> Placed:
        placed = z3.Function(name, *(self.axis(c).sort for c in COORDINATES), z3.BoolSort())
        return lambda move: placed(*(move[c] for c in COORDINATES))

    def has(self, terms: Terms) -> z3.BoolRef:
        """Whether a move or a requirement is on the board."""
        return z3.And([self.axis(c).has(value) for c, value in terms.items()])

    def every(self, placed: Placed, claim: Callable[[Terms], z3.BoolRef]) -> z3.BoolRef:
        """The claim holds of each move in the position."""
        move = {c: z3.FreshConst(self.axis(c).sort, c) for c in COORDINATES}
        return z3.ForAll(list(move.values()), z3.Implies(placed(move), claim(move)))


def requirement_of(move: Terms, kind: str) -> Terms:
    return {c: move[c] for c in FIXED[kind]}


def meets(move: Terms, requirement: Terms) -> z3.BoolRef:
    """Given a whole move as the requirement, this is equality."""
    return z3.And([move[c] == value for c, value in requirement.items()])


def conflict(first: Terms, second: Terms) -> z3.BoolRef:
    return z3.Or([meets(first, requirement_of(second, kind)) for kind in FIXED])


def with_move(placed: Placed, added: Terms) -> Placed:
    return lambda move: z3.Or(placed(move), meets(move, added))


def is_legal(shape: Shape, placed: Placed) -> z3.BoolRef:
    """Every move is on the board, and conflicts with none but itself."""

    def stands_alone(a: Terms) -> z3.BoolRef:
        return shape.every(placed, lambda b: z3.Implies(conflict(a, b), meets(a, b)))

    return z3.And(shape.every(placed, shape.has), shape.every(placed, stands_alone))


def allows(shape: Shape, placed: Placed, move: Terms) -> z3.BoolRef:
    return z3.And(shape.has(move), shape.every(placed, lambda m: z3.Not(conflict(m, move))))


def is_unmet(shape: Shape, placed: Placed, requirement: Terms) -> z3.BoolRef:
    return shape.every(placed, lambda move: z3.Not(meets(move, requirement)))


def is_spare(shape: Shape, placed: Placed, coordinate: str, value: z3.ExprRef) -> z3.BoolRef:
    """A value of an infinite coordinate that no move has; or 1, for a finite coordinate."""
    if shape.is_finite(coordinate):
        return value == 1
    return z3.And(shape.axis(coordinate).has(value), is_unmet(shape, placed, {coordinate: value}))


def is_witness(shape: Shape, placed: Placed, kind: str, move: Terms) -> z3.BoolRef:
    """Whether Solver may choose `move` for its requirement of this kind.

    Each coordinate that the requirement leaves open is spare; but a finite one that picks out a
    crossing unit picks one that lacks the label. The model takes the first such move.
    """

    def is_chosen(c: str) -> z3.BoolRef:
        if shape.is_finite(c) and (kind, c) in CROSSING:
            crossing = requirement_of(move, CROSSING[kind, c])
            return z3.And(shape.axis(c).has(move[c]), is_unmet(shape, placed, crossing))
        return is_spare(shape, placed, c, move[c])

    return z3.And([is_chosen(c) for c in COORDINATES if c not in FIXED[kind]])


def to_natural(integer: z3.ArithRef) -> z3.ArithRef:
    """0, 1, -1, 2, -2, ... become 0, 1, 2, 3, 4, ..."""
    return z3.If(integer > 0, 2 * integer - 1, -2 * integer)


def to_integer(natural: z3.ArithRef) -> z3.ArithRef:
    return z3.If(natural % 2 == 1, (natural + 1) / 2, -(natural / 2))


def carried(shape: Shape, move: Terms, by: Callable[[z3.ArithRef], z3.ArithRef]) -> Terms:
    """The move with `by` applied to each infinite coordinate."""
    return {c: value if shape.is_finite(c) else by(value) for c, value in move.items()}
