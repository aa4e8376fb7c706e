"""Partial Latin squares in `.pls`: `order N`, then labels from 0, with -1 for a blank."""

import re
from collections.abc import Iterable, Iterator, Sequence

from sudoku_models import Board
from sudoku_verify.reading.boards import MAX_SIDE
from sudoku_verify.reading.drafts import Cells, Draft, Fault, Found, Line, Words
from sudoku_verify.reading.source import whole
from sudoku_verify.reading.style import split_comment
from sudoku_verify.reading.values import ReadOptions
from sudoku_verify.words import counted

_ORDER = re.compile(r"\W*order\W+([1-9]\d{0,8})\W*", re.IGNORECASE)
_NUMBER = re.compile(r'[^\s,;"]+')


def is_pls(texts: Sequence[str]) -> bool:
    """`Order 9` may also be the title of a Sudoku, in which 0 is a blank and 9 a label."""
    for index, text in enumerate(texts):
        if order := _ORDER.fullmatch(text):
            side, rows = int(order[1]), list(map(_NUMBER.findall, texts[index + 1 :]))
            used = {number for row in rows for number in row}
            if "-1" in used:
                return "0" in used or order[1] not in used
            return all(row.count("0") == 1 for row in rows[:side]) and order[1] not in used
    return False


def drafts(lines: Iterable[Line], _: ReadOptions) -> Iterator[Found]:
    square: list[Line] = []
    for number, written in whole(lines):
        text = split_comment(written)[0].strip(' \t,;"')
        if _ORDER.fullmatch(text):
            yield from [_draft(*square)] if square else ()
            square = [Line(number, text)]
        elif square and re.match(r"-?\d", text):
            square.append(Line(number, text))
        elif text:
            yield Words(Line(number, text), text)
    yield from [_draft(*square)] if square else ()


def _draft(head: Line, *rows: Line) -> Draft | Fault:
    side = int(re.sub(r"\D", "", head.text))
    if side > MAX_SIDE:
        return Fault(head.number, f"the square is too large: the limit is a side of {MAX_SIDE}")
    numbers = [_NUMBER.findall(row.text) for row in rows]
    for row, cells in zip(rows, numbers, strict=True):
        if len(cells) != side:
            found = counted(len(cells), "cell")
            return Fault(row.number, f"this row has {found}, but the order is {side}")
    if len(rows) != side:
        return Fault(head.number, f"found {counted(len(rows), 'row')}, but the order is {side}")
    symbols = [cell for cells in numbers for cell in cells]
    square = Cells(symbols, True, tuple(row.number for row in rows), f"0-{side - 1}")
    return Draft(head.number, "a .pls Latin square", square, board=Board(1, side))
