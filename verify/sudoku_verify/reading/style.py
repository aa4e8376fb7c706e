"""Habits of a whole file, which no single line shows: `-` is a blank here and a rule there."""

import csv
import re
from collections.abc import Sequence
from contextlib import suppress

from attrs import frozen

from sudoku_verify.reading.alphabets import BLANK_TOKEN, NUMBER
from sudoku_verify.reading.drafts import Line

# A # amid cells is a slip, and #N/A is a spreadsheet's error. Neither may cut a line short.
_COMMENT = re.compile(r"(?:^|(?<=[\s,;])|(?!#[\d.#]{4}))#(?!N/A|[A-Z/0]+[!?])|(?:^|\s)(?:%|//)")
_ONLY_CELLS = re.compile(r"[\s|]*(?:(?:[0-9._*?~-]|[A-Za-z](?![a-z]{3}))[\s|]*)+")
_EXPONENT = re.compile(r"\b\d(?:\.\d+)?[eE]\+0\d\b")  # how NumPy saves whole numbers
_BOX_DRAWING = str.maketrans(
    {chr(code): "+" for code in range(0x2500, 0x2580)}
    | dict.fromkeys("─━═┄┈╌", "=")
    | dict.fromkeys("│┃║┆┊╎¦", "|")
)
ROUNDED_RULE = re.compile(r"^\s*\.(?:-{3,}\.)+\s*$")
_GLIMPSE = 8192
_LABEL_OR_DOT = re.compile("[0-9A-Za-z.]")


@frozen
class Style:
    """`delimiter` parts the fields of a sheet with one cell a field. `blanks` holds whichever of
    `-` and `*` stand for blanks, in rows as wide as one of `widths`.
    """

    delimiter: str | None = None
    blanks: str = ""
    widths: frozenset[int] = frozenset()
    star_bars: bool = False


def split_comment(text: str) -> tuple[str, str | None]:
    """The line in plain characters, and its comment."""
    text = text if text.isascii() else text.translate(_BOX_DRAWING)
    if "+0" in text:
        text = _EXPONENT.sub(lambda number: f"{float(number[0]):.15g}", text)
    found = ("#" in text or "%" in text or "//" in text) and _COMMENT.search(text)
    if not found:
        return text, None
    return text[: found.start()], text[found.end() :].strip() or None


def fields_of(text: str, delimiter: str) -> list[str]:
    fields = text.split(delimiter)
    if '"' in text and text.count('"') % 2 == 0:
        with suppress(csv.Error):  # A field may be longer than the module's limit.
            [fields] = csv.reader([text], delimiter=delimiter, skipinitialspace=True)
    return [field.strip(" \t\"'") for field in fields]


def is_cell(field: str) -> bool:
    return (len(field) == 1 and field.isalnum()) or bool(
        NUMBER.fullmatch(field) or BLANK_TOKEN.fullmatch(field)
    )


def is_sheet_row(fields: list[str]) -> bool:
    """Most fields hold one cell or none. `003020600,,` is a whole row with trailing separators."""
    cells = [is_cell(f) and not re.fullmatch(r"\d{5,}|0\d\d+", f) for f in fields if f]
    has_puzzle = any(re.fullmatch(r"[\w.*-]{16,}", field) for field in fields)
    return not has_puzzle and (2 * sum(cells) > len(cells) or not cells)


def style_of(sample: Sequence[Line]) -> Style:
    texts = [split_comment(line.text[:_GLIMPSE])[0] for line in sample]
    drawn = [text for text in texts if len(text) < _GLIMPSE and _ONLY_CELLS.fullmatch(text)]
    labelled = [text for text in drawn if _LABEL_OR_DOT.search(ROUNDED_RULE.sub("", text))]
    star_bars = bool(labelled) and all(map(_has_star_bars, labelled))
    if not labelled:  # An empty board: its rows are the lines that occur most.
        labelled = [max(drawn, key=drawn.count)] if drawn else []
    blanks = "".join(mark for mark in "-*~" if any(mark in text for text in labelled))
    widths = {len(re.sub(r"[\s|]", "", text)) for text in labelled}
    widths |= {len(text.replace("|", " ").split()) for text in labelled} - {1}
    return Style(
        _delimiter(texts),
        blanks.replace("*", "") if star_bars else blanks,
        frozenset(widths),
        star_bars,
    )


def _delimiter(texts: Sequence[str]) -> str | None:
    def votes(delimiter: str) -> int:
        rows = (fields_of(text, delimiter) for text in texts if delimiter in text)
        return sum(1 if is_sheet_row(row) else -1 for row in rows)

    best = max(",;\t", key=votes)
    return best if votes(best) > 0 else None


def _has_star_bars(text: str) -> bool:
    """Whether stars stand at both ends and part the row evenly, which blanks would not keep up."""
    first, *groups = re.sub(r"\s", "", text.replace("|", "*")).split("*")
    sizes = {len(group) for group in groups[:-1]}
    return text.strip()[0] == "*" and not first and not groups[-1] and len(sizes) == 1 < min(sizes)
