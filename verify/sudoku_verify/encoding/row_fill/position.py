"""Positions on a board of no particular size, for the proof of `row-fill`.

Rows, columns and labels are sorts about which nothing is assumed, so a theorem about them holds
on every board. A position is the set of requirements that it meets. A move is then legal if four
atoms are false, and Z3 has few enough quantifiers left to decide the rest.
"""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import z3
from attrs import frozen

Term = Any
Sort = Any
Predicate = Callable[..., Term]

ROW, COLUMN, LABEL, BAND, STACK = map(z3.DeclareSort, ["Row", "Column", "Label", "Band", "Stack"])
MOVE = (ROW, COLUMN, LABEL)


def for_all(sorts: Sequence[Sort], body: Predicate) -> Term:
    variables = [z3.FreshConst(sort, sort.name().lower()) for sort in sorts]
    return z3.ForAll(variables, body(*variables))


def exists(sorts: Sequence[Sort], body: Predicate) -> Term:
    variables = [z3.FreshConst(sort, sort.name().lower()) for sort in sorts]
    return z3.Exists(variables, body(*variables))


def differ(*terms: Term) -> Term:
    return z3.Distinct(*terms) if len(terms) > 1 else z3.BoolVal(True)


def at_least(count: int, sort: Sort, test: Predicate) -> Term:
    return exists([sort] * count, lambda *some: z3.And(differ(*some), *map(test, some)))


def exactly(members: Sequence[Term], test: Predicate) -> Term:
    """These members differ, and they alone pass the test."""
    others_fail = for_all(
        [members[0].sort()], lambda v: z3.Implies(test(v), z3.Or([v == m for m in members]))
    )
    return z3.And(differ(*members), *map(test, members), others_fail)


class MoveTerms(NamedTuple):
    row: Term
    column: Term
    label: Term

    @classmethod
    def named(cls, name: str) -> "MoveTerms":
        return cls(*(z3.Const(f"{name}_{sort.name().lower()}", sort) for sort in MOVE))


@frozen(eq=False)
class Boxes:
    """The band of each row, and the stack of each column."""

    band: Callable[[Term], Term]
    stack: Callable[[Term], Term]


BOXES = Boxes(z3.Function("band", ROW, BAND), z3.Function("stack", COLUMN, STACK))


@frozen(eq=False)
class PositionTerms:
    """`filled(row, column)`, and whether a row, a column or a (band, stack) holds a label."""

    filled: Predicate
    in_row: Predicate
    in_column: Predicate
    in_box: Predicate
    boxes: Boxes = BOXES

    @classmethod
    def empty(cls) -> "PositionTerms":
        def never(*_: Term) -> Term:
            return z3.BoolVal(False)

        return cls(never, never, never, never)

    @classmethod
    def arbitrary(cls) -> "PositionTerms":
        return cls(
            z3.Function("filled", ROW, COLUMN, z3.BoolSort()),
            z3.Function("in_row", ROW, LABEL, z3.BoolSort()),
            z3.Function("in_column", COLUMN, LABEL, z3.BoolSort()),
            z3.Function("in_box", BAND, STACK, LABEL, z3.BoolSort()),
        )

    def sees(self, move: MoveTerms) -> Term:
        """The move's label already stands in one of its cell's units."""
        row, column, label = move
        in_box = self.in_box(self.boxes.band(row), self.boxes.stack(column), label)
        return z3.Or(self.in_row(row, label), self.in_column(column, label), in_box)

    def allows(self, move: MoveTerms) -> Term:
        return z3.Not(z3.Or(self.filled(move.row, move.column), self.sees(move)))

    def play(self, move: MoveTerms) -> "PositionTerms":
        row, column, label = move
        return PositionTerms(
            _also(self.filled, row, column),
            _also(self.in_row, row, label),
            _also(self.in_column, column, label),
            _also(self.in_box, self.boxes.band(row), self.boxes.stack(column), label),
            self.boxes,
        )


def _also(relation: Predicate, *added: Term) -> Predicate:
    def extended(*terms: Term) -> Term:
        return z3.Or(relation(*terms), z3.And([s == t for s, t in zip(terms, added, strict=True)]))

    return extended
