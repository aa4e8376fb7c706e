"""The bounded game, put to Z3 or written out for another solver."""

from pathlib import Path

from sudoku_models import Board, Position, Role
from sudoku_verify.commands.trap.bounded_game import require_small, spoiler_wins_within
from sudoku_verify.commands.trap.result import TrapResult
from sudoku_verify.runtime.deadline import NEVER, Deadline
from sudoku_verify.runtime.files import FileName, make_folder, write_text
from sudoku_verify.runtime.threads import using_z3
from sudoku_verify.solvers.z3_solver import Z3Solver, smtlib


@using_z3()
def wins_in_z3(start: Position, first: Role, moves: int, deadline: Deadline = NEVER) -> bool | None:
    """Whether Spoiler wins in so many moves, or None if Z3 gives up."""
    solver = Z3Solver()
    solver.add(spoiler_wins_within(start, first, moves))
    return solver.check(deadline=deadline)


def prepare(board: Board, folder: FileName) -> None:
    """Refuse a hopeless export before the search."""
    require_small(board)
    make_folder(folder)


@using_z3()
def export(result: TrapResult, folder: FileName, deadline: Deadline) -> None:
    """A formula for each bound: `sat` for the win, and `unsat` for what is too few."""
    start, least = result.position, result.at_least
    too_few = (start.board.cell_count - len(start.moves) + 1) // 2 if least is None else least - 1
    for moves in (result.moves, too_few):
        if moves is not None and moves >= 0:
            deadline.check()
            script = smtlib(spoiler_wins_within(start, result.first, moves))
            write_text(Path(folder, f"spoiler-wins-within-{moves}.smt2"), script)
