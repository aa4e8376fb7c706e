"""A figure as an SVG file: on white, with the caption as its title and a key underneath."""

from sudoku_verify.render.figure import Figure
from sudoku_verify.render.shapes import keyed_sheet
from sudoku_verify.render.templating import rendered


def drawing(figure: Figure) -> str:
    return str(rendered("file.svg", figure=figure, sheet=keyed_sheet(figure)))
