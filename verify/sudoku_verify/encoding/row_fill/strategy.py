"""`row-fill` as Z3 constraints: the twin of `sudoku_models.row_fill.Row`, and its invariant."""

from functools import cached_property

import z3
from attrs import frozen

from sudoku_verify.encoding.row_fill.position import (
    COLUMN,
    LABEL,
    MOVE,
    ROW,
    MoveTerms,
    PositionTerms,
    Predicate,
    Sort,
    Term,
    at_least,
    differ,
    exactly,
    exists,
    for_all,
)


@frozen(eq=False)
class RowTerms:
    """The row of the game's `first` move, in a position."""

    position: PositionTerms
    first: MoveTerms

    def permits(self, move: MoveTerms) -> Term:
        """The move is one of Spoiler's options."""
        can_block = exists(MOVE, lambda *other: self.blocks(MoveTerms(*other)))
        endgame = z3.If(can_block, self.blocks(move), self.forks(move))
        return z3.And(z3.Not(self.is_blocked), z3.If(self.is_early, self.fills(move), endgame))

    def fills(self, move: MoveTerms) -> Term:
        chosen = self.picks_label(move.label), self.picks_column(move.column, move.label)
        return z3.And(move.row == self.first.row, *chosen)

    def picks_label(self, label: Term) -> Term:
        return _preferring(self.is_used, LABEL, self.is_missing)(label)

    def picks_column(self, column: Term, label: Term) -> Term:
        marked = _preferring(self.is_marked, COLUMN, lambda c: self.fits(c, label))
        return _preferring(self.is_dirty, COLUMN, marked)(column)

    def blocks(self, move: MoveTerms) -> Term:
        return z3.And(self.attacks(move), self.after(move).is_blocked)

    def forks(self, move: MoveTerms) -> Term:
        return z3.And(self.attacks(move), self.after(move).is_forked)

    def attacks(self, move: MoveTerms) -> Term:
        legal = self.position.allows(move)
        return z3.And(legal, self.is_open(move.column), self.is_missing(move.label))

    @cached_property
    def is_early(self) -> Term:
        return at_least(3, COLUMN, self.is_open)

    @cached_property
    def is_blocked(self) -> Term:
        return z3.Or(exists([COLUMN], self.has_no_label), exists([LABEL], self.has_no_cell))

    @cached_property
    def is_forked(self) -> Term:
        return exists([COLUMN, COLUMN, LABEL, LABEL], self.has_threats)

    @cached_property
    def is_complete(self) -> Term:
        """The row is full and holds every label, as it does in a solution."""
        return z3.Not(z3.Or(exists([COLUMN], self.is_open), exists([LABEL], self.is_missing)))

    @cached_property
    def invariant(self) -> dict[str, Term]:
        """What is true after the game's first move, and after each move that fills."""

        def stands_nowhere(row: Term, column: Term, label: Term) -> Term:
            seen = self.position.sees(MoveTerms(row, column, label))
            return z3.Implies(self.is_missing(label), z3.Not(seen))

        def open_and(test: Predicate) -> Predicate:
            return lambda column: z3.And(self.is_open(column), test(column))

        unmarked = z3.Not(exists([COLUMN], open_and(self.is_marked)))
        return {
            "unused": for_all(MOVE, stands_nowhere),
            "clean": z3.Not(at_least(2, COLUMN, open_and(self.is_dirty))),
            "unmarked": z3.And(z3.Not(self.is_missing(self.first.label)), unmarked),
            "open": at_least(2, COLUMN, self.is_open),
        }

    def has_no_label(self, column: Term) -> Term:
        fitting = exists([LABEL], lambda label: self.fits(column, label))
        return z3.And(self.is_open(column), z3.Not(fitting))

    def has_no_cell(self, label: Term) -> Term:
        fitting = exists([COLUMN], lambda column: self.fits(column, label))
        return z3.And(self.is_missing(label), z3.Not(fitting))

    def has_threats(self, c: Term, d: Term, a: Term, b: Term) -> Term:
        """The row is forked, with these as its two open columns and its two missing labels."""
        position, row = self.position, self.first.row

        def b_in_d(e: Term) -> Term:
            return z3.And(e != row, position.allows(MoveTerms(e, d, b)))

        def threats(e: Term, g: Term) -> Term:
            a_in_c = MoveTerms(g, c, a)
            another = exists([ROW], lambda f: z3.And(differ(e, f), b_in_d(f)))
            outlives = position.play(MoveTerms(e, d, a)).allows(a_in_c)
            return z3.And(b_in_d(e), g != row, position.allows(a_in_c), z3.Or(another, outlives))

        return z3.And(
            exactly([c, d], self.is_open),
            exactly([a, b], self.is_missing),
            position.in_column(c, b),
            self.fits(d, a),
            exists([ROW, ROW], threats),
        )

    def is_open(self, column: Term) -> Term:
        return z3.Not(self.position.filled(self.first.row, column))

    def is_missing(self, label: Term) -> Term:
        return z3.Not(self.position.in_row(self.first.row, label))

    def is_used(self, label: Term) -> Term:
        return exists([COLUMN], lambda column: self.position.in_column(column, label))

    def is_marked(self, column: Term) -> Term:
        return self.position.in_column(column, self.first.label)

    def is_dirty(self, column: Term) -> Term:
        band, filled = self.position.boxes.band, self.position.filled
        return exists([ROW], lambda r: z3.And(filled(r, column), band(r) != band(self.first.row)))

    def fits(self, column: Term, label: Term) -> Term:
        return self.position.allows(MoveTerms(self.first.row, column, label))

    def after(self, move: MoveTerms) -> "RowTerms":
        return RowTerms(self.position.play(move), self.first)


def _preferring(preferred: Predicate, sort: Sort, choice: Predicate) -> Predicate:
    """The preferred choices, or all of them if none is."""
    none_is = z3.Not(exists([sort], lambda other: z3.And(choice(other), preferred(other))))
    return lambda term: z3.And(choice(term), z3.Or(preferred(term), none_is))
