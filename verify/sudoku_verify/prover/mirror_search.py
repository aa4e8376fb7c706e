"""Ask Z3 for a safe mirror strategy, from the empty board or from any legal position."""

from collections.abc import Iterator

import z3
from attrs import frozen

from sudoku_models import Board, Move, Position, Symmetry
from sudoku_verify.encoding.finite.mirrors import MirrorFormulas, axis_swaps
from sudoku_verify.evidence.obligations import Obligation
from sudoku_verify.runtime.deadline import NEVER, Deadline
from sudoku_verify.runtime.errors import OutOfTime
from sudoku_verify.solvers.z3_solver import Z3Solver

MAX_CELLS = 10_000
MAX_JIGSAW_SIDE = 25
MAX_CLUES = 400
MAX_GROUPED_CELLS = 2_000
"""The formula grows with the square of the clues, and of the cells in regions and groups."""


@frozen
class Found:
    """Answer each move with its image. The opening, if there is one, comes first."""

    symmetry: Symmetry
    opening: Move | None


def is_searchable(board: Board) -> bool:
    fits = board.regions is None or board.side <= MAX_JIGSAW_SIDE
    return (
        fits and sum(map(len, board.groups)) <= MAX_GROUPED_CELLS and board.cell_count <= MAX_CELLS
    )


def find_mirror(start: Position, deadline: Deadline = NEVER, *, seed: int = 0) -> Found | None:
    """Search the involutions that permute lines, axes and labels, and every opening."""
    for family in _families(start):
        for preference in _preferences(family):
            solver = Z3Solver("QF_BV", seed=seed)
            solver.add(*preference, family.is_involution, family.is_safe)
            answer = solver.check(deadline=deadline)
            if answer is None:
                raise OutOfTime("Z3 gave up")
            if answer:
                return Found(*family.read(solver.model()))
    return None


def no_mirror_obligations(start: Position) -> list[Obligation]:
    """One for each way to swap axes. All hold just if `find_mirror` finds nothing."""
    return [_has_no_mirror(family) for family in _families(start)]


def _families(start: Position) -> Iterator[MirrorFormulas]:
    return (MirrorFormulas(start, swap) for swap in axis_swaps(start.board))


def _preferences(family: MirrorFormulas) -> Iterator[list[z3.BoolRef]]:
    """Left to itself Z3 returns a scrambled table, so ask first for what a person can remember."""
    board = family.start.board
    if list(family.swap) == sorted(family.swap):
        half_turn = [family.sends(axis, board.labels[::-1]) for axis in family.swap]
        yield [*half_turn, family.sends(board.dimensions, board.labels)]
        yield [*half_turn, family.sends(board.dimensions, board.labels[::-1])]
    yield []


def _has_no_mirror(family: MirrorFormulas) -> Obligation:
    pairs = [f"{a + 1}-{b + 1}" for a, b in enumerate(family.swap) if a < b]
    if not pairs:
        name, which = "same-axes", "keeps each axis"
    elif len(family.swap) == 2:
        name, which = "transposed", "swaps rows with columns"
    else:
        name, which = f"axes-{'-'.join(pairs)}", f"swaps the axes {' and '.join(pairs)}"
    statement = f"no involution that {which} is a safe mirror"
    return Obligation(name, statement, [family.is_involution], z3.Not(family.is_safe))
