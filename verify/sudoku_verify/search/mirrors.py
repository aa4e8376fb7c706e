"""Ask Z3 for a safe mirror, or for the proof that there is none."""

from collections.abc import Iterator

import z3

from sudoku_models import Move, Position, Symmetry
from sudoku_verify.encoding.mirrors.formulas import MirrorFormulas, axis_swaps
from sudoku_verify.encoding.mirrors.room import Room
from sudoku_verify.evidence.obligations import Obligation
from sudoku_verify.runtime.deadline import NEVER, Deadline
from sudoku_verify.runtime.errors import Stopped
from sudoku_verify.runtime.work import Work
from sudoku_verify.solvers.z3_solver import Z3Solver


def find_by_z3(
    start: Position, deadline: Deadline = NEVER, *, seed: int = 0, work: Work | None = None
) -> tuple[Symmetry, Move | None] | None:
    """A safe mirror's involution and opening."""
    for family in _families(start):
        solver = Z3Solver("QF_BV", seed=seed)
        solver.add(family.is_involution, family.is_safe)
        answer = solver.check(deadline=deadline, work=work)
        if answer is None:
            raise Stopped("Z3 gave up")
        if answer:
            return family.read(solver.model())
    return None


def no_mirror_obligations(start: Position) -> list[Obligation]:
    """One for each way to swap axes. All hold just if `find_by_z3` finds nothing."""
    return [_has_no_mirror(family) for family in _families(start)]


def _families(start: Position) -> Iterator[MirrorFormulas]:
    room = Room(start)
    return (MirrorFormulas(room, swap) for swap in axis_swaps(room))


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
