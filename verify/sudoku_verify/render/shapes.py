"""A figure as lines, boxes and words at their places, for SVG and TikZ to write out.

Lengths are in pixels, and y runs down the page.
"""

from collections.abc import Iterator
from itertools import groupby
from math import isqrt
from textwrap import wrap

from attrs import evolve, frozen

from sudoku_verify.render.figure import Figure, Mark, Pencil, Spot, Square
from sudoku_verify.render.groups import Overlay

Point = tuple[float, float]

_EDGE = 2
_KEY_LINE = 18
_PIECES_OF_A_CURVE = 16
_OVERLAY_SAMPLES = {
    "diagonals": Overlay(diagonals="\\/"),
    "shaded": Overlay(shaded=True),
    "paired": Overlay(paired=((-1, 1), (1, -1))),
}


@frozen
class Pen:
    """`kind` names what is drawn, and so its colour. `tint` is the opacity of the inside."""

    kind: str | None = None
    width: float = 0
    opacity: float = 1
    tint: float = 0
    dotted: bool = False


@frozen
class Font:
    kind: str | None = None
    size: int = 11
    bold: bool = False
    italic: bool = False
    anchor: str = "middle"


@frozen
class Lines:
    """Each run of points is joined by straight lines."""

    style: Pen
    runs: list[list[Point]]


@frozen
class Box:
    style: Pen
    x: float
    y: float
    width: float
    height: float
    radius: float = 0


@frozen
class Words:
    """The point is on the baseline."""

    style: Font
    text: str
    x: float
    y: float


Shape = Lines | Box | Words


@frozen
class Part:
    """Shapes to be scaled, and then moved to (x, y)."""

    shapes: list[Shape]
    x: float = 0
    y: float = 0
    scale: float = 1

    @property
    def layers(self) -> list[tuple[Pen | Font, list[Shape]]]:
        """The shapes, in runs of one style."""
        return [(style, list(run)) for style, run in groupby(self.shapes, lambda s: s.style)]


@frozen
class Sheet:
    width: int
    height: int
    parts: list[Part]


@frozen
class Frame:
    """The size of a square, and the margins that hold the coordinates."""

    width: int = 32
    height: int = 32
    left: int = 0
    top: int = 0
    pencil_columns: int = 1


def frame_of(figure: Figure) -> Frame:
    squares = [square for row in figure.squares for square in row]
    pencilled = (square.pencil[-1][0] for square in squares if square.pencil)
    across = isqrt(max([len(figure.column_names), *pencilled]) - 1) + 1
    height = 32
    if any(square.pencil for square in squares):
        height = max(48, 16 * across + 4)
    elif any(square.number or square.overlay.numbers for square in squares):
        height = 46
    longest = max(len(square.text) for square in squares)
    width = max(height, 11 * longest + 10, 7 * max(map(len, figure.column_names)) + 8)
    return Frame(width, height, 7 * max(map(len, figure.row_names)) + 10, 20, across)


def board_sheet(figure: Figure) -> Sheet:
    frame = frame_of(figure)
    width = frame.left + frame.width * len(figure.column_names) + _EDGE
    height = frame.top + frame.height * len(figure.squares) + _EDGE
    return Sheet(width, height, [Part([*_board(figure, frame)], frame.left, frame.top)])


def keyed_sheet(figure: Figure) -> Sheet:
    """The board, and under it a key to the marks that do not speak for themselves."""
    board = board_sheet(figure)
    told = [(m, words) for m, words in figure.legend().items() if m in {*figure.meanings, *Pencil}]
    if not (entries := [*told, *figure.notes]):
        return board
    parts, left, y = list(board.parts), int(board.parts[0].x), board.height
    width = max(board.width, 240)
    for kind, words in entries:
        sign = sample(kind, figure.symbol(1))
        parts.append(evolve(sign, x=left, y=y + 5, scale=sign.scale / 2))
        for line in wrap(words, (width - left - 22) // 6):
            y += _KEY_LINE
            parts.append(Part([Words(Font(size=12, anchor="start"), line, left + 22, y - 1)]))
    return Sheet(width, y + 6, parts)


def sample(kind: Mark | Pencil | str, label: str) -> Part:
    """One square that shows a mark or an overlay."""
    if isinstance(kind, Pencil):
        return Part([*_pencil_mark(label, kind, 8, 8)], scale=2)
    if isinstance(kind, Mark):
        return Part([*_square(Square(label * (kind is Mark.ADDED), kind), 16, 16, Frame())])
    return Part([*_overlay(_OVERLAY_SAMPLES[kind], 16, 16, Frame())])


def _board(figure: Figure, frame: Frame) -> Iterator[Shape]:
    width, height = frame.width, frame.height
    across, down = width * len(figure.column_names), height * len(figure.squares)
    for j, name in enumerate(figure.column_names):
        yield Words(Font(), name, width * j + width // 2, -7)
    for i, name in enumerate(figure.row_names):
        yield Words(Font(), name, -frame.left // 2, height * i + height // 2 + 4)
    centred = [
        (square, width * j + width // 2, height * i + height // 2)
        for i, row in enumerate(figure.squares)
        for j, square in enumerate(row)
    ]
    for square, x, y in centred:
        yield from _overlay(square.overlay, x, y, frame)
    rules: list[list[Point]] = [[(x, 0), (x, down)] for x in range(width, across, width)]
    rules += ([(0, y), (across, y)] for y in range(height, down, height))
    yield Lines(Pen(width=1, opacity=0.3), rules)
    yield Box(Pen("walls", 2), 0, 0, across, down)
    yield Lines(Pen("walls", 2), list(_walls(figure, frame)))
    yield from (_arrow(start, end, frame) for start, end in figure.arrows if start != end)
    for square, x, y in centred:
        yield from _square(square, x, y, frame)
        for label, kind in square.pencil:
            places = divmod(label - 1, frame.pencil_columns)
            row, column = (16 * place + 8 - 8 * frame.pencil_columns for place in places)
            yield from _pencil_mark(figure.symbol(label), kind, x + column, y + row)


def _walls(figure: Figure, frame: Frame) -> Iterator[list[Point]]:
    width, height = frame.width, frame.height
    rows = [[square.box for square in row] for row in figure.squares]
    for i, start, end in _boundaries(rows):
        yield [(width * start, height * i), (width * end, height * i)]
    for j, start, end in _boundaries([list(column) for column in zip(*rows, strict=True)]):
        yield [(width * j, height * start), (width * j, height * end)]


def _boundaries(lines: list[list[object]]) -> Iterator[tuple[int, int, int]]:
    """Each stretch along which a line's boxes differ from those of the line before it."""
    for i in range(1, len(lines)):
        start = 0
        for differs, run in groupby(a != b for a, b in zip(lines[i - 1], lines[i], strict=True)):
            end = start + len(list(run))
            if differs:
                yield i, start, end
            start = end


def _overlay(overlay: Overlay, x: int, y: int, frame: Frame) -> Iterator[Shape]:
    across, down = frame.width / 2, frame.height / 2
    shade = Pen("overlay", tint=0.17)
    if overlay.shaded:
        yield _around(shade, x, y, across, down)
    for way in overlay.diagonals:
        rise = down if way == "/" else -down
        yield Lines(Pen("overlay", 3, 0.3), [[(x - across, y + rise), (x + across, y - rise)]])
    if overlay.paired:
        yield _around(shade, x, y, 11, 11, radius=11)
    for rows, columns in overlay.paired:  # each cell of a pair draws its half of the line
        yield Lines(Pen("overlay", 1.5, 0.35), [[(x, y), (x + columns * across, y + rows * down)]])
    if overlay.numbers:
        numbers = "g" + ",".join(map(str, overlay.numbers))
        yield Words(Font("overlay", 9, anchor="end"), numbers, x + across - 3, y + down - 3)


def _arrow(start: Spot, end: Spot, frame: Frame) -> Lines:
    """It is bent, since a mirror's straight arrows would all cross the centre."""
    tail, head = (
        complex((j + 0.5) * frame.width, (i + 0.5) * frame.height) for i, j in (start, end)
    )
    bend = (tail + head) / 2 + (head - tail) * 0.25j
    leaving, arriving = (way / abs(way) for way in (bend - tail, head - bend))
    root, tip = tail + 15 * leaving, head - 18 * arriving
    shares = (piece / _PIECES_OF_A_CURVE for piece in range(_PIECES_OF_A_CURVE + 1))
    curve = [(1 - t) ** 2 * root + 2 * t * (1 - t) * bend + t**2 * tip for t in shares]
    barbs = [tip - (8 + 4j) * arriving, tip, tip - (8 - 4j) * arriving]
    runs = [[(round(z.real, 1), round(z.imag, 1)) for z in run] for run in (curve, barbs)]
    return Lines(Pen("arrow", 1.5, 0.5), runs)


def _square(square: Square, x: int, y: int, frame: Frame) -> Iterator[Shape]:
    mark, is_added = square.mark, square.mark is Mark.ADDED
    if mark and not is_added:
        yield _outline(mark, x, y, frame)
    if square.text:
        size = 18 if frame.height < 48 else 26
        yield Words(Font(mark, size, not is_added, is_added), square.text, x, y + round(size / 3))
    if square.number is not None:
        corner = x - frame.width // 2 + 3, y - frame.height // 2 + 11
        yield Words(Font(size=10, anchor="start"), str(square.number), *corner)


def _outline(mark: Mark, x: int, y: int, frame: Frame) -> Shape:
    """It leaves the corners of a large square free for numbers."""
    pen = Pen(mark, 2, tint=0.14)
    down = 23 if frame.height >= 48 else 15
    across = down + (frame.width - frame.height) // 2
    if mark is Mark.CLASH:
        corners: list[Point] = [(x - across, y), (x, y - down), (x + across, y), (x, y + down)]
        return Lines(pen, [[*corners, corners[0]]])
    if mark is Mark.FOCUS:
        return _around(pen, x, y, across - 2, down - 2, radius=down - 2)
    return _around(pen, x, y, across - 3, down - 3)


def _pencil_mark(label: str, kind: Pencil, x: int, y: int) -> Iterator[Shape]:
    if kind is Pencil.FORCED:
        yield _around(Pen(kind, 1.3), x, y, 7, 7, radius=7)
    elif kind is Pencil.UNSETTLED:
        yield _around(Pen(kind, 1, dotted=True), x, y, 7, 7, radius=7)
    elif kind is Pencil.FATAL:
        yield Lines(Pen(kind, 0.6), [[(x - 5, y + 4), (x + 5, y - 4)]])
    yield Words(Font(kind, bold=kind in (Pencil.SAFE, Pencil.FORCED)), label, x, y + 4)


def _around(pen: Pen, x: int, y: int, across: float, down: float, radius: float = 0) -> Box:
    return Box(pen, x - across, y - down, 2 * across, 2 * down, radius)
