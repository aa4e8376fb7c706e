"""The bounded game, written out for another solver."""

from pathlib import Path

from sudoku_models import Board, Role
from sudoku_verify.commands.trap.result import TrapResult
from sudoku_verify.encoding.bounded_game import require_small, spoiler_wins_within
from sudoku_verify.runtime.deadline import Deadline
from sudoku_verify.runtime.files import FileName, make_folder, write_text
from sudoku_verify.runtime.threads import using_z3
from sudoku_verify.solvers.z3_solver import smtlib


def prepare(board: Board, folder: FileName) -> None:
    """Refuse a hopeless export before the search."""
    require_small(board)
    make_folder(folder)


@using_z3()
def export(result: TrapResult, folder: FileName, deadline: Deadline) -> None:
    """A formula for each bound: `sat` for the win, and `unsat` for what is too few."""
    start, least = result.position, result.at_least
    all_his_moves = result.game.moves_of(Role.SPOILER, start.board.cell_count - len(start.moves))
    too_few = all_his_moves if least is None else least - 1
    for moves in (result.moves, too_few):
        if moves is not None and moves >= 0:
            deadline.check()
            script = smtlib(spoiler_wins_within(start, result.game, moves))
            write_text(Path(folder, f"spoiler-wins-within-{moves}.smt2"), script)
