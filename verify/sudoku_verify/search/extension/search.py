"""The search for one position, cheapest method first, in a layout's numbers.

Nothing here is trusted: the checker follows the answers.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from random import Random
from typing import Any

from attrs import field, frozen

from sudoku_verify.runtime.deadline import NEVER, Deadline
from sudoku_verify.runtime.work import Work
from sudoku_verify.search import completion
from sudoku_verify.search.cnf import MAX_CLAUSES
from sudoku_verify.search.completion import Completions
from sudoku_verify.search.extension.cases import split
from sudoku_verify.search.extension.colouring import build_by_matchings
from sudoku_verify.search.extension.engine import Engine
from sudoku_verify.search.extension.hall import deduce
from sudoku_verify.search.extension.pattern import fit_pattern
from sudoku_verify.search.extension.pencil import Pencil
from sudoku_verify.search.extension.remainder import Remainder, clause_estimate
from sudoku_verify.search.extension.steps import Resolve, as_evidence
from sudoku_verify.search.extension.swapping import Swapping
from sudoku_verify.search.extension.trim import trim
from sudoku_verify.search.layout import Layout

Solution = Sequence[int]
"""The label of each cell, row by row."""
Goal = list[int] | None

MOST_CELLS_OF_A_SMALL_BOARD = 256
GUESSES = 3000
_GUESSES_IN_A_PROOF = 500
"""Past this, CaDiCaL's proof is the shorter."""


@frozen
class Proof:
    """Steps as a certificate has them, and the clues that they start from."""

    clues: list[int]
    steps: list[Any]


@frozen
class Search:
    """A `goal` is a part of some solution of the clues. It asks for one that misses some of it."""

    layout: Layout
    deadline: Deadline = NEVER
    engine: Engine = Engine.CADICAL
    seed: int = 0
    work: Work = field(factory=Work)

    def solution(self, clues: list[int], goal: Goal = None) -> Solution | None:
        """None if there is none, which takes a proof before anyone believes it."""
        self.deadline.check()
        if not self.is_small and (solution := self._lucky(clues, goal)):
            return solution
        solution, is_settled = self._backtrack(clues, goal)
        if is_settled or not self.layout.is_legal(clues):
            return solution
        pencil = Pencil.of(self.layout, clues)
        if self._deduce(pencil):
            return None
        if goal is None:
            if pencil.steps and (solution := self._by_matchings(pencil)):
                return solution
            if pencil.name_labels() and self._deduce(pencil):
                return None
        if self.engine is Engine.Z3:
            return self.remainder(pencil, goal).solve_in_z3()
        # On a small board CaDiCaL is quick, and local search would only hold it up.
        if goal is None and not self.is_small and Swapping.fits(pencil):
            return self._in_turns(pencil)
        return next(self.remainder(pencil, goal).solutions(), None)

    def refutation(self, clues: list[int]) -> Proof:
        """Why there is no solution, in steps that a person can follow if a few will do."""
        if not self.layout.is_legal(clues):
            return Proof(list(next(clashes(self.layout, clues))), [])
        pencil = Pencil.of(self.layout, clues)
        if not (self._deduce(pencil) or (pencil.name_labels() and self._deduce(pencil))):
            pencil.steps += split(pencil, self.deadline) or [self.remainder(pencil).refute()]
        core, steps = trim(self.layout, clues, pencil.steps)
        return Proof(core, list(as_evidence(self.layout, steps)))

    def steps(self, clues: list[int], goal: Goal = None) -> list[Any]:
        """Why `solution` finds none, for the checker's eyes only."""
        if not self.layout.is_legal(clues):
            return []
        if self.engine is Engine.CADICAL and (
            found := completion.disproof(
                self.layout, clues, goal, _GUESSES_IN_A_PROOF, self.deadline
            )
        ):
            return list(as_evidence(self.layout, [Resolve(*found)]))
        pencil = Pencil.of(self.layout, clues)
        if not pencil.force(self.deadline):
            # What the completer settles is easy for CaDiCaL, and Hall sets would only cost time.
            _, is_easy = self._backtrack(clues, goal)
            if not is_easy and goal is None:
                pencil.name_labels()
            if is_easy or not self._deduce(pencil):
                pencil.steps.append(self.remainder(pencil, goal).refute())
        return list(as_evidence(self.layout, pencil.steps))

    def run_completer(self, clues: list[int], **options: Any) -> Completions:
        """A short run. Whoever asks for Z3 wants Z3's answer instead."""
        if self.engine is not Engine.CADICAL:
            return Completions([], 0, False, 0)
        found = completion.complete(
            self.layout, clues, budget=GUESSES, seed=self.seed, deadline=self.deadline, **options
        )
        self.work.spend((found.guesses + 10) * self.layout.size // 16)
        return found

    def remainder(self, pencil: Pencil, goal: Goal = None) -> Remainder:
        return Remainder(pencil, self.deadline, self.seed, goal, self.work)

    @property
    def is_small(self) -> bool:
        return self.layout.size <= MOST_CELLS_OF_A_SMALL_BOARD

    def _misses(self, solution: Solution, goal: Goal) -> bool:
        return goal is None or not set(goal).issubset(self.layout.numbers_in(solution))

    def _backtrack(self, clues: list[int], goal: Goal) -> tuple[Solution | None, bool]:
        """The completer's solution, and whether it has settled the question."""
        if goal is None or len(goal) == 1:
            found = self.run_completer(clues, barred=goal or ())
        else:
            found = self.run_completer(clues, most=2)
        for solution in found.solutions:
            if self._misses(solution, goal):
                return solution, True
        return None, found.is_exhaustive

    def _in_turns(self, pencil: Pencil) -> Solution | None:
        """Local search has a share of the work, but only CaDiCaL can say that there is none."""
        swapping = Swapping(pencil, self.seed)

        def turn(cost: int) -> list[int] | None:
            # An equal share made impossible positions up to 24% slower.
            units = 2 * cost // 3
            self.work.spend(units)
            return swapping.turn(units, self.deadline)

        # Writing the formula down is CaDiCaL's first turn, and it may never be needed.
        writing = min(clause_estimate(pencil), MAX_CLAUSES)
        return turn(writing) or self.remainder(pencil).in_turns_with(turn)

    def _deduce(self, pencil: Pencil) -> bool:
        self.work.spend(8 * self.layout.move_count)
        return deduce(pencil, self.deadline)

    def _lucky(self, clues: list[int], goal: Goal) -> Solution | None:
        """The methods for large, sparse boards, which prove nothing when they fail."""
        self.work.spend(self.layout.size + 5 * len(clues))
        if not self.layout.is_legal(clues):
            return None
        # A seed of its own keeps the fit from finding the goal's solution again.
        random = Random(self.seed + sum(goal or ()))
        fitted = fit_pattern(self.layout, clues, random, self.deadline)
        if fitted and self._misses(fitted, goal):
            return fitted
        pencil = Pencil.of(self.layout, clues)
        if goal is not None:
            pencil.force(self.deadline)
            if (move := next(filter(pencil.allows, goal), None)) is None:
                return None
            pencil.bar(move)
        return None if pencil.force(self.deadline) else self._by_matchings(pencil)

    def _by_matchings(self, pencil: Pencil) -> Solution | None:
        if self.is_small:
            return None
        self.work.spend(30 * self.layout.size)
        moves = build_by_matchings(pencil, Random(self.seed), self.deadline)
        return moves and self.layout.labels(moves)


def clashes(layout: Layout, clues: list[int]) -> Iterator[tuple[int, int]]:
    """Each two clues that conflict, once."""
    takers = defaultdict[int, list[int]](list)
    for clue in clues:
        slots = layout.slots(clue)
        yield from ((rival, clue) for rival in sorted({r for slot in slots for r in takers[slot]}))
        for slot in slots:
            takers[slot].append(clue)


def rows_of(solution: Solution, layout: Layout) -> tuple[tuple[int, ...], ...]:
    return tuple(zip(*[iter(solution)] * layout.side, strict=True))
