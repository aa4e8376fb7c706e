"""Reports as text."""

import re
from collections.abc import Iterable, Iterator
from io import StringIO
from itertools import pairwise
from textwrap import wrap

from sudoku_verify.evidence.result import ExitCode
from sudoku_verify.render.figure import Figure, Mark, Square
from sudoku_verify.render.report import Block, Report, Steps, Table, Text

_BRACKETS = {Mark.NEW: "[{}]", Mark.FOCUS: "({})", Mark.CLASH: "!{}!"}
_STYLES = {Mark.ADDED: "cyan", Mark.NEW: "bold green", Mark.FOCUS: "yellow", Mark.CLASH: "bold red"}
_HEADLINE_STYLES = {ExitCode.YES: "bold green", ExitCode.UNKNOWN: "bold yellow"}
_CONTROLS = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    """Users' names and titles stay text: they cannot move the cursor or recolour a verdict."""
    return _CONTROLS.sub(lambda match: ascii(match[0])[1:-1], text)


def text_of(report: Report, width: int = 80, colour: bool = False) -> str:
    style = _HEADLINE_STYLES.get(report.result.exit_code, "bold red")
    headline = (_styled(line, style, colour) for line in _wrapped(report.headline, width, "  "))
    return "\n".join(headline) + "\n" + blocks_text(report.blocks, width, colour)


def blocks_text(blocks: Iterable[Block], width: int = 80, colour: bool = False) -> str:
    """Paragraphs run on, and anything else stands between empty lines."""
    lines: list[str] = []
    after_text = True
    for block in blocks:
        if shown := list(_block_lines(block, width, colour)):
            is_text = isinstance(block, Text)
            lines += shown if is_text and after_text else ["", *shown]
            after_text = is_text
    return "".join(f"{line}\n" for line in lines)


def figure_lines(figure: Figure, colour: bool = False) -> Iterator[str]:
    """A whole board without marks gets no row or column names, so that it reads back as a grid."""
    squares = [square for row in figure.squares for square in row]
    marked = any(square.mark in _BRACKETS for square in squares)
    named = marked or not figure.whole
    size = max(len(square.text or ".") for square in squares) + (2 if marked else 1)
    size = max(size, *(len(name) + 1 for name in figure.column_names)) if named else size
    margin = max(map(len, figure.row_names)) + 1 if named else 0
    columns = range(len(figure.column_names))
    # A gap follows each column that has a wall to its right in some row.
    gaps = {j for row in figure.squares for j in columns if _wall_after(row, j)} | {columns[-1]}
    pad = "" if marked else " "

    def rule(walls: list[bool]) -> str:
        parts = [
            ("-" if wall else " ") * (size + len(pad) * (j in gaps)) for j, wall in enumerate(walls)
        ]
        joints = ["+" if j in gaps else "" for j in columns]
        return " " * margin + "+" + "".join(map(str.__add__, parts, joints))

    def row_line(name: str, row: tuple[Square, ...]) -> str:
        line = (name if named else "").ljust(margin) + "|"
        for j, square in enumerate(row):
            line += _square_text(square, size, marked, colour)
            if j in gaps:
                line += pad + ("|" if j == columns[-1] or _wall_after(row, j) else " ")
        return line

    if named:
        names = (
            name.rjust(size - marked).ljust(size) + (pad + " ") * (j in gaps)
            for j, name in enumerate(figure.column_names)
        )
        yield (" " * (margin + 1) + "".join(names)).rstrip()
    yield rule([True for _ in columns])
    yield row_line(figure.row_names[0], figure.squares[0])
    for name, (above, row) in zip(figure.row_names[1:], pairwise(figure.squares), strict=True):
        if any(walls := [a.group != b.group for a, b in zip(above, row, strict=True)]):
            yield rule(walls)
        yield row_line(name, row)
    yield rule([True for _ in columns])


def _wall_after(row: tuple[Square, ...], j: int) -> bool:
    return j + 1 < len(row) and row[j].group != row[j + 1].group


def _square_text(square: Square, size: int, marked: bool, colour: bool) -> str:
    text = square.text or "."
    if marked:
        text = _BRACKETS.get(square.mark or Mark.ADDED, " {} ").format(text)
    padding = " " * (size - len(text))
    return padding + (_styled(text, _STYLES[square.mark], colour) if square.mark else text)


def _block_lines(block: Block, width: int, colour: bool) -> Iterator[str]:
    match block:
        case Text(text, verbatim):
            yield from [printable(text)] if verbatim else _wrapped(text, width)
        case Table():
            yield from _table_lines(block, width)
        case Figure():
            yield from figure_lines(block, colour)
            yield from _wrapped(block.caption, width)
        case Steps(title, steps, draw_each):
            yield from _wrapped(title, width)
            for number, step in enumerate(steps, 1):
                yield from _wrapped(f"{number:>3}. {step.text}", width, " " * 5)
                if draw_each and step.figure:
                    yield from (" " * 5 + line for line in figure_lines(step.figure, colour))


def _table_lines(block: Table, width: int) -> Iterator[str]:
    from rich import box, console, table

    grid = table.Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, padding=(0, 0, 0, 1))
    for heading in block.headings:
        grid.add_column(printable(heading), overflow="fold")
    for row in block.rows:
        grid.add_row(*map(printable, row))
    page = StringIO()
    console.Console(
        file=page, width=width, color_system=None, markup=False, emoji=False, force_jupyter=False
    ).print(grid)
    return (line.rstrip().replace("─", "-") for line in page.getvalue().splitlines())


def _wrapped(text: str, width: int, indent: str = "") -> list[str]:
    return wrap(
        printable(text),
        width,
        subsequent_indent=indent,
        break_long_words=False,
        break_on_hyphens=False,
    )


def _styled(text: str, style: str, colour: bool) -> str:
    if not colour:
        return text
    from rich.style import Style

    return Style.parse(style).render(text)
