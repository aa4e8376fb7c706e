"""Take the wrapping off rows of cells that were pasted from code, a terminal or a document.

No language is parsed. A row is a run of cells between brackets, in quotes or in a line of a
table, and it comes out as a plain line. A line that holds no such run stays as it is.
"""

import re
from collections.abc import Iterable, Iterator

from sudoku_verify.reading.alphabets import NO_VALUE
from sudoku_verify.reading.boards import MAX_SIDE, USUAL_SIDES
from sudoku_verify.reading.drafts import Line
from sudoku_verify.reading.fields import SHORTEST_FIELD, SOLUTION, could_be_entry, gaps_in
from sudoku_verify.reading.layouts import looks_like_layout
from sudoku_verify.reading.style import is_cell, split_comment

MAX_WRAPPED_LENGTH = 1 << 16
SHORTEST_ROW = 4
"""Fewer numbers in brackets are sizes or indices, as in `grid[9][9]`."""

_MARKUP = re.compile(r"""[][(){}&\\<>$`"']|\*\*""")
_PROMPT = re.compile(
    r"""^\s*(?: (?:>+|\$|\.{3}:|(?:In\ |Out)\[\d+\]:|\[\d+,\])\s | \.{3}\s+(?=[][()])
    | (?:\[,\d+\]\s*)+$ | \w+\s*=\s*(?:\"{3}|'{3}|`)\\? )""",
    re.VERBOSE,
)
_TAG = re.compile(r"(?i)</?(?:pre|code|br|p)\b[^<>]{0,99}>|\[/?code\]|#2A(?=\()|(?<=\[)\||\|(?=\])")
_IN_HTML_ROW = re.compile(r"\s*(?:</?t[dh]\b|</tr>|<[^t<>]+>|[^\s<]{1,3}\s*(?:$|</t))")
_TABLE_MARKS = (
    (r"\\(?:begin|end)\{[\w*]+\}(?:\[\w*\])?(?:\{[^&\\]{0,999}\})?|</?t(?:able|body)[^<>]*>", "\n"),
    (r"\\(?:[hH]line|\w{0,6}rule)\b|\\(?:[cX]|hh|Xh)line\{[^{}]*\}", r"\\\\-+-\\\\"),
    (r"(?:</t[dh]>\s*)?</tr>|\\\\\[[\w.]+\]", r"\\\\"),
    (r"&nbsp;", " "),
    (r"</t[dh]>", "&"),
)
_DECORATION = re.compile(
    r"\\\w{0,9}(?:color|phantom|space)\{[^{}]*\}|\\[a-zA-Z]+|\\.|<[^<>]+>|[{}$~]"
)
_EMPHASIS = re.compile(r"(?<=\| )(\*\*|`)([\w.]+)\1(?= +\|)")
_BRACKET = re.compile(r"([][(){}])")
_AROUND_A_CELL = re.compile(r"/\*[^*]*\*/|\b[A-Za-z][\w.:]{0,20}\((\w\w?)\)")
_TYPED_NUMBER = re.compile(r"(\d+)(?:\.0*|[Lf]|_?[ui]\d\d?)")
_STRING = re.compile(r"""(["'])([^"']*)\1""")
_LONE_STRING = re.compile(r"""(?:[\w ]{1,40}=)?[\s+]*+(["'])([^"']{4,})\1[])}\s,;+\\]*""")


def unwrapped(lines: Iterable[Line]) -> Iterator[Line]:
    brackets = _Brackets()
    for line in _with_html_rows_joined(lines):
        if not (brackets.held or _MARKUP.search(line.text)):
            yield line
            continue
        if len(line.text) > MAX_WRAPPED_LENGTH or "\n" in line.text:
            yield from (*brackets.released(), line)
            continue
        text = _EMPHASIS.sub(r"\2", _PROMPT.sub("", _TAG.sub("", line.text)))
        rows = _table_rows(text)
        for row in [text] if rows is None else rows:
            yield from brackets.rows(Line(line.number, row))
    yield from brackets.released()


def _with_html_rows_joined(lines: Iterable[Line]) -> Iterator[Line]:
    """HTML is often laid out with a line for each cell."""
    row: Line | None = None
    for line in lines:
        if row and _IN_HTML_ROW.match(line.text) and len(row.text) <= MAX_WRAPPED_LENGTH:
            row = Line(row.number, row.text + line.text.strip())
            continue
        if row:
            yield row
        row = line if "<tr" in line.text and "</tr>" not in line.text else None
        if not row:
            yield line
    yield from filter(None, [row])


def _table_rows(text: str) -> list[str] | None:
    """The rows and rules in a line of LaTeX or HTML, drawn with bars. None for any other line."""
    if not re.search(r"\\[\\a-zA-Z]|&|</?t", text):
        return None
    for mark, meaning in _TABLE_MARKS:
        text = re.sub(mark, meaning, text)
    rows = []
    for part in re.split(r"\\\\|(\n)", text):
        cells = [cell.strip() for cell in _DECORATION.sub("", part or "").split("&")]
        if _are_cells(cells, least=3):
            rows.append(f"| {' | '.join(cells)} |")
        elif part == "\n" or cells == ["-+-"]:
            rows.append(cells[0])
        elif any(cells):
            rows.append(part)
    return rows


class _Brackets:
    """Finds rows line by line. `held` are the lines of a row whose bracket is still open."""

    def __init__(self) -> None:
        self.held: list[Line] = []
        self._closed_last = False

    def rows(self, line: Line) -> Iterator[Line]:
        code = _AROUND_A_CELL.sub(r"\1", split_comment(line.text)[0])
        first, *rest = _BRACKET.split(code)
        if self.held and _continues_row(first) and (rest or first.strip()):
            self.held.append(Line(line.number, first))
            if not rest and len(self.held) <= MAX_SIDE:
                return
            yield from self._joined() if rest and rest[0] in ")]}" else self.released()
            yield from self._literal(line, "", rest, bare=True)
            return
        yield from self.released()
        if string := _LONE_STRING.fullmatch(code.strip()):
            yield from _solution_title(line, code[: code.index(string[1])])
            yield Line(line.number, _string_row(string[2]) + line.text[len(code) :])
        elif rest and _is_code(code, [first, *rest]):
            yield from self._literal(line, first, rest, bare=not re.search(r"\w", code))
        else:
            yield line

    def released(self) -> Iterator[Line]:
        """The bracket was never closed, so its lines are rows by themselves."""
        held, self.held = self.held, []
        return (Line(line.number, row) for line in held for row in _rows(line.text, least=1))

    def _joined(self) -> Iterator[Line]:
        held = self.held
        rows = list(self.released())
        if any(";" in line.text for line in held) or _strings(held[-1].text + held[0].text):
            yield from rows
        elif rows:
            yield Line(rows[0].number, " ".join(row.text for row in rows))

    def _literal(self, line: Line, name: str, parts: list[str], bare: bool) -> Iterator[Line]:
        rows: list[str] = []
        for index in range(0, len(parts), 2):
            bracket, text = parts[index : index + 2]
            opens = bracket in "([{"
            if self._closed_last and not opens and (rows or bare):
                rows.append("")  # The end of a list of rows.
            self._closed_last = not (opens or re.search(r"\d", text))
            if opens and index + 2 == len(parts) and _continues_row(text):
                self.held = [Line(line.number, text)]
            elif opens:
                rows += _rows(text, SHORTEST_ROW)
        if not (bare or any(rows) or (self.held and self.held[0].text.strip())):
            yield line
            return
        yield from _solution_title(line, name)
        yield from (Line(line.number, row) for row in rows)


def _solution_title(line: Line, name: str) -> list[Line]:
    """A variable's name is wrapping too, unless it says that the solution follows."""
    return [Line(line.number, name)] if SOLUTION.match(name) else []


def _is_code(code: str, parts: list[str]) -> bool:
    """Brackets may also mark a cell, part the boxes of one row, or stand in a puzzle's note."""
    if "|" in code or (re.search(r"\]\s*\[[^],]*\s", code) and not re.search(r"\[\s*\[", code)):
        return False
    outside = (text for i, text in enumerate(parts[::2]) if i == 0 or parts[2 * i - 1] in ")]}")
    return not any(could_be_entry(text) or _has_cells(text) for text in outside)


def _has_cells(text: str) -> bool:
    cells = [cell for cell in re.split(r"[\s,]+", text) if cell]
    return (len(cells) > 1 or ",," in text) and all(map(is_cell, cells))


def _continues_row(text: str) -> bool:
    cells = _cells(text.replace(";", " "))
    return 2 * sum(map(is_cell, cells)) >= len(cells)


def _rows(text: str, least: int) -> list[str]:
    """The rows in the text between two brackets."""
    if strings := _strings(text):
        strings = list(map(_string_row, strings))
        return [" ".join(strings)] if _is_pair(strings) else strings
    rows = [_cells(part) for part in text.split(";") if part.strip()]
    if all(len(cells) == 1 for cells in rows):
        rows = [[cell for [cell] in rows]]
    if any(_are_cells(cells, least) for cells in rows):
        return [" ".join(cell or "." for cell in cells) for cells in rows]
    return [text] if could_be_entry(text) else []


def _is_pair(strings: list[str]) -> bool:
    """Of two whole grids, one that is full is the other's solution or its region map."""
    if len(strings) != 2 or not SHORTEST_FIELD < len(strings[0]) == len(strings[1]):
        return False
    return sum(looks_like_layout(grid) or not gaps_in(grid) for grid in strings) == 1


def _cells(text: str) -> list[str]:
    fields = text.strip().removesuffix(",").split(",") if "," in text else text.split()
    return [_plain(field.strip(" \t\"'")) for field in fields]


def _plain(cell: str) -> str:
    number = _TYPED_NUMBER.fullmatch(cell)
    return number[1] if number else "" if NO_VALUE.fullmatch(cell) else cell


def _are_cells(cells: list[str], least: int = SHORTEST_ROW) -> bool:
    return len(cells) >= least and 2 * sum(map(is_cell, cells)) > len(cells)


def _strings(text: str) -> list[str]:
    """The quoted strings, if they are rows or whole positions, and neither cells nor words."""
    strings = [found[2] for found in _STRING.finditer(text)]
    rows = sum(len(s) >= SHORTEST_ROW and not re.search("[a-wyz]{3}", s) for s in strings)
    return strings if 2 * rows > len(strings) and text.count("'") % 2 == 0 else []


def _string_row(string: str) -> str:
    """Quotes show how many spaces there are, so spaces can be blanks."""
    fits = any(len(string) in (side, side * side) for side in USUAL_SIDES)
    return string.replace(" ", ".") if fits and re.fullmatch("[1-9 ]+", string) else string
