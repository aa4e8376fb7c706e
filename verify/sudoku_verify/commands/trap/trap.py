"""Who wins the Solver-Spoiler game, and how fast."""

import math
from collections.abc import Callable
from functools import cache

from attrs import evolve, frozen

from sudoku_models import BadInput, Board, Position, Role
from sudoku_models.games import require_legal
from sudoku_models.row_fill import RowFill
from sudoku_verify.arguments import position_of
from sudoku_verify.commands.trap import main_line
from sudoku_verify.commands.trap.bounds import Bounds
from sudoku_verify.commands.trap.result import TrapResult
from sudoku_verify.evidence.certificates import board_fields, move_lists
from sudoku_verify.evidence.result import Verdict
from sudoku_verify.evidence.run import settle
from sudoku_verify.runtime.deadline import Deadline, Progress, silent
from sudoku_verify.runtime.files import FileName, require_distinct
from sudoku_verify.runtime.stages import open_stages
from sudoku_verify.runtime.threads import using_z3
from sudoku_verify.search.traps.search import Search, is_searchable

_SMALL_SIDE = 6
"""Up to this side the complete search is quick, so the win is always the shortest."""
_CHASE_SIDE, _CHASE_SIDE_FOR_A_CERTIFICATE = 9, 12
"""Beyond this side, row-fill's theorem is far quicker than the narrow search."""
_LINE_SIDE = 25

_COUNT_OF_MOVES = (
    "Row-fill's length is counted on paper: a move for each empty cell of its row but the last"
    " two, then a fork and a block."
)
_ANY_OPENING = "A symmetry of the board takes any first move to row-fill's opening."


def trap(
    start: Board | Position,
    *,
    first: Role | str = Role.SOLVER,
    shortest: bool = False,
    depth: int | None = None,
    timeout: float | None = None,
    certificate: FileName | None = None,
    export: FileName | None = None,
    progress: Progress = silent,
    checkpoint: FileName | None = None,
    jobs: int | None = 1,
    scheduler: str | None = None,
) -> TrapResult:
    """Settle the Solver-Spoiler game from a position, or from an empty board.

    With `shortest`, also prove that Spoiler has no faster win. With `depth`, look for no win of
    more moves than that. Where that or the `timeout` stops the search, the verdict is `unknown`
    and the result holds the bounds so far. `export` is a folder for the bounds as formulas.
    A `checkpoint` file lets a stopped search resume. `jobs=None` starts a process for each core.
    """
    position = position_of(start)
    require_legal(position)
    if first not in list(Role):
        raise BadInput(f"first must be solver or spoiler, not {first!r}")
    if depth is not None and (type(depth) is not int or depth < 0):
        raise BadInput(f"the depth must be a whole number from 0 up, not {depth!r}")
    require_distinct({"--checkpoint": checkpoint, "--certificate": certificate}, ())
    deadline = Deadline(timeout)
    if export is not None:
        with using_z3():  # Z3 takes longer to import than a small board takes to settle
            from sudoku_verify.commands.trap import formula
        formula.prepare(position.board, export)
    board, first = position.board, Role(first)
    question = TrapResult(verdict=Verdict.UNKNOWN, board=board, position=position, first=first)
    game = {"trap": board_fields(board), "start": move_lists(position), "first": first.value}
    origin = f", from {position}" if position.moves else ""
    words = f"traps on the {board}, with {first.title()} first{origin}"
    with (
        open_stages(
            deadline,
            progress,
            jobs=jobs,
            scheduler=scheduler,
            checkpoint=checkpoint,
            search=game,
            words=words,
        ) as stages,
        Bounds(question, deadline, progress, keep=certificate is not None) as bounds,
    ):
        search = cache(lambda: Search(board, stages))
        run = _Run(bounds, search, deadline, shortest, math.inf if depth is None else depth)

        def answer() -> TrapResult:
            obstacle = run.solve(_CHASE_SIDE_FOR_A_CERTIFICATE if certificate else _CHASE_SIDE)
            if export is not None:
                formula.export(bounds.result, export, deadline)
            return run.so_far(certificate, obstacle)

        def stopped() -> TrapResult:
            return evolve(run.so_far(certificate), verdict=Verdict.UNKNOWN, evidence=None)

        return settle(deadline, answer, stopped)


@frozen
class _Run:
    bounds: Bounds
    search: Callable[[], Search]
    deadline: Deadline
    shortest: bool
    depth: float

    def solve(self, chase_side: int) -> str:
        """The quick ways to a win, then the complete search. Returns what may have stopped it."""
        bounds, start = self.bounds, self.bounds.result.position
        board = start.board
        has_theorem = board.is_plain and len(start.moves) <= 1 and board.side > _SMALL_SIDE
        if not has_theorem or board.side <= chase_side:
            self._deepen(math.inf if board.side <= _SMALL_SIDE else 1)
            self._chase()
        if has_theorem and bounds.most == math.inf:
            self._cite_row_fill()
        if not self._is_settled and is_searchable(board):
            self._deepen(math.inf)
        if not is_searchable(board):
            return "the board is too large to search"
        return f"the search stops at depth {self.depth}"

    def so_far(self, certificate: FileName | None, obstacle: str | None = None) -> TrapResult:
        bounds, result = self.bounds, self.bounds.result
        if certificate is not None and not bounds.write(certificate, both=self.shortest):
            result = evolve(result, notes=("No certificate was written, as this run made none.",))
        result = evolve(result, optimal=self._is_optimal)
        if self._is_settled:
            solver_wins = bounds.least == math.inf
            verdict = Verdict.SOLVER_WINS if solver_wins else Verdict.SPOILER_WINS
            return evolve(result, verdict=verdict)
        return evolve(result, evidence=None, reason=obstacle)

    @property
    def _is_optimal(self) -> bool:
        return self.bounds.least == self.bounds.most < math.inf

    @property
    def _is_settled(self) -> bool:
        least, most = self.bounds.least, self.bounds.most
        return least == most or (most < math.inf and most <= self.depth and not self.shortest)

    def _deepen(self, limit: float) -> None:
        """Raise the lower bound until it meets the upper, or passes the limit."""
        bounds, search, question = self.bounds, self.search(), self.bounds.result
        start = search.sets.set_of(question.position)
        while bounds.least < bounds.most and bounds.least <= min(limit, self.depth):
            moves = int(bounds.least)
            search.task = f"{self._range()}; every game of {moves}"
            bounds.add(search, search.settle(start, question.first, moves))
        if bounds.least == bounds.most:
            self._draw()

    def _chase(self) -> None:
        """Lower the upper bound for as long as the narrow search succeeds."""
        bounds, search, question = self.bounds, self.search(), self.bounds.result
        start, longest = search.sets.set_of(question.position), search.sets.side + 1
        while (moves := int(min(bounds.most - 1, self.depth, longest))) >= bounds.least:
            search.task = f"{self._range()}; seeking a win in {moves}"
            found = search.chase(start, question.first, moves)
            if found is None:
                return
            bounds.add(search, found)
            self._draw()

    def _cite_row_fill(self) -> None:
        """One entry is a game's first move, so the other player is the one who began."""
        question = self.bounds.result
        board, entries = question.position.board, len(question.position.moves)
        opener = question.first.other if entries else question.first
        moves = board.side - 1 + (opener is Role.SPOILER and not entries)
        if moves > self.depth:
            return
        with using_z3():
            from sudoku_verify.commands.prove.prove import prove

        proof = prove(RowFill.name, board, first=opener, timeout=self.deadline.remaining)
        self.deadline.check()
        if proof.verdict is Verdict.PROVED:
            turned = (_ANY_OPENING,) if entries and opener is Role.SPOILER else ()
            self.bounds.result = evolve(
                question,
                moves=moves,
                evidence=proof.evidence,
                strategy=RowFill.name,
                assumes=(*proof.assumes, _COUNT_OF_MOVES, *turned),
            )
            self._draw()

    def _draw(self) -> None:
        bounds = self.bounds
        result = evolve(bounds.result, optimal=self._is_optimal)
        if bounds.trap:
            bounds.result = main_line.by_trap(result, self.search(), bounds.trap)
        elif bounds.least == math.inf:
            bounds.result = main_line.by_defence(result, self.search())
        elif result.strategy and result.position.board.side <= _LINE_SIDE:
            bounds.result = main_line.by_row_fill(result, self.search())

    def _range(self) -> str:
        least, most = self.bounds.least, self.bounds.most
        return f"Spoiler needs {least} {'or more' if most == math.inf else f'to {most}'} moves"
