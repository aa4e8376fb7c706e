"""Solver's side of the proof: defences, and the solutions on which they rest."""

import math
from collections.abc import Sequence

from attrs import frozen

from sudoku_verify.runtime.deadline import Deadline
from sudoku_verify.search.completion import sparse_solution
from sudoku_verify.search.extension.decide import Refuted, decide
from sudoku_verify.search.layout import bits
from sudoku_verify.search.move_sets import MoveSets
from sudoku_verify.search.symmetry import Symmetry, orbit
from sudoku_verify.search.traps.wins import Trap


@frozen(eq=False)
class Defence:
    """From this position, at his turn, Spoiler `needs` at least so many moves: infinitely many if
    Solver wins. Each of his moves is in one of the `solutions`, or has one of the `replies`.

    A promised one has neither: its proof is left to `Endgames`.
    """

    position: int
    needs: float
    solutions: tuple[int, ...] = ()
    replies: tuple["Reply", ...] = ()
    symmetries: tuple[Symmetry, ...] = ()
    is_promised: bool = False


@frozen(eq=False)
class Reply:
    """Spoiler's `play` and Solver's `reply` lead to the defence's position, once that is turned."""

    play: int
    reply: int
    defence: Defence
    symmetry: Symmetry | None


def mildest_first(sets: MoveSets, position: int, among: int = -1) -> list[int]:
    """The legal moves, each as a set. One that bars few others meets requirements that were close
    to being blocked, which makes it a good guess at Solver's best reply."""
    legal, conflicts = sets.legal(position), sets.conflicts
    ranked = sorted(bits(legal & among), key=lambda move: (conflicts[move] & legal).bit_count())
    return [1 << move for move in ranked]


class Solutions:
    """Finds solutions, or the refutations that show there are none."""

    def __init__(self, sets: MoveSets, deadline: Deadline) -> None:
        self._sets, self._deadline = sets, deadline

    def complete(self, position: int, play: int = 0) -> int | Trap:
        """A solution that holds the position and `play`, or else the trap that `play` springs."""
        sets = self._sets
        match decide(sets.position(position | play), self._deadline):
            case Refuted(core, steps):
                return Trap(sets.set_of(core) & ~play, play, play, play.bit_count(), steps=steps)
            case completed:
                return sets.set_of(completed.solution)

    def cover(
        self, position: int, symmetries: Sequence[Symmetry], known: list[int]
    ) -> Defence | Trap:
        """Solutions that hold every legal move between them, or a win in at most one move.

        The `known` solutions are tried first, and new ones join them.
        """
        legal = uncovered = self._sets.legal(position)
        offers, chosen = [s for s in known if s & position == position], list[int]()
        while uncovered or not chosen:
            solution = max(offers, key=lambda s: (s & uncovered).bit_count(), default=0)
            if not solution & uncovered:
                found = self._holding_some(position, uncovered)
                if isinstance(found, Trap):
                    return found
                solution = found
                known.append(solution)
            if not legal & ~solution:
                return Defence(position, math.inf, (solution,))
            chosen.append(solution)
            uncovered &= ~orbit(solution & uncovered, symmetries)
        return Defence(position, 2, tuple(chosen), symmetries=tuple(symmetries))

    def _holding_some(self, position: int, wanted: int) -> int | Trap:
        """A solution with the first of the wanted moves, and as many more as come easily."""
        sets, first = self._sets, wanted & -wanted
        clues, wishes = list(bits(position | first)), list(bits(wanted))
        if labels := sparse_solution(sets.layout, clues, wishes, 0, self._deadline):
            return sets.solution(labels)
        return self.complete(position, first)
