"""A position's whole formula, with none of our deductions in it, for another solver."""

from sudoku_models import BadInput, Position
from sudoku_verify.commands.extend.options import Engine
from sudoku_verify.runtime.files import FileName, make_folder, write_text
from sudoku_verify.search import cnf, ground
from sudoku_verify.search.layout import layout_of


def export_formula(position: Position, engine: Engine, folder: FileName, number: int) -> None:
    """It is satisfiable just if the position is extendable."""
    board = position.board
    requirements = board.cell_count * (board.dimensions + 2)
    if requirements * cnf.clause_bound([board.side]) > cnf.MAX_CLAUSES:
        raise BadInput(f"cannot export the {board}: it needs over {cnf.MAX_CLAUSES:,} clauses")
    groups, variables = cnf.position_groups(position), layout_of(board).move_count
    stem = make_folder(folder) / f"position-{number}"
    if engine is Engine.Z3:
        write_text(f"{stem}.smt2", ground.assertions(groups, variables) + "(check-sat)\n")
    else:
        write_text(f"{stem}.cnf", cnf.dimacs(groups, variables))
