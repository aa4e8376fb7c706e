"""Figures as lines of text, which read back as input."""

from collections.abc import Iterator
from itertools import pairwise, zip_longest
from textwrap import wrap

from sudoku_verify.reading.alphabets import alphabet_of
from sudoku_verify.render.figure import Figure, Mark, Pencil, Square

_BRACKETS = {Mark.NEW: "[]", Mark.FOCUS: "()", Mark.CLASH: "!!"}
_SIGNS = {Pencil.SAFE: "+", Pencil.FORCED: "=", Pencil.FATAL: "x", Pencil.UNSETTLED: "?"}
_OVERLAY_SIGNS = {"diagonals": "\\ /", "shaded": ":", "paired": "~"}
_PENCIL_WIDTH = 5
_STYLES = {
    Mark.ADDED: "cyan",
    Mark.NEW: "bold green",
    Mark.FOCUS: "yellow",
    Mark.CLASH: "bold red",
    Pencil.SAFE: "green",
    Pencil.FORCED: "bold cyan",
    Pencil.FATAL: "red",
    Pencil.UNSETTLED: "yellow",
}

_Line = tuple[str, str | None]
"""One line of one square, and its style."""


def figure_lines(figure: Figure, colour: bool = False) -> Iterator[str]:
    grid = [[_square_lines(square, figure) for square in row] for row in figure.squares]
    size = max(len(text) for row in grid for lines in row for text, _ in lines)
    size = max(size, *(len(name) + 1 for name in figure.column_names))
    margin = max(map(len, figure.row_names)) + 1
    columns = range(len(figure.column_names))
    # A gap follows each column that has a wall to its right in some row.
    gaps = {j for row in figure.squares for j in columns if _wall_after(row, j)} | {columns[-1]}

    def rule(walls: list[bool]) -> str:
        parts = (("-" if wall else " ") * size + "+" * (j in gaps) for j, wall in enumerate(walls))
        return " " * margin + "+" + "".join(parts)

    def row_lines(i: int) -> Iterator[str]:
        row, name = figure.squares[i], figure.row_names[i]
        for pieces in zip_longest(*grid[i], fillvalue=("", None)):
            line = name.ljust(margin) + "|"
            for j, (text, style) in enumerate(pieces):
                line += " " * (size - len(text)) + styled(text, style, colour)
                if j in gaps:
                    line += "|" if j == columns[-1] or _wall_after(row, j) else " "
            yield line
            name = ""

    names = (
        name.rjust(size - 1) + " " * (1 + (j in gaps)) for j, name in enumerate(figure.column_names)
    )
    yield (" " * (margin + 1) + "".join(names)).rstrip()
    yield rule([True for _ in columns])
    yield from row_lines(0)
    for i, (above, row) in enumerate(pairwise(figure.squares), 1):
        if any(walls := [a.box != b.box for a, b in zip(above, row, strict=True)]):
            yield rule(walls)
        yield from row_lines(i)
    yield rule([True for _ in columns])


def key_lines(figure: Figure) -> Iterator[str]:
    """Captions explain brackets, so these are for the other signs."""
    pencil = [(m, words) for m, words in figure.legend().items() if isinstance(m, Pencil)]
    if pencil:
        yield (
            "Pencil marks, by the sign before their labels: "
            + ", ".join(f"{_SIGNS[m]} {words}" for m, words in pencil)
            + "."
        )
    if figure.symbols:
        yield f"Labels, in order: {alphabet_of(figure.symbols)}."
    for kind, words in figure.notes:
        yield words.replace(":", f" (drawn with {_OVERLAY_SIGNS[kind]}):", 1)


def styled(text: str, style: str | None, colour: bool) -> str:
    if not (colour and style):
        return text
    from rich.style import Style

    return Style.parse(style).render(text)


def _square_lines(square: Square, figure: Figure) -> list[_Line]:
    """Pencil marks take a line for each kind, as in `+159` and `x24`."""
    overlay = square.overlay
    signs = overlay.diagonals + ":" * overlay.shaded + "~" * bool(overlay.paired)
    if square.pencil:
        gap = " " * (len(figure.symbol(len(figure.column_names))) > 1)
        return [
            (f"{sign}{labels}{signs[:1] or ' '}", _STYLES[kind])
            for kind, sign in _SIGNS.items()
            for labels in wrap(
                gap.join(figure.symbol(x) for x, k in square.pencil if k is kind), _PENCIL_WIDTH
            )
        ]
    sides = _BRACKETS.get(square.mark or Mark.ADDED) or signs or " "
    return [(f"{sides[0]}{square.text or '.'}{sides[-1]}", square.mark and _STYLES[square.mark])]


def _wall_after(row: tuple[Square, ...], j: int) -> bool:
    return j + 1 < len(row) and row[j].box != row[j + 1].box
