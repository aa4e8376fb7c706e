"""Put the setter's symbols, such as 0-F or A-P, for the labels of a whole report.

Views write numbers, as JSON does. A report's title and the reader's notes quote the user's own
text, so they stay as they are.
"""

import re

from attrs import evolve, frozen

from sudoku_verify.render.figure import Figure, Square, Symbols, symbol_of
from sudoku_verify.render.report import (
    Block,
    Card,
    Drawing,
    Fact,
    Fold,
    Report,
    Step,
    Steps,
    Table,
    Text,
)

_BEFORE_A_LABEL = (
    r"\br\d+c\d+=",  # a move
    r"\(\d+(?:,\d+)+\)=",  # a move in more dimensions
    " both put ",  # a clash
    " already holds ",
    "no place for ",  # a blocked unit
)
_LABEL = re.compile(
    rf"(?P<before>{'|'.join(_BEFORE_A_LABEL)})(?P<label>\d+)(?!\.?\w)|{{(?P<alone>\d+)}}"
)


def spelled(text: str, symbols: Symbols) -> str:
    """One of our own sentences. Any label that it has in braces stands alone."""

    def symbol(match: re.Match[str]) -> str:
        return (match["before"] or "") + symbol_of(int(match["label"] or match["alone"]), symbols)

    return _LABEL.sub(symbol, text)


def in_symbols(report: Report, symbols: Symbols) -> Report:
    source = getattr(report.result, "source", None)
    notes = source.notes if source else getattr(report.result, "notes", ())
    speller, opening = _Speller(symbols, notes), report.opening
    return evolve(
        report,
        blocks=map(speller.block, report.blocks),
        picture=speller.drawing(report.picture),
        opening=evolve(
            opening,
            answer=opening.answer and speller.text(opening.answer),
            strategy=opening.strategy and speller.text(opening.strategy),
        ),
    )


@frozen
class _Speller:
    symbols: Symbols
    notes: tuple[str, ...]

    def text(self, text: str) -> str:
        return text if text in self.notes else spelled(text, self.symbols)

    def block(self, block: Block) -> Block:
        match block:
            case Text() | Fact():
                return evolve(block, text=self.text(block.text))
            case Table():
                return evolve(block, rows=tuple(tuple(map(self.text, row)) for row in block.rows))
            case Figure():
                return self.figure(block)
            case Steps():
                return evolve(block, steps=tuple(map(self.step, block.steps)))
            case Fold() | Card():
                return evolve(block, blocks=map(self.block, block.blocks))
        return block

    def step(self, step: Step) -> Step:
        return Step(self.text(step.pattern or step.text), self.drawing(step.figure))

    def drawing(self, drawing: Drawing) -> Drawing:
        if callable(drawing):
            return lambda: self.figure(drawing())
        return drawing and self.figure(drawing)

    def figure(self, figure: Figure) -> Figure:
        def lettered(square: Square) -> Square:
            return evolve(square, text=square.text and symbol_of(int(square.text), self.symbols))

        squares = tuple(tuple(map(lettered, row)) for row in figure.squares)
        caption = self.text(figure.caption)
        return evolve(figure, squares=squares, caption=caption, symbols=self.symbols)
