"""Solver's side of the proof: defences, and the solutions on which they rest."""

import math
from collections.abc import Sequence

from attrs import frozen

from sudoku_verify.commands.extend.decide import Refuted, decide
from sudoku_verify.commands.trap.table import Table
from sudoku_verify.commands.trap.turns import Turn, orbit
from sudoku_verify.commands.trap.wins import Trap
from sudoku_verify.runtime.deadline import Deadline
from sudoku_verify.search.completion import complete
from sudoku_verify.search.layout import bits, lowest

_GLANCE_LIMIT = 5000
"""Beyond this many moves, the formula of the whole board costs more than it saves."""
_STRIDE = 97
"""Wishes that are spread over the board are more often granted together."""


@frozen(eq=False)
class Defence:
    """From this position, at his turn, Spoiler `needs` at least so many moves: infinitely many if
    Solver wins. Each of his moves is in one of the `solutions`, or has one of the `replies`."""

    position: int
    needs: float
    solutions: tuple[int, ...] = ()
    replies: tuple["Reply", ...] = ()
    symmetries: tuple[Turn, ...] = ()


@frozen(eq=False)
class Reply:
    """Spoiler's `play` and Solver's `reply` lead to the defence's position, once that is turned."""

    play: int
    reply: int
    defence: Defence
    turn: Turn | None


class Completions:
    """Finds solutions, or the refutations that show there are none."""

    def __init__(self, table: Table, deadline: Deadline) -> None:
        self._table, self._deadline = table, deadline

    def complete(self, position: int, play: int = 0) -> int | Trap:
        """A solution that holds the position and `play`, or else the trap that `play` springs."""
        table = self._table
        match decide(table.position(position | play), self._deadline):
            case Refuted(core, steps):
                return Trap(table.set_of(core) & ~play, play, play, play.bit_count(), steps=steps)
            case completed:
                return table.set_of(completed.solution)

    def cover(self, position: int, symmetries: Sequence[Turn], known: list[int]) -> Defence | Trap:
        """Solutions that hold every legal move between them, or a win in at most one move.

        The `known` solutions are tried first, and new ones join them.
        """
        legal = uncovered = self._table.legal(position)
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
        """Ask for many of the wanted moves at once, and for fewer if that is too many."""
        table, wishes, left = self._table, list[int](), wanted
        if table.layout.move_count <= _GLANCE_LIMIT:
            clues = [move + 1 for move in bits(position)]
            while left and len(wishes) < 2 * table.side:
                skip = len(wishes) * _STRIDE % left.bit_length()
                wish = lowest(left >> skip) + skip
                wishes.append(wish + 1)
                left &= ~table.conflicts[wish]
            while wishes:
                if found := complete(table.layout, clues + wishes, budget=500).solutions:
                    return table.set_of_numbers(table.layout.numbers_in(found[0]))
                del wishes[len(wishes) // 2 :]
        return self.complete(position, wanted & -wanted)
