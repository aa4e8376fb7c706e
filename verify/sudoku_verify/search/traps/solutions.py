"""The solutions on which Solver's defences rest, and the refutations where there are none."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from sudoku_verify.runtime.deadline import Deadline
from sudoku_verify.runtime.errors import Disagreement
from sudoku_verify.search.completion import sparse_solution
from sudoku_verify.search.extension.decide import Refuted, decide
from sudoku_verify.search.extension.search import Search
from sudoku_verify.search.layout import bits
from sudoku_verify.search.move_sets import MoveSets
from sudoku_verify.search.symmetry import Symmetry, orbit
from sudoku_verify.search.traps.defences import Defence
from sudoku_verify.search.traps.wins import Trap


class Cover(NamedTuple):
    """Solutions that hold every legal move between them. If there are none, a `fatal` move."""

    solutions: tuple[int, ...]
    fatal: int = 0


class Solutions:
    def __init__(self, sets: MoveSets, deadline: Deadline) -> None:
        self._sets, self._deadline = sets, deadline

    def find(self, position: int, wanted: int = 0) -> int:
        """A solution, with as many of the wanted moves as come easily, or 0 if there is none."""
        layout, clues = self._sets.layout, list(bits(position))
        easy = sparse_solution(layout, clues, list(bits(wanted)), 0, self._deadline)
        labels = easy or Search(layout, self._deadline).solution(clues)
        return self._sets.solution(labels) if labels else 0

    def complete(self, position: int, play: int = 0) -> int | Trap:
        """A solution that holds the position and `play`, or else the trap that `play` springs."""
        sets = self._sets
        match decide(sets.position(position | play), self._deadline):
            case Refuted(core, steps):
                return Trap(sets.set_of(core) & ~play, play, play, play.bit_count(), steps=steps)
            case completed:
                return sets.set_of(completed.solution)

    def cover(self, position: int, symmetries: Sequence[Symmetry], known: list[int]) -> Cover:
        """The `known` solutions are tried first, and new ones join them."""
        uncovered = self._sets.legal(position)
        offers, chosen = [s for s in known if s & position == position], list[int]()
        while uncovered or not chosen:
            solution = max(offers, key=lambda s: (s & uncovered).bit_count(), default=0)
            if not solution & uncovered:
                first = uncovered & -uncovered
                if not (solution := self.find(position | first, uncovered)):
                    return Cover((), first)
                known.append(solution)
            chosen.append(solution)
            uncovered &= ~orbit(solution & uncovered, symmetries)
        return Cover(tuple(chosen))

    def last_move(
        self, position: int, symmetries: Sequence[Symmetry], known: list[int]
    ) -> Defence | Trap:
        """Whether Spoiler, at his turn, wins in at most one move."""
        solutions, fatal = self.cover(position, symmetries, known)
        if not solutions:
            trap = self.complete(position, fatal)
            if not isinstance(trap, Trap):
                raise Disagreement("a move is found fatal, and then safe")
            return trap
        if not self._sets.legal(position) & ~solutions[0]:
            return Defence(position, math.inf, solutions)
        return Defence(position, 2, solutions, symmetries=tuple(symmetries))
