"""Sort a position's legal moves into safe, forced and fatal ones."""

from collections import Counter
from typing import Any

from attrs import evolve

from sudoku_verify.evidence.certificates import move_lists
from sudoku_verify.runtime.errors import Stopped
from sudoku_verify.search.extension.pencil import Pencil
from sudoku_verify.search.extension.proper import Part
from sudoku_verify.search.extension.search import Search, Solution, rows_of

# What is settled must still be checked before the time runs out.
_SHARE_FOR_SEARCHING = 0.75


def sorted_moves(search: Search, clues: list[int], solution: Solution | None) -> Part:
    """A `moves` claim for a legal position, given a solution if it has one."""
    share = search.deadline.within(search.deadline.remaining * _SHARE_FOR_SEARCHING)
    sorter = _Sorter(evolve(search, deadline=share), clues)
    reason = {}
    try:
        if solution is None:
            sorter.refute_all()
        else:
            sorter.prove_fatal(sorter.find_safe(solution))
    except Stopped as stop:
        reason["reason"] = str(stop)
    found = {"safe": sorter.safe, "forced": sorter.forced, "fatal": sorter.fatal}
    moves = {kind: tuple(map(search.layout.move, sorted(each))) for kind, each in found.items()}
    claim: dict[str, Any] = {kind: move_lists(each) for kind, each in moves.items()}
    if not reason:
        claim["complete"] = True
    return Part({**moves, "moves_complete": not reason, **reason}, claim, sorter.evidence)


class _Sorter:
    """A move joins a list only together with its evidence, so the work can stop at any point."""

    def __init__(self, search: Search, clues: list[int]) -> None:
        self.search, self.clues = search, clues
        allows = Pencil.of(search.layout, clues).allows
        self.unsettled = set(filter(allows, range(1, search.layout.move_count + 1)))
        self.safe, self.forced, self.fatal = list[int](), list[int](), list[int]()
        self.evidence: list[Any] = []

    def refute_all(self) -> None:
        if self.unsettled:
            self.evidence += self.search.steps(self.clues)
        self.fatal = sorted(self.unsettled)

    def find_safe(self, first: Solution) -> list[int]:
        """Returns the other moves, which the search finds in no solution."""
        search, clues = self.search, self.clues
        self._vouch(first)
        # A proper puzzle takes this one search, however many moves it has.
        if self.safe and (second := search.solution(clues, self.safe[:])):
            self._vouch(second)
            for move in sorted(self.unsettled):
                if move in self.unsettled and (solution := self._solution_with(move)):
                    self._vouch(solution)
        return sorted(self.unsettled)

    def prove_fatal(self, moves: list[int]) -> None:
        """One proof of the forced moves serves every move that conflicts with them."""
        search, side = self.search, self.search.layout.side
        choices = Counter((move - 1) // side for move in self.safe)
        if forced := sorted(move for move in self.safe if choices[(move - 1) // side] == 1):
            self.evidence += search.steps(self.clues, forced)
            self.forced = forced
        allows = Pencil.of(search.layout, self.clues + forced).allows
        self.fatal = [move for move in moves if not allows(move)]
        for move in filter(allows, moves):
            self.evidence += search.steps([*self.clues, *forced, move])
            self.fatal.append(move)

    def _solution_with(self, move: int) -> Solution | None:
        """One solution vouches for many moves, so ask for one with many that are unsettled."""
        clues = [*self.clues, move]
        self.search.deadline.check()
        found = self.search.run_completer(clues, wanted=self.unsettled)
        if found.solutions or found.is_exhaustive:
            return next(iter(found.solutions), None)
        return self.search.solution(clues)

    def _vouch(self, solution: Solution) -> None:
        layout = self.search.layout
        if new := self.unsettled.intersection(layout.numbers_in(solution)):
            self.evidence.append(rows_of(solution, layout))
            self.safe += new
            self.unsettled -= new
