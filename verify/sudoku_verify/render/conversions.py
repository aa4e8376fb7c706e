"""What the command line prints and writes, for callers in Python."""

from collections.abc import Iterable
from typing import Any

from sudoku_models import BadInput, Board, Cell, Position
from sudoku_verify.arguments import position_of, require_type
from sudoku_verify.evidence.result import Result
from sudoku_verify.render import svg, tikz
from sudoku_verify.render.figure import Figure, Mark, figure_of
from sudoku_verify.render.html import page
from sudoku_verify.render.json import record_of
from sudoku_verify.render.report import report_of
from sudoku_verify.render.rows import row_of
from sudoku_verify.render.summary import summary
from sudoku_verify.render.terminal import text_of


def to_text(result: Result, width: int = 80) -> str:
    require_type("the result", result, Result)
    return text_of(report_of(result), width)


def to_json(result: Result) -> dict[str, Any]:
    """The object that `--json` prints."""
    require_type("the result", result, Result)
    return record_of(result)


def to_html(*results: Result) -> str:
    """The page that `--html` writes."""
    for result in results:
        require_type("each result", result, Result)
    return page([report_of(result) for result in results])


def to_summary(results: Iterable[Result], format: str = "md") -> str:
    """The table that `--summary` writes, as `md`, `csv` or `tex`. It keeps no result."""
    require_type("the results", results, Iterable)
    rows = []
    for result in results:
        require_type("each result", result, Result)
        rows.append(row_of(result))
    return summary(rows, format)


def to_svg(subject: Board | Position | Result, circled: Iterable[Cell] = ()) -> str:
    """A board or a position, with any cells `circled`; or the main board of a result."""
    return svg.drawing(_figure(subject, circled))


def to_tikz(subject: Board | Position | Result, circled: Iterable[Cell] = ()) -> str:
    """What `to_svg` draws, as a TikZ picture."""
    return tikz.drawing(_figure(subject, circled))


def _figure(subject: Board | Position | Result, circled: Iterable[Cell]) -> Figure:
    require_type("the subject", subject, Board, Position, Result)
    if not isinstance(subject, Result):
        return figure_of(position_of(subject), dict.fromkeys(circled, Mark.FOCUS))
    if figure := report_of(subject).main_figure():
        return figure
    raise BadInput("this result has no board to draw")
