"""The pigeonhole step: a row or a column has as many empty cells as labels that it lacks.

The induction carries a ghost, a one-to-one matching of those cells with those labels. It runs
over any legal moves, so its conclusion, `Line.is_balanced`, holds in every position of a game.
"""

from collections.abc import Callable, Iterator

import z3
from attrs import evolve, frozen

from sudoku_verify.encoding.row_fill.position import (
    COLUMN,
    LABEL,
    ROW,
    MoveTerms,
    PositionTerms,
    Predicate,
    Sort,
    Term,
    at_least,
    for_all,
)
from sudoku_verify.evidence.obligations import Obligation

COUNTS = (1, 2, 3)


@frozen(eq=False)
class Line:
    """A row or a column. Its cells are of the sort `cells`."""

    cells: Sort
    labels: Sort
    is_empty: Predicate
    lacks: Predicate

    @classmethod
    def row(cls, position: PositionTerms, row: Term) -> "Line":
        return cls(
            COLUMN,
            LABEL,
            lambda column: z3.Not(position.filled(row, column)),
            lambda label: z3.Not(position.in_row(row, label)),
        )

    @classmethod
    def column(cls, position: PositionTerms, column: Term) -> "Line":
        return cls(
            ROW,
            LABEL,
            lambda row: z3.Not(position.filled(row, column)),
            lambda label: z3.Not(position.in_column(column, label)),
        )

    def is_balanced(self, count: int) -> Term:
        """It has `count` empty cells or more just if it lacks that many labels."""
        if count not in COUNTS:
            raise ValueError(f"the pigeonhole step is not proved for {count}")
        cells = at_least(count, self.cells, self.is_empty)
        return cells == at_least(count, self.labels, self.lacks)


@frozen(eq=False)
class Matching:
    label_for: Callable[[Term], Term]
    cell_for: Callable[[Term], Term]

    def matches(self, line: Line) -> Term:
        def from_cell(cell: Term) -> Term:
            label = self.label_for(cell)
            paired = z3.And(line.lacks(label), self.cell_for(label) == cell)
            return z3.Implies(line.is_empty(cell), paired)

        def from_label(label: Term) -> Term:
            cell = self.cell_for(label)
            paired = z3.And(line.is_empty(cell), self.label_for(cell) == label)
            return z3.Implies(line.lacks(label), paired)

        return z3.And(for_all([line.cells], from_cell), for_all([line.labels], from_label))

    def without(self, cell: Term, label: Term) -> "Matching":
        """Once the cell has taken the label, their former partners pair up."""
        spare_cell, spare_label = self.cell_for(label), self.label_for(cell)
        return Matching(
            lambda c: z3.If(c == spare_cell, spare_label, self.label_for(c)),
            lambda x: z3.If(x == spare_label, spare_cell, self.cell_for(x)),
        )


def obligations() -> Iterator[Obligation]:
    move = MoveTerms.named("move")
    yield from _induction("row", Line.row, z3.Const("row", ROW), move, move.row, move.column)
    column = z3.Const("column", COLUMN)
    yield from _induction("column", Line.column, column, move, move.column, move.row)


def _induction(
    kind: str,
    line_of: Callable[[PositionTerms, Term], Line],
    index: Term,
    move: MoveTerms,
    move_index: Term,
    move_cell: Term,
) -> Iterator[Obligation]:
    # Cells and labels both run from 1 to N, so at the start they can share one sort.
    number = z3.DeclareSort("Number")
    untouched = evolve(line_of(PositionTerms.empty(), index), cells=number, labels=number)
    yield Obligation(
        f"{kind}-match-base",
        f"in an empty {kind}, cell i can be matched with label i",
        [],
        Matching(lambda cell: cell, lambda label: label).matches(untouched),
    )

    position = PositionTerms.arbitrary()
    line, then = line_of(position, index), line_of(position.play(move), index)
    matching = Matching(
        z3.Function("label_for", line.cells, LABEL), z3.Function("cell_for", LABEL, line.cells)
    )
    mended = matching.without(move_cell, move.label)
    yield Obligation(
        f"{kind}-match-step",
        f"after a legal move, a {kind}'s empty cells still match the labels that it lacks",
        [matching.matches(line), position.allows(move)],
        z3.If(move_index == index, mended.matches(then), matching.matches(then)),
    )
    yield Obligation(
        f"{kind}-pigeonhole",
        f"so a {kind} has 1, 2 or 3 empty cells just if it lacks as many labels",
        [matching.matches(line)],
        z3.And([line.is_balanced(count) for count in COUNTS]),
    )
