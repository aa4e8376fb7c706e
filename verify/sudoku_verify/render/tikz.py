"""A figure as a TikZ picture, in black and grey, to `\\input` into a paper."""

from collections.abc import Iterator

from sudoku_models import BadInput
from sudoku_verify.render.figure import Figure
from sudoku_verify.render.shapes import Box, Font, Lines, Part, Pen, Shape, Words, keyed_sheet
from sudoku_verify.render.tex import tex

_POINTS_A_PIXEL = 0.6
_WIDEST_IN_POINTS = 340  # the text of LaTeX's article class is 345 points wide
_MOST_SHAPES = 8_000  # each takes about 310 of the 3 million words that pdflatex has to spare
_ANCHORS = {"start": "base west", "middle": "base", "end": "base east"}


def drawing(figure: Figure) -> str:
    """The caption is left in a comment, for the paper's own."""
    sheet = keyed_sheet(figure)
    if sum(len(part.shapes) for part in sheet.parts) > _MOST_SHAPES:
        raise BadInput(
            f"TeX cannot hold a figure of over {_MOST_SHAPES:,} labels and marks: use SVG"
        )
    unit = min(_POINTS_A_PIXEL, _WIDEST_IN_POINTS / sheet.width)
    lines = [
        rf"% Needs \usepackage{{tikz}}. {tex(figure.caption)}".rstrip(),
        rf"\begin{{tikzpicture}}[x={unit:.4f}pt, y=-{unit:.4f}pt, inner sep=0pt]",
        *(line for part in sheet.parts for line in _part(part, unit * part.scale)),
        r"\end{tikzpicture}%",
    ]
    return "\n".join(lines) + "\n"


def _part(part: Part, unit: float) -> Iterator[str]:
    """TikZ scales coordinates alone, so other lengths are multiplied by the `unit` here."""
    yield rf"\begin{{scope}}[shift={{({part.x:g},{part.y:g})}}, scale={part.scale:g}]"
    for style, shapes in part.layers:
        options = ", ".join(_font(style, unit) if isinstance(style, Font) else _pen(style, unit))
        yield from (_shape(shape, options, unit) for shape in shapes)
    yield r"\end{scope}"


def _font(font: Font, unit: float) -> Iterator[str]:
    # LaTeX's own fonts come in a few sizes only, so one of those is scaled.
    face = r"\bfseries" * font.bold + r"\itshape" * font.italic
    yield rf"font=\normalfont\fontsize{{10}}{{12}}\selectfont{face}"
    yield f"scale={font.size * unit / 10:.3f}"
    yield f"anchor={_ANCHORS[font.anchor]}"


def _pen(pen: Pen, unit: float) -> Iterator[str]:
    if pen.width:
        yield f"draw, line width={pen.width * unit:.2f}pt, draw opacity={pen.opacity:g}"
    if pen.tint:
        yield f"fill, fill opacity={pen.tint:g}"
    if pen.dotted:
        yield "densely dotted"


def _shape(shape: Shape, options: str, unit: float) -> str:
    match shape:
        case Words(_, text, x, y):
            return rf"\node[{options}] at ({x:g},{y:g}) {{{tex(text)}}};"
        case Box(_, x, y, width, height, radius):
            corners = f", rounded corners={radius * unit:.2f}pt" * bool(radius)
            return rf"\path[{options}{corners}] ({x:g},{y:g}) rectangle +({width:g},{height:g});"
        case Lines(_, runs):
            path = " ".join(" -- ".join(f"({x:g},{y:g})" for x, y in run) for run in runs)
            return rf"\path[{options}] {path};"
