"""A narrow search that finds long wins: Spoiler attacks one unit, with the labels that it lacks.

It proves what it finds, and its failure proves nothing. An entry outside the unit, with a label
that the unit holds, can only be in Spoiler's way. So it is dropped, and its cell is *marked*:
Spoiler may not use it, though Solver may. That folds most of Solver's replies into a few states.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cache
from typing import NamedTuple

from sudoku_verify.search.layout import bits, lowest
from sudoku_verify.search.move_sets import MoveSets, union
from sudoku_verify.search.symmetry import Symmetries, Symmetry, one_of_each
from sudoku_verify.search.traps.wins import Answers, Blocks, Case, Trap

_WIDTH = 3
"""Spoiler tries this many moves in the unit, and in the endgame as many outside it."""
_ENDGAME = 3


class _Scope(NamedTuple):
    lacking: int  # the moves with a label that the unit lacks
    near: int  # the moves in sight of one of its empty cells
    unmet: list[int]  # its requirements


class _Won(NamedTuple):
    trap: Trap
    position: int
    marks: int


class Chase:
    def __init__(
        self, sets: MoveSets, symmetries: Symmetries, unit: int, tick: Callable[[], None]
    ) -> None:
        layout = sets.layout
        self._sets, self._symmetries, self._tick = sets, symmetries, tick
        self._blocks = Blocks(sets)
        self._cells = [sets.ways[cell] for cell in layout.units[unit]]
        self._labels = [sets.ways[layout.holds(unit, label)] for label in range(sets.side)]
        self._inside = union(self._cells)
        self._scope = cache(self._scope_of)
        self._keeps_unit = cache(lambda symmetry: symmetry(self._inside) == self._inside)
        self._pieces = {ways: self._pieces_of(ways) for ways in self._cells + self._labels}
        self._won: dict[bytes, list[_Won]] = defaultdict(list)
        self._failed: dict[tuple[int, int], int] = {}

    def spoiler(self, position: int, moves: int, marks: int = 0) -> Case | None:
        """A win in so many moves, at Spoiler's turn."""
        sets, symmetries = self._sets, self._symmetries
        position, marks = self._reduced(position, marks)
        lacking, near, unmet = self._scope(position & self._inside)
        allowed = sets.legal(position) & lacking & near & ~marks
        block = self._blocks.find(position, unmet, allowed)
        moves = min(moves, len(unmet) // 2 + 1)
        if block or moves <= 1 or self._failed.get((position, marks), 0) >= moves:
            return block
        self._tick()
        # Where lines cannot move, a trap that spares these marks may have been found for others.
        told = marks if symmetries.moves_lines else 0
        key = symmetries.key(position, told)
        for won in self._won[key]:
            if won.trap.moves <= moves:
                case = Case.of(
                    won.trap, symmetries.between(won.position, position, won.marks, told)
                )
                if not case.zone & ~allowed:
                    return case
        for play, left in self._attempts(position, moves, marks, allowed):
            if trap := self._solver(position | play, left, marks, play):
                self._won[key].append(_Won(trap, position, told))
                return Case.of(trap)
        self._failed[position, marks] = moves
        return None

    def _solver(self, position: int, moves: int, marks: int, play: int) -> Trap | None:
        """A win in so many more moves, at Solver's turn after Spoiler's `play`."""
        position, marks = self._reduced(position, marks)
        # If Spoiler cannot win against a pass, a real reply will hardly help him.
        passed = self.spoiler(position, moves, marks)
        if passed is None:
            return None
        symmetries = self._fixing(position, marks) if moves > 1 else ()
        answers = Answers(self._sets, position, symmetries)
        answers.add(passed)
        while replies := answers.unanswered:
            reply = 1 << lowest(replies & self._inside or replies)
            case = self.spoiler(position | reply, moves, marks)
            if case is None:
                return None
            answers.add(case)
        return answers.trap(play)

    def _attempts(
        self, position: int, moves: int, marks: int, allowed: int
    ) -> Iterator[tuple[int, int]]:
        """Moves to try, each with the moves left after it. Forks come first, being cheap."""
        legal = self._sets.legal(position)
        plays = bits(one_of_each(allowed, self._fixing(position, marks)))
        ranked = sorted((self._outlook(play, position, legal, allowed), play) for play in plays)
        introduced = self._sets.with_labels_of(position & ~self._inside)
        for budget in sorted({2, moves}):
            promising = [1 << play for (_, cost), play in ranked if cost < budget]
            fills = [play for play in promising if play & self._inside]
            threats = [play for play in promising if not play & self._inside]
            if budget > _ENDGAME:
                # Taking up Solver's label turns her entry into a mark, as in row-fill.
                fills, threats = sorted(fills, key=lambda play: not play & introduced), []
            yield from ((play, budget - 1) for play in fills[:_WIDTH] + threats[:_WIDTH])

    def _reduced(self, position: int, marks: int) -> tuple[int, int]:
        lacking, near, _ = self._scope(position & self._inside)
        kept, in_cells_of = position & (lacking | self._inside), self._sets.in_cells_of
        return kept, (marks | in_cells_of(position ^ kept)) & near & ~in_cells_of(kept)

    def _scope_of(self, inside: int) -> _Scope:
        sets = self._sets
        empty = [ways for ways in self._cells if not ways & inside]
        return _Scope(
            lacking=sets.everything ^ sets.with_labels_of(inside),
            near=union(sets.conflicts[move] for ways in empty for move in bits(ways)),
            unmet=[ways for ways in self._labels if not ways & inside] + empty,
        )

    def _fixing(self, position: int, marks: int) -> list[Symmetry]:
        return list(filter(self._keeps_unit, self._symmetries.fixing(position, marks)))

    def _outlook(self, play: int, position: int, legal: int, allowed: int) -> tuple[float, int]:
        """How safe the unit looks after this move, and how soon Spoiler could then block it."""
        free = ~self._sets.conflicts[play]
        unmet = self._scope((position | 1 << play) & self._inside).unmet
        costs = [self._cost(ways, legal & free, allowed & free) for ways in unmet]
        return -sum(0.5**cost for cost in costs), min(costs, default=self._sets.side)

    def _cost(self, ways: int, legal: int, allowed: int) -> int:
        """About how many moves in a row would block this requirement."""
        left, cost = ways & legal, 0
        pieces = sorted(self._pieces[ways], key=lambda pair: -(pair[0] & left).bit_count())
        for piece, others in pieces:
            if (left & piece).bit_count() > 1 and others & allowed:
                free = ~self._sets.conflicts[lowest(others & allowed)]
                left, allowed, cost = left & free, allowed & free, cost + 1
        return cost + left.bit_count()

    def _pieces_of(self, ways: int) -> list[tuple[int, int]]:
        """Sets of several ways that one move can bar, each with the moves that do."""
        slots = {slot for move in bits(ways) for slot in self._sets.layout.slots(move)}
        crossing = {self._sets.takers[slot] for slot in slots}
        pieces = [(other & ways, other & ~ways) for other in sorted(crossing - {ways})]
        return [(piece, others) for piece, others in pieces if piece.bit_count() > 1]
