"""The complete search and the chase on one board, behind one door. They need alternate turns."""

from collections.abc import Callable
from functools import cache
from typing import TypeVar

from sudoku_models import Board, Role
from sudoku_verify.runtime.stages import Stages
from sudoku_verify.runtime.work import Work
from sudoku_verify.search.layout import lowest
from sudoku_verify.search.move_sets import move_sets_of
from sudoku_verify.search.symmetry import Symmetries
from sudoku_verify.search.traps.chase import Chase
from sudoku_verify.search.traps.defences import Defence, Reply
from sudoku_verify.search.traps.endgames import Endgames
from sudoku_verify.search.traps.exact import Exact, FittedDefence
from sudoku_verify.search.traps.solutions import Solutions
from sudoku_verify.search.traps.wins import Answers, Case, Trap

Outcome = TypeVar("Outcome")

_UNITS_TO_CHASE = 3


class Search:
    """Each position is charged to `work`. A search that runs out goes on from its tables when it
    is asked again. With a `width`, the complete search is cut down to one for wins alone."""

    def __init__(self, board: Board, stages: Stages, width: int | None = None) -> None:
        self.sets = sets = move_sets_of(board)
        self.solutions = Solutions(sets, stages.deadline)
        self.endgames = Endgames(sets, stages)
        self.task = "searching"
        self.stages, self.work, self.positions = stages, Work(), 0
        self.cost = 200 + sets.layout.move_count // 4
        """The work of one position."""
        self.symmetries = symmetries = Symmetries(board)
        self._exact = Exact(sets, symmetries, self.solutions, self.endgames, self._tick, width)
        self._chase = cache(lambda unit: Chase(sets, symmetries, unit, self._tick))

    def settle(self, start: int, to_move: Role, moves: int) -> Trap | Defence:
        """A win in so many moves, or a defence from Spoiler's first turn that outlasts them.

        With no moves, that is the question whether the start is extendable.
        """
        if moves == 0 or self.sets.is_full(start):
            return self._extend(start, to_move)
        if to_move is Role.SOLVER:
            outcome = self.reply(start, moves)
            return outcome.defence if isinstance(outcome, Reply) else outcome
        proof = self._with_promises_kept(lambda: self._exact.spoiler(start, moves, []))
        return proof.defence if isinstance(proof, FittedDefence) else proof.trap

    def reply(self, position: int, moves: int) -> Trap | Reply:
        """At Solver's turn in an extendable position: a reply that outlasts so many moves."""
        return self._with_promises_kept(lambda: self._exact.solver(position, moves, []))

    def win(self, position: int, moves: int) -> Trap | None:
        """At Spoiler's turn, a win in so many moves. Nothing is spent on a defence's proof."""
        outcome = self._exact.spoiler(position, moves, [])
        return outcome.trap if isinstance(outcome, Case) else None

    def chase(self, start: int, to_move: Role, moves: int) -> Trap | None:
        """A win in so many moves, if the narrow search sees one."""
        if to_move is Role.SPOILER:
            case = self._chase_some_unit(start, moves)
            return case.trap if case and case.symmetry is None else None
        answers = Answers(self.sets, start, self.symmetries.fixing(start))
        while answers.unanswered:
            case = self._chase_some_unit(start | 1 << lowest(answers.unanswered), moves)
            if case is None:
                return None
            answers.add(case)
        return answers.trap(0)

    def _with_promises_kept(self, search: Callable[[], Outcome]) -> Outcome:
        while isinstance(outcome := search(), Reply | FittedDefence) and (
            broken := self.endgames.broken(outcome.defence, self.task)
        ):
            self._exact.retract(broken)
        return outcome

    def _extend(self, start: int, to_move: Role) -> Trap | Defence:
        solution = self.solutions.complete(start)
        if isinstance(solution, Trap):
            return solution
        rest = solution & ~start
        opening = rest & -rest if to_move is Role.SOLVER else 0
        return Defence(start | opening, 1 if rest else float("inf"), (solution,))

    def _chase_some_unit(self, position: int, moves: int) -> Case | None:
        sets, legal = self.sets, self.sets.legal(position)
        room = {
            unit: sum((sets.ways[cell] & legal).bit_count() for cell in cells)
            for unit, cells in enumerate(sets.layout.units)
        }
        units = sorted(filter(room.get, room), key=room.__getitem__)[:_UNITS_TO_CHASE]
        return next(filter(None, (self._chase(u).spoiler(position, moves) for u in units)), None)

    def _tick(self) -> None:
        self.stages.deadline.check()
        self.work.spend(self.cost)
        self.positions += 1
        if self.positions % 64 == 0:
            trail = " ".join(self._exact.trail[:2])
            self.stages.progress(f"{self.task}: {self.positions:,} positions {trail}".rstrip())
