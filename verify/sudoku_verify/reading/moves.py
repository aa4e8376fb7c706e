"""Lists of moves: `r1c2=3 r2c2=4`, or `(1,2,3)=4` in more dimensions."""

import re
from collections.abc import Iterable, Iterator

from sudoku_models import Move
from sudoku_models.move import cell_name
from sudoku_verify.reading.drafts import Draft, Fault, Found, Line, Words, quoted
from sudoku_verify.reading.fields import could_be_entry
from sudoku_verify.reading.source import whole

MOVE = re.compile(
    r"(?:\br\d{1,9} ?c\d{1,9}|\((?: ?\d{1,9} ?,)+ ?\d{1,9} ?\))\s*=\s*\d{1,9}\b",
    re.IGNORECASE | re.ASCII,
)
CELL_NAME = re.compile(r"\br\d+ ?c\d+", re.IGNORECASE)
EMPTY = "(empty)"
_SEPARATORS = " \t,;\"'"


def drafts(lines: Iterable[Line]) -> Iterator[Found]:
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
            move = Move.of(*map(int, re.findall(r"\d+", written[0])))
            if move.cell in moves:
                both = f"{moves[move.cell]} and {move}"
                raise Fault(number, f"{cell_name(move.cell)} is set twice: {both}")
            moves[move.cell] = move
    if first is not None:
        yield Draft(first, "moves", tuple(moves.values()), title=title)
