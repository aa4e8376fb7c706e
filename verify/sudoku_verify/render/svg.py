"""Figures as SVG. Plain attributes give the look, so that any converter for papers can follow."""

import re
from collections.abc import Iterator
from html import escape
from itertools import groupby
from math import isqrt
from textwrap import wrap

from attrs import frozen

from sudoku_verify.render.figure import Figure, Mark, Pencil, Spot, Square
from sudoku_verify.render.groups import Overlay
from sudoku_verify.render.terminal import printable

_EDGE = 2
_KEY_LINE = 18
_FONT = 'font-family="Helvetica, Arial, sans-serif"'
_STROKE = 'fill="none" stroke="currentColor"'
_INK = {
    Mark.ADDED: "#1f5fbf",
    Mark.NEW: "#17753a",
    Mark.FOCUS: "#9a5b00",
    Mark.CLASH: "#c0262d",
    Pencil.SAFE: "#17753a",
    Pencil.FORCED: "#1f5fbf",
    Pencil.FATAL: "#c0262d",
    Pencil.UNSETTLED: "#9a5b00",
    "overlay": "#7446c2",
}
_OVERLAY_SAMPLES = {
    "diagonals": Overlay(diagonals="\\/"),
    "shaded": Overlay(shaded=True),
    "paired": Overlay(paired=((-1, 1), (1, -1))),
}


@frozen
class Frame:
    """The size of a square, the margins that hold the coordinates, and the size of it all."""

    width: int = 32
    height: int = 32
    left: int = 0
    top: int = 0
    size: tuple[int, int] = (32, 32)
    pencil_columns: int = 1


def frame_of(figure: Figure) -> Frame:
    squares = [square for row in figure.squares for square in row]
    columns, rows = len(figure.column_names), len(figure.squares)
    labels = max(columns, *(square.pencil[-1][0] if square.pencil else 1 for square in squares))
    across = isqrt(labels - 1) + 1
    height = 32
    if any(square.pencil for square in squares):
        height = max(48, 16 * across + 4)
    elif any(square.number or square.overlay.numbers for square in squares):
        height = 46
    longest = max(len(square.text) for square in squares)
    width = max(height, 11 * longest + 10, 7 * max(map(len, figure.column_names)) + 8)
    left, top = 7 * max(map(len, figure.row_names)) + 10, 20
    size = (left + width * columns + _EDGE, top + height * rows + _EDGE)
    return Frame(width, height, left, top, size, across)


def escaped(text: str) -> str:
    """Text that stays text, in XML and in HTML."""
    return escape(re.sub("[\ufffe\uffff]", "\ufffd", printable(text)))


def drawing(figure: Figure) -> str:
    """A file of its own: black on white, with the caption as its title and a key underneath."""
    frame = frame_of(figure)
    told = [(m, words) for m, words in figure.legend().items() if m in {*figure.meanings, *Pencil}]
    entries = [*told, *figure.notes]
    width = max(frame.size[0], 240 if entries else 0)
    key, y = [], frame.size[1]
    for kind, words in entries:
        key.append(f'<g transform="translate({frame.left} {y + 5}) scale(.5)">{_sample(kind)}</g>')
        for line in wrap(words, (width - frame.left - 22) // 6):
            y += _KEY_LINE
            key.append(_text(line, frame.left + 22, y - 1))
    body = (
        f'<rect width="100%" height="100%" fill="#fff"/>{_board(figure, frame)}'
        f'<g {_FONT} font-size="12" fill="currentColor">{"".join(key)}</g>'
    )
    attributes = 'xmlns="http://www.w3.org/2000/svg" color="#000"'
    whole = _svg(figure, attributes, (width, y + 6 * bool(key)), body)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{whole}\n'


def inline(figure: Figure) -> str:
    """For a page or a notebook, in the colour of the text around it."""
    frame = frame_of(figure)
    return _svg(figure, 'class="board"', frame.size, _board(figure, frame))


def legend(figure: Figure) -> str:
    """A list, for a page, of the marks and overlays that this figure has."""
    start = f'<svg width="22" height="22" viewBox="0 0 32 32" {_FONT} aria-hidden="true">'
    items = "".join(
        f"<li>{start}{_sample(kind)}</svg><span>{escaped(words)}</span></li>"
        for kind, words in [*figure.legend().items(), *figure.notes]
    )
    return items and f'<ul class="legend" aria-label="Marks">{items}</ul>'


def _sample(kind: Mark | Pencil | str) -> str:
    if isinstance(kind, Pencil):
        shown = f'<g transform="scale(2)">{_pencil_mark(1, kind, 8, 8)}</g>'
    elif isinstance(kind, Mark):
        shown = _square(Square("1" * (kind is Mark.ADDED), kind), 0, 0, Frame())
    else:
        shown = _inked("overlay", "".join(_overlay(_OVERLAY_SAMPLES[kind], 0, 0, Frame())))
    return f'<g font-size="22" text-anchor="middle">{shown}</g>'


def _svg(figure: Figure, attributes: str, size: tuple[int, int], body: str) -> str:
    return (
        f'<svg {attributes} width="{size[0]}" height="{size[1]}" '
        f'viewBox="0 0 {size[0]} {size[1]}" role="img">'
        f"<title>{escaped(figure.caption or 'A board')}</title>"
        f"<desc>{escaped(_in_words(figure))}</desc>{body}</svg>"
    )


def _board(figure: Figure, frame: Frame) -> str:
    width, height = frame.width, frame.height
    across, down = width * len(figure.column_names), height * len(figure.squares)
    names = [_text(name, width * j + width // 2, -7) for j, name in enumerate(figure.column_names)]
    names += (
        _text(name, -frame.left // 2, height * i + height // 2 + 4)
        for i, name in enumerate(figure.row_names)
    )
    lines = [f"M{x} 0v{down}" for x in range(width, across, width)]
    lines += [f"M0 {y}h{across}" for y in range(height, down, height)]
    walls = f"M0 0h{across}v{down}H0z" + "".join(_walls(figure, frame))
    placed = [
        (square, width * j, height * i)
        for i, row in enumerate(figure.squares)
        for j, square in enumerate(row)
    ]
    overlay = "".join(part for s, x, y in placed for part in _overlay(s.overlay, x, y, frame))
    cells = "".join(_square(square, x, y, frame) for square, x, y in placed)
    return (
        f'<g transform="translate({frame.left} {frame.top})" {_FONT} text-anchor="middle" '
        f'fill="currentColor"><g font-size="11" opacity=".75">{"".join(names)}</g>'
        f"{overlay and _inked('overlay', overlay)}"
        f'<path d="{"".join(lines)}" {_STROKE} opacity=".3"/>'
        f'<path class="walls" d="{walls}" {_STROKE} stroke-width="2" stroke-linecap="square"/>'
        f"{''.join(_arrow(*ends, frame) for ends in figure.arrows)}"
        f'<g font-size="{18 if height < 48 else 26}" font-weight="bold">{cells}</g></g>'
    )


def _walls(figure: Figure, frame: Frame) -> Iterator[str]:
    rows = [[square.box for square in row] for row in figure.squares]
    for i, start, length in _boundaries(rows):
        yield f"M{frame.width * start} {frame.height * i}h{frame.width * length}"
    for j, start, length in _boundaries([list(column) for column in zip(*rows, strict=True)]):
        yield f"M{frame.width * j} {frame.height * start}v{frame.height * length}"


def _boundaries(lines: list[list[object]]) -> Iterator[tuple[int, int, int]]:
    """Each stretch along which a line's boxes differ from those of the line before it."""
    for i in range(1, len(lines)):
        start = 0
        for differs, run in groupby(a != b for a, b in zip(lines[i - 1], lines[i], strict=True)):
            length = len(list(run))
            if differs:
                yield i, start, length
            start += length


def _overlay(overlay: Overlay, x: int, y: int, frame: Frame) -> Iterator[str]:
    width, height = frame.width, frame.height
    if overlay.shaded:
        yield f'<rect x="{x}" y="{y}" width="{width}" height="{height}" opacity=".17"/>'
    strokes = {"\\": f"M{x} {y}l{width} {height}", "/": f"M{x} {y + height}l{width} {-height}"}
    for way in overlay.diagonals:
        yield f'<path class="diagonal" d="{strokes[way]}" {_STROKE} stroke-width="3" opacity=".3"/>'
    centre = x + width // 2, y + height // 2
    if overlay.paired:
        yield f'<circle cx="{centre[0]}" cy="{centre[1]}" r="11" opacity=".17"/>'
    for down, across in overlay.paired:  # each cell of a pair draws its half of the line
        half = f"M{centre[0]} {centre[1]}l{across * width // 2} {down * height // 2}"
        yield f'<path class="pair" d="{half}" {_STROKE} stroke-width="1.5" opacity=".35"/>'
    if overlay.numbers:
        numbers = _text("g" + ",".join(map(str, overlay.numbers)), x + width - 3, y + height - 3)
        yield f'<g font-size="9" text-anchor="end">{numbers}</g>'


def _arrow(start: Spot, end: Spot, frame: Frame) -> str:
    """It is bent, since a mirror's straight arrows would all cross the centre."""
    tail, head = (
        complex((j + 0.5) * frame.width, (i + 0.5) * frame.height) for i, j in (start, end)
    )
    if tail == head:
        return ""
    bend = (tail + head) / 2 + (head - tail) * 0.25j
    leaving, arriving = (way / abs(way) for way in (bend - tail, head - bend))
    tip = head - 18 * arriving
    barbs = (tip - (8 + 4j) * arriving, tip - (8 - 4j) * arriving)
    points = (tail + 15 * leaving, bend, tip, barbs[0], tip, barbs[1])
    path = "M{}Q{} {}M{}L{} {}".format(*(f"{z.real:.0f} {z.imag:.0f}" for z in points))
    return f'<path class="arrow" d="{path}" {_STROKE} stroke-width="1.5" opacity=".5"/>'


def _square(square: Square, x: int, y: int, frame: Frame) -> str:
    centre = x + frame.width // 2, y + frame.height // 2
    baseline = centre[1] + (6 if frame.height < 48 else 9)
    shown = _text(square.text, centre[0], baseline) if square.text else ""
    if square.mark is Mark.ADDED:
        shown = _inked(square.mark, f'<g font-weight="normal" font-style="italic">{shown}</g>')
    elif square.mark:
        shown = _inked(square.mark, _shape(square.mark, *centre, frame) + shown)
    if square.number is not None:
        number = _text(str(square.number), x + 3, y + 11)
        shown += f'<g font-size="10" font-weight="normal" text-anchor="start">{number}</g>'
    for label, kind in square.pencil:
        row, column = (
            i + 0.5 - frame.pencil_columns / 2 for i in divmod(label - 1, frame.pencil_columns)
        )
        shown += _pencil_mark(label, kind, centre[0] + int(16 * column), centre[1] + int(16 * row))
    return shown


def _shape(mark: Mark, x: int, y: int, frame: Frame) -> str:
    """Around the point (x, y). It leaves the corners of a large square free for numbers."""
    paint = 'fill-opacity=".14" stroke="currentColor" stroke-width="2"'
    down = 23 if frame.height >= 48 else 15
    across = down + (frame.width - frame.height) // 2
    if mark is Mark.CLASH:
        corners = f"M{x - across} {y}l{across} {-down} {across} {down} {-across} {down}z"
        return f'<path d="{corners}" {paint}/>'
    across, down = (half - (2 if mark is Mark.FOCUS else 3) for half in (across, down))
    box = f'x="{x - across}" y="{y - down}" width="{2 * across}" height="{2 * down}"'
    rounding = f' rx="{down}"' * (mark is Mark.FOCUS)
    return f"<rect {box}{rounding} {paint}/>"


def _pencil_mark(label: int, kind: Pencil, x: int, y: int) -> str:
    ring = f'<circle cx="{x}" cy="{y}" r="7" {_STROKE}'
    shapes = {
        Pencil.SAFE: "",
        Pencil.FORCED: f'{ring} stroke-width="1.3"/>',
        Pencil.FATAL: f'<path d="M{x - 5} {y + 4}l10 -8" {_STROKE} stroke-width=".6"/>',
        Pencil.UNSETTLED: f'{ring} stroke-dasharray="1.5 2"/>',
    }
    weight = "bold" if kind in (Pencil.SAFE, Pencil.FORCED) else "normal"
    text = f'<g font-size="11" font-weight="{weight}">{_text(str(label), x, y + 4)}</g>'
    return _inked(kind, shapes[kind] + text)


def _inked(kind: str, shown: str) -> str:
    """A page overrides the colour by the class, to suit a dark background."""
    return f'<g class="{kind}" color="{_INK[kind]}" fill="currentColor">{shown}</g>'


def _text(text: str, x: int, y: int) -> str:
    return f'<text x="{x}" y="{y}">{escaped(text)}</text>'


def _in_words(figure: Figure) -> str:
    """What a screen reader says."""
    legend = figure.legend()

    def spoken(square: Square) -> str:
        asides = [f"{label} {legend[kind]}" for label, kind in square.pencil]
        if square.mark and square.mark is not Mark.ADDED:
            asides.append(legend[square.mark])
        if square.number is not None:
            asides.append(f"number {square.number}")
        return (square.text or "empty") + (f" ({', '.join(asides)})" if asides else "")

    rows = zip(figure.row_names, figure.squares, strict=True)
    return " ".join(f"{name}: {', '.join(map(spoken, row))}." for name, row in rows)
