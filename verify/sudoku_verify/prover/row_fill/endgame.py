"""Spoiler's move in every case once at most two columns are open, and the block after a fork.

The letters are those of docs/row-fill.md: R is the row, c and d are its open columns,
a and b are its missing labels, and e, f, g and r are other rows.
"""

import z3

from sudoku_verify.encoding.row_fill.position import (
    BOXES,
    COLUMN,
    LABEL,
    ROW,
    MoveTerms,
    Term,
    exactly,
)
from sudoku_verify.encoding.row_fill.strategy import RowTerms
from sudoku_verify.prover.row_fill.cases import Case, Leaf, Split
from sudoku_verify.prover.row_fill.pigeonhole import Line
from sudoku_verify.prover.row_fill.sizes import Room

c, d = z3.Consts("c d", COLUMN)
a, b = z3.Consts("a b", LABEL)
e, f, g, r, hole, other_hole = z3.Consts("e f g r hole other_hole", ROW)


def blocks_or_forks(before: RowTerms, solver: MoveTerms) -> Split:
    """Solver has moved from the invariant. Each leaf shows a move that blocks or forks."""
    now = before.after(solver)
    one = exactly([c], now.is_open)
    two = z3.And(exactly([c, d], now.is_open), z3.Not(before.is_dirty(c)))
    return Split(
        "end-columns",
        "one column c is open, or two, c and d, of which c was clean before Solver's move",
        [Case([c], one, _one_column(before, now)), Case([c, d], two, _two_columns(before, solver))],
    )


def _one_column(before: RowTerms, now: RowTerms) -> Split:
    block = Leaf("block-last", "a at (e, c) blocks", now.blocks(MoveTerms(e, c, a)))
    return Split(
        "one-open",
        "with one column open, one label a is missing, and c has an empty cell (e, c) off R",
        [Case([a, e], z3.And(exactly([a], now.is_missing), _is_hole(now, e, c)), block)],
        lemmas=[*_row_counts(now, 1, 2), Line.column(before.position, c).is_balanced(2)],
    )


def _two_columns(before: RowTerms, solver: MoveTerms) -> Split:
    now = before.after(solver)
    holes = [_is_hole(before, row, d) for row in (hole, other_hole)]
    pigeonhole = Split(
        "two-holes",
        "before Solver's move, d lacked three labels, so it had two empty cells off R",
        [Case([hole, other_hole], z3.And(hole != other_hole, *holes), _last_move(now, solver))],
        lemmas=[Line.column(before.position, d).is_balanced(3)],
    )
    return Split(
        "two-open",
        "with two columns open, two labels a and b are missing, and Solver did not play b",
        [Case([a, b], z3.And(exactly([a, b], now.is_missing), solver.label != b), pigeonhole)],
        lemmas=_row_counts(now, 2, 3),
    )


def _last_move(now: RowTerms, solver: MoveTerms) -> Split:
    row = now.first.row
    fits_c, fits_d = now.fits(c, a), now.fits(d, a)
    away = _outside(r, row, solver.row)
    # A move in d leaves c as it was, so Spoiler need not keep out of that move's band.
    disturbed = z3.If(solver.column == d, row, solver.row)
    wide = z3.And(
        _is_hole(now, e, d), r != g, _outside(r, row, e, disturbed), _outside(g, row, e, disturbed)
    )
    narrow = z3.And(
        e == hole,
        f == other_hole,
        solver.column != d,
        _outside(e, row),
        r != solver.row,
        BOXES.band(r) == BOXES.band(solver.row),
        _outside(r, row, e, f),
    )
    # This is `now.forks`, with names for the columns and labels so that cvc5 need not guess them.
    b_in_c = MoveTerms(r, c, b)
    fork = z3.And(now.attacks(b_in_c), now.after(b_in_c).has_threats(c, d, a, b))
    return Split(
        "end-cases",
        "the bands leave a row r for one of the next four moves",
        [
            Case(
                [r],
                z3.And(z3.Not(fits_c), away),
                Leaf(
                    "block-cell",
                    "if a does not fit at (R, c), b at (r, c) blocks",
                    now.blocks(b_in_c),
                ),
            ),
            Case(
                [r],
                z3.And(fits_c, z3.Not(fits_d), away),
                Leaf(
                    "block-label",
                    "if a fits there but not at (R, d), a at (r, c) blocks",
                    now.blocks(MoveTerms(r, c, a)),
                ),
            ),
            Case(
                [e, r, g],
                z3.And(fits_c, fits_d, wide),
                Leaf(
                    "fork-wide",
                    "else b at (r, c) forks, given two rows clear of R, Solver and a hole in d",
                    fork,
                ),
            ),
            Case(
                [e, f, r],
                z3.And(fits_c, fits_d, narrow),
                Leaf(
                    "fork-narrow",
                    "or given a row in Solver's band, if R and both holes are outside it",
                    fork,
                ),
            ),
        ],
        lemmas=[Room.somewhere().has_bands],
    )


def blocks_after_fork(before: RowTerms, solver: MoveTerms) -> Split:
    """Solver has moved from a fork. Each leaf shows a move that blocks, or that she has blocked."""
    now = before.after(solver)

    def threat(name: str, statement: str, move: MoveTerms, *names: Term) -> Case:
        off_row = [name != now.first.row for name in names]
        return Case(
            names, z3.And(now.attacks(move), *off_row), Leaf(name, statement, now.blocks(move))
        )

    threats = Split(
        "fork-holds",
        "whatever Solver plays, one of the three threats is left, or she has put a at (R, d)",
        [
            threat("threat-row", "a at (R, d) blocks", MoveTerms(now.first.row, d, a)),
            threat("threat-d", "b in d, off R, blocks", MoveTerms(e, d, b), e),
            threat("threat-c", "a in c, off R, blocks", MoveTerms(g, c, a), g),
            Case(
                [],
                now.has_no_label(c),
                Leaf("own-goal", "Solver's a at (R, d) blocks", now.is_blocked),
            ),
        ],
    )
    return Split(
        "fork-names",
        "a forked row has open columns c and d and missing labels a and b, with b in c",
        [Case([c, d, a, b], before.has_threats(c, d, a, b), threats)],
    )


def _is_hole(state: RowTerms, row: Term, column: Term) -> Term:
    """An empty cell off R."""
    return z3.And(row != state.first.row, z3.Not(state.position.filled(row, column)))


def _outside(row: Term, *others: Term) -> Term:
    return z3.And([BOXES.band(row) != BOXES.band(other) for other in others])


def _row_counts(state: RowTerms, *counts: int) -> list[Term]:
    return [Line.row(state.position, state.first.row).is_balanced(count) for count in counts]
