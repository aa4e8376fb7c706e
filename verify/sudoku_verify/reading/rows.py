"""What one line is: a row of cells, a rule of a frame, a gap, or words."""

import re
from collections import Counter
from collections.abc import Sequence
from math import isqrt
from typing import NamedTuple

from sudoku_models import BadInput
from sudoku_verify.reading.alphabets import BLANK_TOKEN, FROM_ONE, NO_VALUE, NUMBER, spelled_out
from sudoku_verify.reading.boards import MAX_CELLS
from sudoku_verify.reading.drafts import Line, Words
from sudoku_verify.reading.fields import CALL, SOLUTION, could_be_entry, puzzle_and_solution
from sudoku_verify.reading.style import (
    ROUNDED_RULE,
    Style,
    fields_of,
    is_cell,
    is_sheet_row,
    split_comment,
)
from sudoku_verify.reading.values import ReadOptions

SHORTEST_LINE = 16
"""A shorter line is taken for a row, unless the options say otherwise."""


class Row(NamedTuple):
    """`bars` and `spaces` are the sizes of the groups of cells that they set apart."""

    line: Line
    cells: Sequence[str]
    spaced: bool = False
    bars: tuple[int, ...] = ()
    spaces: tuple[int, ...] = ()
    name: int | None = None
    title: str | None = None
    solution: str | None = None


class Rule(NamedTuple):
    line: Line


class Gap(NamedTuple):
    line: Line


Piece = Row | Rule | Gap | Words

_PLAIN = re.compile(r"([0-9.]{36,}|[0-9.]{9})|[0-9.](?: [0-9.]){8} ?")
_RULE = re.compile(r"[-+|*=~#.:'`/\\_\s]*")
_COLUMN_NAMES = re.compile(r"\W*c\d+(\W+c\d+)*\W*", re.IGNORECASE)
_ROW_NAME = re.compile(
    r"""[\s|]*(?:[rR](?:ow\ ?)?(\d{1,9})[\s:]+|\([\d,]+\*\)\s*(?=\|))
    | \s*(?:\w\d?[:)]\s|[A-P]\s+(?=[\d.]{4,}$))""",
    re.VERBOSE,
)
_MARKED = re.compile(r"[\[(!]([0-9]+|\.)[\])!]")
_DRAWN = re.compile(r"[\[(!\\/:~]([0-9]+|[A-Z.])[\])!\\/:~]")  # with diagonals and extra groups


def plain_row(line: Line) -> Row | None:
    """A short cut for the commonest lines of a batch."""
    plain = _PLAIN.fullmatch(line.text)
    return plain and Row(line, plain[1] or line.text[::2], not plain[1])


def piece_of(line: Line, style: Style, options: ReadOptions) -> Piece:
    if (
        len(line.text) > 2 * MAX_CELLS
        and not 0 < sum(map(line.text.count, " \t,;")) <= 4 * MAX_CELLS
    ):
        raise BadInput(f"this line is too long: the limit is {MAX_CELLS:,} cells")
    text, comment = split_comment(line.text)
    fields = fields_of(text, style.delimiter) if style.delimiter else []
    if len(fields) > 1 and is_sheet_row(fields):
        return Row(line, tuple(fields), spaced=True, title=comment)
    text = text.strip(' \t\f\v,;"')
    if not text or _COLUMN_NAMES.fullmatch(text):
        return Gap(line)
    text = text.replace("*", "|") if style.star_bars else text
    if _is_rule(text, style):
        return Rule(line)
    if CALL.fullmatch(text) or ("://" in text and not could_be_entry(text)):
        return Words(line, text)
    puzzle, solution = puzzle_and_solution(text)
    if puzzle and _look_like_cells(puzzle, [puzzle], options.alphabet):
        label = text.partition(puzzle)[0].strip(" :=") if SOLUTION.match(text) else None
        return Row(line, puzzle, title=label or comment, solution=solution)
    return _row(line, text, comment, options) or Words(line, text, tuple(fields))


def _is_rule(text: str, style: Style) -> bool:
    """A line of nothing but blanks is an empty row, if it is as wide as the other rows."""
    if "-" not in style.blanks and "-+-" in text:
        text = re.sub(r"\w", "-", text, count=1)  # One slip leaves a rule a rule.
    if not _RULE.fullmatch(text):
        return False
    if ROUNDED_RULE.match(text):
        return True
    marks = set(text) - set(" \t|")
    if marks <= set(style.blanks):
        widths = {len(re.sub(r"[\s|]", "", text)), len(text.replace("|", " ").split())}
        return widths.isdisjoint(style.widths)
    if marks <= set("._" + style.blanks):
        return marks == {"_"} and len(text) > max(style.widths, default=0) and " " not in text
    return True


def _row(line: Line, text: str, title: str | None, options: ReadOptions) -> Row | None:
    name = _ROW_NAME.match(text)
    text = (_DRAWN if name else _MARKED).sub(r" \1 ", text[name.end() if name else 0 :])
    barred = [re.findall(r'[^\s,;"]+', part) for part in re.split(r"[|+!/\[\]]", text)]
    tokens = [token for part in barred for token in part]
    if not tokens:
        return None
    spaced = options.format == "numbers" or _stand_apart(tokens)
    cells = tuple(tokens if spaced else "".join(tokens))
    if not _look_like_cells(cells, tokens, options.alphabet):
        return None
    if spaced:
        bars = [len(part) for part in barred if part]
        spaces = [len(part.split()) for part in re.split(r"\s\s+|\t", text)]
        spaces = spaces if all(len(token) == 1 for token in tokens) else []
    else:
        bars, spaces = [len("".join(part)) for part in barred if part], list(map(len, tokens))
    number = int(name[1]) if name and name[1] else None
    bars = bars if "|" in text or "!" in text else []
    return Row(line, cells, spaced, tuple(bars), tuple(spaces), number, title)


def _stand_apart(tokens: list[str]) -> bool:
    """Whether each token is one cell, as in `10 . 3`, and not several, as in `003 020 600`."""
    lengths = set(map(len, tokens))
    if len(tokens) == 1:
        return False
    if len(lengths) == 1 and lengths != {1}:
        padded = len(tokens[0]) == len(str(len(tokens))) and all(map(is_cell, tokens))
        return padded or all(re.fullmatch(rf"-1|\d\.0|{NO_VALUE.pattern}", t) for t in tokens)
    return 2 * sum(map(is_cell, tokens)) > len(tokens)


def _look_like_cells(cells: Sequence[str], tokens: list[str], alphabet: str | None) -> bool:
    """A row with a slip of the pen is still a row, so that the slip can be named."""
    ragged = len(tokens) < len(cells) and len(set(map(len, tokens))) > 1
    if ragged and re.search("[A-WYZa-wyz:]", "".join(tokens)):
        return False
    width = len(cells)
    side = isqrt(width) if width > len(FROM_ONE) else width
    letters = spelled_out(alphabet) if alphabet else FROM_ONE[9 : 9 + side]
    strays = [
        count
        for cell, count in Counter(cells).items()
        if not (NUMBER.fullmatch(cell) or BLANK_TOKEN.fullmatch(cell))
        and not (len(cell) == 1 and cell.upper() in letters)
    ]
    is_word = len(tokens) < width <= len(FROM_ONE) and re.search("[A-Z][a-wyz]{3}", tokens[0])
    has_strange_blank = len(strays) == 1 and strays[0] > 1 and width >= 4 and not ragged
    return (4 * sum(strays) <= width or has_strange_blank) and not is_word
