"""Importing this makes boards, positions and results draw themselves in notebooks."""

from sudoku_models import Board, Position
from sudoku_models.display import html_of
from sudoku_verify.evidence.result import Result


@html_of.register
def _board(board: Board) -> str:
    return _position(Position(board))


@html_of.register
def _position(position: Position) -> str:
    from sudoku_verify.render.figure import Mark, figure_of
    from sudoku_verify.render.html import fragment

    clash = position.clash()
    marks = {clash.first.cell: Mark.CLASH, clash.second.cell: Mark.CLASH} if clash else {}
    caption = f"{position.board}" + (f"; illegal, as {clash}" if clash else "")
    return fragment(figure_of(position, marks, caption))


@html_of.register
def _result(result: Result) -> str:
    from sudoku_verify.render.html import fragment
    from sudoku_verify.render.report import report_of

    return fragment(report_of(result))
