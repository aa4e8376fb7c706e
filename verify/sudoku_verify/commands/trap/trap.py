"""Who wins the Solver-Spoiler game, and how fast."""

import math

from attrs import evolve

from sudoku_models import BadInput, Board, Position, Role
from sudoku_models.games import Turns, game_for, require_legal
from sudoku_verify.arguments import position_of
from sudoku_verify.commands.trap import any_turns
from sudoku_verify.commands.trap.alternating import Alternating
from sudoku_verify.commands.trap.bounds import Bounds
from sudoku_verify.commands.trap.result import TrapResult
from sudoku_verify.evidence.certificates import board_fields, move_lists
from sudoku_verify.evidence.result import Verdict
from sudoku_verify.evidence.run import settle
from sudoku_verify.evidence.verifying import verifying
from sudoku_verify.runtime.deadline import Deadline, Progress, silent
from sudoku_verify.runtime.files import FileName, require_distinct
from sudoku_verify.runtime.stages import open_stages
from sudoku_verify.runtime.threads import using_z3
from sudoku_verify.search.move_sets import is_searchable


def trap(
    start: Board | Position,
    *,
    first: Role | str | None = None,
    turns: Turns | None = None,
    misere: bool = False,
    shortest: bool = False,
    depth: int | None = None,
    timeout: float | None = None,
    certificate: FileName | None = None,
    verified: bool = False,
    export: FileName | None = None,
    progress: Progress = silent,
    checkpoint: FileName | None = None,
    jobs: int | None = 1,
    scheduler: str | None = None,
) -> TrapResult:
    """Settle the Solver-Spoiler game from a position, or from an empty board.

    Solver begins, unless `first` or the order of `turns` says otherwise. `misere` is refused.
    With `shortest`, also prove that Spoiler has no faster win. With `depth`, look for no win of
    more moves than that. Where that or the `timeout` stops the search, the verdict is `unknown`
    and the result holds the bounds so far. `export` is a folder for the bounds as formulas.
    A `checkpoint` file lets a stopped search resume. `jobs=None` starts a process for each core.
    With `verified`, the checker that is proved sound in Lean judges each certificate too.
    """
    position = position_of(start)
    require_legal(position)
    game = game_for(Role.SOLVER, turns=turns, misere=misere, first=first)
    if depth is not None and (type(depth) is not int or depth < 0):
        raise BadInput(f"the depth must be a whole number from 0 up, not {depth!r}")
    require_distinct({"--checkpoint": checkpoint, "--certificate": certificate}, ())
    deadline = Deadline(timeout)
    if export is not None:
        with using_z3():  # Z3 takes longer to import than a small board takes to settle
            from sudoku_verify.commands.trap import formula
        formula.prepare(position.board, export)
    board, first, deepest = position.board, Role(game.mover()), math.inf if depth is None else depth
    question = TrapResult(
        verdict=Verdict.UNKNOWN, board=board, position=position, first=first, turns=game.turns
    )
    asked = {"trap": board_fields(board), "start": move_lists(position), "first": first.value}
    origin = f", from {position}" if position.moves else ""
    with (
        open_stages(
            deadline,
            progress,
            jobs=jobs,
            scheduler=scheduler,
            checkpoint=checkpoint,
            search=asked | game.changes(),
            words=f"traps on the {board}, with {game.order}{origin}",
        ) as stages,
        Bounds(question, deadline, progress, keep=certificate is not None) as bounds,
    ):

        def answer() -> TrapResult:
            with verifying(verified, deadline, progress):
                if game.alternates:
                    steps = Alternating(bounds, stages, shortest, deepest)
                    steps.solve(wants_certificate=verified or certificate is not None)
                else:
                    any_turns.deepen(bounds, stages, deepest)
            if export is not None:
                formula.export(bounds.result, export, deadline)
            result = so_far()
            if bounds.least == math.inf:
                return evolve(result, verdict=Verdict.SOLVER_WINS)
            if bounds.is_optimal or (bounds.most < math.inf and not shortest):
                return evolve(result, verdict=Verdict.SPOILER_WINS)
            too_deep = f"the search stops at depth {depth}"
            reason = too_deep if is_searchable(board) else "the board is too large to search"
            return evolve(result, evidence=None, reason=reason)

        def so_far() -> TrapResult:
            result = evolve(bounds.result, optimal=bounds.is_optimal)
            if certificate is None or bounds.write(certificate, both=shortest):
                return result
            return evolve(result, notes=("No certificate was written, as this run made none.",))

        return settle(deadline, answer, lambda: evolve(so_far(), evidence=None))
