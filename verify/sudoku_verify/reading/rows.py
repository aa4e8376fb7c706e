"""What one line is: a row of cells, a rule of a frame, a gap, or words."""

import re
from collections import Counter
from math import isqrt

from attrs import frozen

from sudoku_verify.reading.alphabets import BLANK_TOKEN, FROM_ONE, NUMBER, spelled_out
from sudoku_verify.reading.drafts import Line
from sudoku_verify.reading.fields import puzzle_field
from sudoku_verify.reading.style import Style, fields_of, is_cell, is_sheet_row, split_comment
from sudoku_verify.reading.values import ReadOptions

SHORTEST_LINE = 16
"""A shorter line is taken for a row, unless the options say otherwise."""


@frozen
class Row:
    """`bars` and `spaces` are the sizes of the groups of cells that they set apart."""

    line: Line
    cells: tuple[str, ...]
    spaced: bool = False
    bars: tuple[int, ...] = ()
    spaces: tuple[int, ...] = ()
    name: int | None = None
    title: str | None = None


@frozen
class Rule:
    line: Line


@frozen
class Gap:
    line: Line


@frozen
class Words:
    line: Line
    text: str


Piece = Row | Rule | Gap | Words

_PLAIN_LINE = re.compile("[0-9.]{36,}")  # A short cut for the commonest line of a batch.
_RULE = re.compile(r"[-+|*=~#.:'`/\\_\s]*")
_COLUMN_NAMES = re.compile(r"c\d+(\W+c\d+)*", re.IGNORECASE)
_ROW_NAME = re.compile(r"\s*(?:r(\d{1,9})|\([\d,]+\*\))\s*(?=\|)")
_MARKED = re.compile(r"[\[(!]([0-9]+|\.)[\])!]")
_DRAWN = re.compile(r"[\[(!\\/:~]([0-9]+|\.)[\])!\\/:~]")  # with diagonals and extra groups


def piece_of(line: Line, style: Style, options: ReadOptions) -> Piece:
    if _PLAIN_LINE.fullmatch(line.text):
        return Row(line, tuple(line.text))
    text, comment = split_comment(line.text)
    if style.delimiter and style.delimiter in text:
        fields = fields_of(text, style.delimiter)
        if is_sheet_row(fields):
            return Row(line, tuple(fields), spaced=True, title=comment)
    text = text.strip(' \t\f\v,;"')
    if not text or _COLUMN_NAMES.fullmatch(text):
        return Gap(line)
    text = text.replace("*", "|") if style.star_bars else text
    if _is_rule(text, style):
        return Rule(line)
    puzzle = puzzle_field(text)
    if puzzle and _look_like_cells(tuple(puzzle), [puzzle], options.alphabet):
        return Row(line, tuple(puzzle), title=comment)
    return _row(line, text, comment, options) or Words(line, text)


def _is_rule(text: str, style: Style) -> bool:
    """A line of nothing but blanks is an empty row, if it is as wide as the other rows."""
    if not _RULE.fullmatch(text):
        return False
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
        return padded or all(re.fullmatch(r"-1|\d\.0", token) for token in tokens)
    return 2 * sum(map(is_cell, tokens)) > len(tokens)


def _look_like_cells(cells: tuple[str, ...], tokens: list[str], alphabet: str | None) -> bool:
    """A row with a slip of the pen is still a row, so that the slip can be named."""
    ragged = len(tokens) < len(cells) and len(set(map(len, tokens))) > 1
    if ragged and re.search("[A-WYZa-wyz:]", "".join(tokens)):
        return False
    width = len(cells)
    side = isqrt(width) if width > len(FROM_ONE) else width
    letters = spelled_out(alphabet) if alphabet else FROM_ONE[9 : 9 + side]
    strays = sum(
        count
        for cell, count in Counter(cells).items()
        if not (NUMBER.fullmatch(cell) or BLANK_TOKEN.fullmatch(cell))
        and not (len(cell) == 1 and cell.upper() in letters)
    )
    is_word = len(tokens) < width <= len(FROM_ONE) and re.search("[A-Z][a-wyz]{3}", tokens[0])
    return 4 * strays <= width and not is_word
