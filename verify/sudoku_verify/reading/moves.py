"""Lists of moves: `r1c2=3 r2c2=4`, or `(1,2,3)=4` in more dimensions."""

import re
from collections.abc import Iterable, Iterator

from sudoku_models import Move
from sudoku_models.move import cell_name
from sudoku_verify.reading.alphabets import spelled_out
from sudoku_verify.reading.drafts import Draft, Fault, Found, Line, Words, quoted
from sudoku_verify.reading.fields import could_be_entry
from sudoku_verify.reading.source import whole
from sudoku_verify.reading.values import ReadOptions

MOVE = re.compile(
    r"(?:\br\d{1,9} ?c\d{1,9}|\((?: ?\d{1,9} ?,)+ ?\d{1,9} ?\))\s*=\s*(?:\d{1,9}|[a-z])\b",
    re.IGNORECASE | re.ASCII,
)
CELL_NAME = re.compile(r"\br\d+ ?c\d+", re.IGNORECASE)
EMPTY = "(empty)"
_SEPARATORS = " \t,;\"'"


def drafts(lines: Iterable[Line], options: ReadOptions) -> Iterator[Found]:
    """The whole input is one position. Only comments, and a title above it, may stand beside."""
    moves: dict[tuple[int, ...], Move] = {}
    title = first = None
    for number, text in whole(lines):
        text = re.split("#|%|//", text)[0].strip(_SEPARATORS)
        if not text:
            continue
        if first is None and not (CELL_NAME.search(text) or text[0] == "(" or could_be_entry(text)):
            title = title or text
            yield Words(Line(number, text), text)
            continue
        first = first or number
        if rest := MOVE.sub(" ", text.removeprefix(EMPTY)).strip(_SEPARATORS):
            raise Fault(number, f"{quoted(rest)} is not a move such as r1c2=3")
        for written in MOVE.finditer(text):
            cell, _, symbol = written[0].partition("=")
            label = _label(number, symbol.strip().upper(), options.alphabet)
            move = Move.of(*map(int, re.findall(r"\d+", cell)), label)
            if move.cell in moves:
                both = f"{moves[move.cell]} and {move}"
                raise Fault(number, f"{cell_name(move.cell)} is set twice: {both}")
            moves[move.cell] = move
    if first is not None:
        yield Draft(first, "moves", tuple(moves.values()), title=title)


def _label(line: int, symbol: str, alphabet: str | None) -> int:
    """A number stands for itself, unless the alphabet gives its digits other meanings."""
    symbols = spelled_out(alphabet) if alphabet else ()
    if symbol in symbols:
        return symbols.index(symbol) + 1
    if symbol.isdigit() and "0" not in symbols:
        return int(symbol)
    raise Fault(line, f"{quoted(symbol)} is no label: give the labels in order with --alphabet")
