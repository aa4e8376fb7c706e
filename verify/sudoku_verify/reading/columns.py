"""Tables with one puzzle a row, under a header such as `id,puzzle,solution`."""

import re
from collections import deque
from collections.abc import Iterable, Iterator

from attrs import frozen

from sudoku_models import BadInput
from sudoku_verify.reading.drafts import Line, quoted
from sudoku_verify.reading.fields import (
    ROUNDED,
    SHORTEST_FIELD,
    SOLUTION_KEY,
    could_be_entry,
    refuse_rounded,
    solution_in,
)
from sudoku_verify.reading.rows import SHORTEST_LINE, Row
from sudoku_verify.reading.style import fields_of, is_sheet_row, split_comment

MAX_FIELD_LINES = 100

_PUZZLE = re.compile(r"puzzles?|quiz(zes)?|questions?|sudokus?|grids?|positions?|problems?")
_OPEN_QUOTE = re.compile(r'(?:^|[,;\t])"(?:[^"]|"")*+$')


@frozen
class Header:
    delimiter: str
    names: tuple[str, ...]
    puzzle: int
    solution: int | None
    title: int | None


def header_of(text: str) -> Header | None:
    delimiter = max(",;\t", key=text.count)
    names = tuple(fields_of(text.lower(), delimiter))
    puzzles = [column for column, name in enumerate(names) if _PUZZLE.fullmatch(name)]
    if len(puzzles) != 1 or sum(map(bool, names)) < 2 or could_be_entry(text):
        return None
    solution = next((i for i, name in enumerate(names) if SOLUTION_KEY.fullmatch(name)), None)
    title = next((names.index(name) for name in ("title", "name", "id") if name in names), None)
    return Header(delimiter, names, puzzles[0], solution, title)


def row_under(header: Header, line: Line) -> Row | None:
    """None for a line that is no row of the table, and is judged as if there were no header."""
    fields = fields_of(line.text, header.delimiter)
    by_column: dict[int | None, str] = dict(enumerate(fields))
    puzzle, solution = (
        re.sub(r"[\s\"'=]|,(?=\S(?:,|$))", "", by_column.get(column, ""))
        for column in (header.puzzle, header.solution)
    )
    if len(puzzle) >= SHORTEST_LINE and re.search(r"[\d._*?-]", puzzle):
        stated = solution_in(line.text, puzzle) if header.solution is None else _stated(solution)
        return Row(line, puzzle, title=by_column.get(header.title) or None, solution=stated)
    is_other = len(fields) < 2 or not any(fields) or not split_comment(line.text)[0].strip()
    is_sheet = len(fields) > max(3, sum(map(bool, header.names))) and is_sheet_row(fields)
    if is_other or is_sheet or header_of(line.text):
        return None
    refuse_rounded(line.text)
    if not puzzle:
        raise BadInput("the puzzle's column is empty here")
    raise BadInput(f"{quoted(puzzle)} in the puzzle's column is not a position")


def _stated(solution: str) -> str | None:
    """A spreadsheet takes a solution for a number, and may or may not keep all its digits."""
    if number := ROUNDED.fullmatch(re.sub(r"(?<=[eE])(?=\d\d$)", "+", solution)):
        return number[1] + number[2] if len(number[2]) == int(number[3]) else number[0]
    if re.fullmatch(r"\d+[.,]0|\d{1,3}(?:[.,]\d{3})+", solution):
        solution = re.sub(r"[.,](0$)?", "", solution)
    return solution if len(solution) >= SHORTEST_FIELD else None


def with_fields_joined(lines: Iterable[Line]) -> Iterator[Line]:
    """A quoted field may hold line breaks. A stray quote must not swallow the puzzles below it."""
    source = iter(lines)
    ahead: deque[Line] = deque()
    while line := ahead.popleft() if ahead else next(source, None):
        text = line.text
        for taken in range(MAX_FIELD_LINES if '"' in text and _is_open(text) else 0):
            if taken == len(ahead) and (more := next(source, None)):
                ahead.append(more)
            if taken == len(ahead) or _starts_a_record(ahead[taken].text):
                break
            text += " " + ahead[taken].text
            if not text.count('"') % 2:
                line = Line(line.number, text)
                for _ in range(taken + 1):
                    ahead.popleft()
                break
        yield line


def _is_open(text: str) -> bool:
    return text.count('"') % 2 == 1 and '"""' not in text and bool(_OPEN_QUOTE.search(text))


def _starts_a_record(text: str) -> bool:
    """Only the end of a field can stand before its closing quote."""
    before, quote, after = text.replace('""', "").partition('"')
    return could_be_entry(before) or bool(quote and after[:1] not in ",;\t")
