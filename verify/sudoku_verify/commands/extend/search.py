"""The search for one legal position, cheapest method first, in a layout's numbers.

A solution is a sorted list of moves. Nothing here is trusted: the checker follows the answers.
"""

from functools import lru_cache
from random import Random
from threading import get_ident
from typing import Any

from attrs import frozen

from sudoku_verify.commands.extend.cases import split
from sudoku_verify.commands.extend.colouring import build_by_matchings
from sudoku_verify.commands.extend.hall import deduce
from sudoku_verify.commands.extend.options import Engine
from sudoku_verify.commands.extend.pattern import fit_pattern
from sudoku_verify.commands.extend.pencil import Pencil
from sudoku_verify.commands.extend.remainder import Remainder
from sudoku_verify.commands.extend.steps import Resolve, as_evidence
from sudoku_verify.commands.extend.trim import trim
from sudoku_verify.runtime.deadline import NEVER, Deadline
from sudoku_verify.runtime.errors import Disagreement
from sudoku_verify.search import cnf
from sudoku_verify.search.layout import Layout
from sudoku_verify.solvers.cadical import Cadical

_MOST_MOVES_OF_A_SMALL_BOARD = 1000


@frozen
class Proof:
    """Steps as a certificate has them, and the clues that they start from."""

    clues: list[int]
    steps: list[Any]


@frozen
class Search:
    layout: Layout
    deadline: Deadline = NEVER
    engine: Engine = Engine.CADICAL
    seed: int = 0

    def complete(self, clues: list[int]) -> list[int] | Proof:
        """A solution, or a refutation."""
        if solution := self._try_luck(clues):
            return solution
        pencil = Pencil.of(self.layout, clues)
        if not deduce(pencil, self.deadline):
            if pencil.steps and (solution := self._construct(pencil)):
                return solution
            if not (pencil.name_labels() and deduce(pencil, self.deadline)):
                remainder = Remainder(pencil, self.deadline, self.seed)
                if solution := self._solve(remainder):
                    return solution
                pencil.steps += split(pencil, self.deadline) or [remainder.refute()]
        core, steps = trim(self.layout, clues, pencil.steps)
        return Proof(core, list(as_evidence(self.layout, steps)))

    def avoid(self, clues: list[int], goal: list[int]) -> list[int] | Proof:
        """A solution that misses some of the goal, or a proof that the clues entail all of it.

        The goal must be part of a solution that contains the clues.
        """
        pencil = Pencil.of(self.layout, clues)
        pencil.force(self.deadline)
        first = next(filter(pencil.allows, goal), None)
        if first and (solution := self._try_luck(clues, first)):
            return solution
        if deduce(pencil, self.deadline):
            raise Disagreement("deduction refutes clues that have a solution")
        if any(map(pencil.allows, goal)):
            remainder = Remainder(pencil, self.deadline, self.seed, goal)
            if solution := self._solve(remainder):
                return solution
            pencil.steps.append(remainder.refute())
        else:
            pencil.steps.append(Resolve([], [[[], [0]]]))  # nothing is left of the goal's denial
        return Proof(clues, list(as_evidence(self.layout, pencil.steps)))

    def _solve(self, remainder: Remainder) -> list[int] | None:
        if self.engine is Engine.Z3:
            return remainder.solve_in_z3()
        return next(remainder.solutions(), None)

    def _try_luck(self, clues: list[int], barred: int | None = None) -> list[int] | None:
        """A solution by the methods that are quick, and that prove nothing when they fail."""
        layout, deadline = self.layout, self.deadline
        deadline.check()
        if _is_small(layout):
            # An empty jigsaw is a board of its own, for which no solver is standing by.
            if self.engine is not Engine.CADICAL or not clues:
                return None
            return quick_solution(layout, [*clues, -barred] if barred else clues)
        # A seed of its own keeps the fit from finding the barred move's solution again.
        solution = fit_pattern(layout, clues, Random(self.seed + (barred or 0)), deadline)
        if solution and barred not in solution:
            return solution
        pencil = Pencil.of(layout, clues)
        if barred:
            pencil.bar(barred)
        return None if pencil.force(deadline) else self._construct(pencil)

    def _construct(self, pencil: Pencil) -> list[int] | None:
        if _is_small(self.layout):
            return None
        return build_by_matchings(pencil, Random(self.seed), self.deadline)


def _is_small(layout: Layout) -> bool:
    return layout.move_count <= _MOST_MOVES_OF_A_SMALL_BOARD


def quick_solution(layout: Layout, literals: list[int]) -> list[int] | None:
    """A solution, if the board's standing solver soon finds one. None proves nothing."""
    solver = _standing_solver(layout, get_ident())
    try:
        solved = solver.solve_within(500, literals)
    except KeyboardInterrupt:
        _standing_solver.cache_clear()
        raise
    return solver.true_variables() if solved is True else None


@lru_cache(maxsize=4)
def _standing_solver(layout: Layout, _thread: int) -> Cadical:
    # Eliminated variables would have to be restored for each new set of clues.
    return Cadical(cnf.of_board(layout.board).clauses(), options={"elim": 0, "lucky": 0})
