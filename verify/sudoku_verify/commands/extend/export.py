"""A position's whole formula, with none of our deductions in it, for another solver."""

from sudoku_models import BadInput, Position
from sudoku_verify.runtime.deadline import NEVER, Deadline
from sudoku_verify.runtime.files import FileName, make_folder, replacing
from sudoku_verify.search import cnf, ground
from sudoku_verify.search.extension.engine import Engine

_FORMATS = {Engine.CADICAL: ("cnf", cnf.dimacs), Engine.Z3: ("smt2", ground.smtlib)}


def export_formula(
    position: Position, engine: Engine, folder: FileName, number: int, deadline: Deadline = NEVER
) -> None:
    """It is satisfiable just if the position is extendable. A time-out leaves no file."""
    board = position.board
    usual = board.cell_count * (board.dimensions + 2) * cnf.clause_bound([board.side])
    if usual + board.side * cnf.clause_bound(map(len, board.groups)) > cnf.MAX_CLAUSES:
        raise BadInput(f"cannot export the {board}: it needs over {cnf.MAX_CLAUSES:,} clauses")
    suffix, pieces = _FORMATS[engine]
    with replacing(make_folder(folder) / f"position-{number}.{suffix}") as file:
        for piece in pieces(cnf.of_position(position)):
            deadline.check()
            file.write(piece.encode())
