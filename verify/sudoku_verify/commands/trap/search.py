"""The two searches on one board, behind one door."""

from functools import cache
from itertools import count

from sudoku_models import BadInput, Board, Role
from sudoku_verify.commands.trap.chase import Chase
from sudoku_verify.commands.trap.defences import Completions, Defence, Reply
from sudoku_verify.commands.trap.exact import Exact, Held
from sudoku_verify.commands.trap.table import Table
from sudoku_verify.commands.trap.turns import Turns
from sudoku_verify.commands.trap.wins import Answers, Case, Trap
from sudoku_verify.runtime.deadline import Deadline, Progress, silent
from sudoku_verify.search.layout import lowest

MAX_MOVES = 1 << 15
"""The checker's limit too. It admits 32x32, and 8x8x8."""
_UNITS_TO_CHASE = 3


def is_searchable(board: Board) -> bool:
    return board.cell_count * board.side <= MAX_MOVES


class Search:
    def __init__(self, board: Board, deadline: Deadline, progress: Progress = silent) -> None:
        if not is_searchable(board):
            raise BadInput(f"the {board} is too large to search: it has over {MAX_MOVES} moves")
        self.table = table = Table(board)
        self.completions = Completions(table, deadline)
        self.task = "searching"
        self._deadline, self._progress, self._positions = deadline, progress, count(1)
        self._turns = turns = Turns(table)
        self.exact = Exact(table, turns, self.completions, self._tick)
        self._chase = cache(lambda unit: Chase(table, turns, unit, self._tick))

    def settle(self, start: int, to_move: Role, moves: int) -> Trap | Defence:
        """A win in so many moves, or a defence from Spoiler's first turn that outlasts them.

        With no moves, that is the question whether the start is extendable.
        """
        if moves == 0 or self.table.is_full(start):
            return self._extend(start, to_move)
        if to_move is Role.SOLVER:
            outcome = self.exact.solver(start, moves, [])
            return outcome.defence if isinstance(outcome, Reply) else outcome
        proof = self.exact.spoiler(start, moves, [])
        return proof.defence if isinstance(proof, Held) else proof.trap

    def chase(self, start: int, to_move: Role, moves: int) -> Trap | None:
        """A win in so many moves, if the narrow search sees one."""
        if to_move is Role.SPOILER:
            case = self._chase_some_unit(start, moves)
            return case.trap if case and case.turn is None else None
        answers = Answers(self.table, start, self._turns.fixing(self._turns.entries(start)))
        while answers.unanswered:
            case = self._chase_some_unit(start | 1 << lowest(answers.unanswered), moves)
            if case is None:
                return None
            answers.add(case)
        return answers.trap(0)

    def _extend(self, start: int, to_move: Role) -> Trap | Defence:
        solution = self.completions.complete(start)
        if isinstance(solution, Trap):
            return solution
        rest = solution & ~start
        opening = rest & -rest if to_move is Role.SOLVER else 0
        return Defence(start | opening, 1 if rest else float("inf"), (solution,))

    def _chase_some_unit(self, position: int, moves: int) -> Case | None:
        table, legal = self.table, self.table.legal(position)
        room = {
            unit: sum((table.ways[cell] & legal).bit_count() for cell in cells)
            for unit, cells in enumerate(table.layout.units)
        }
        units = sorted(filter(room.get, room), key=room.__getitem__)[:_UNITS_TO_CHASE]
        return next(filter(None, (self._chase(u).spoiler(position, moves) for u in units)), None)

    def _tick(self) -> None:
        self._deadline.check()
        if (positions := next(self._positions)) % 64 == 0:
            trail = " ".join(self.exact.trail[:2])
            self._progress(f"{self.task}: {positions:,} positions {trail}".rstrip())
