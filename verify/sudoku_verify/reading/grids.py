"""Gather rows into grids. A grid may break at rules and gaps. Words within it spoil it."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import groupby, islice
from math import isqrt

from attrs import Factory, define

from sudoku_models import BadInput
from sudoku_verify.reading.boards import MAX_CELLS, MAX_SIDE, USUAL_SIDES, asked_side, gives_boxes
from sudoku_verify.reading.drafts import Cells, Draft, Fault, Found, Words, quoted
from sudoku_verify.reading.frames import board_shown
from sudoku_verify.reading.one_line import Item, whole_line
from sudoku_verify.reading.rows import SHORTEST_LINE, Gap, Row, Rule
from sudoku_verify.reading.sheets import counts, without_headings, without_padding
from sudoku_verify.reading.values import ReadOptions
from sudoku_verify.words import counted

GRID = "a grid"
_NUMBER_OR_DATE = re.compile(r"\w{1,8}[.)]?|\d+ \d+|\d+([-/.])\d+\1\d+")
_Band = list[Row]
_Part = _Band | Rule | Gap | Found


@define
class _Grid:
    """The rows so far, how many came in each band, and the rules around them.

    `words` came after the rows. They are a spoilt row if the rest of the grid follows them.
    """

    options: ReadOptions
    rows: list[Row] = Factory(list)
    bands: list[int] = Factory(list)
    rules: list[Rule] = Factory(list)
    words: Words | None = None

    @property
    def is_headed(self) -> bool:
        """Whether the first row may only number the columns."""
        return self.bands[0] == 1 and counts(self.rows[0].cells)


def with_grids(items: Iterable[Item], options: ReadOptions) -> Iterator[Found | Gap]:
    grid = _Grid(options)
    for item, ahead, is_first in _in_paragraphs(_banded(items)):
        if isinstance(item, Rule):
            if len(grid.rows) == 1 and not grid.rows[0].bars and grid.is_headed:
                grid = _Grid(options)  # That row only numbered the columns above a frame.
            grid.rules.append(item)
            if not grid.rows:
                del grid.rules[:-1]
            continue
        if grid.rows and _ends(grid, item, ahead, is_first):
            yield from _finished(grid)
            grid = _Grid(options)
        if isinstance(item, list):
            if grid.words:
                item, grid.words = [Row(grid.words.line, [grid.words.text]), *item], None
            grid.rows += item
            grid.bands.append(len(item))
        elif not grid.rows:
            yield item
        elif isinstance(item, Words):
            grid.words = item
    if grid.rows:
        yield from _finished(grid)


def _in_paragraphs(items: Iterable[_Part]) -> Iterator[tuple[_Part, int, bool]]:
    """Each item, the rows from there to the next gap or words, and whether they are the first."""
    for is_drawn, run in groupby(items, lambda item: isinstance(item, (list, Rule))):
        if not is_drawn:
            for item in run:
                yield item, 0, True
        while paragraph := list(islice(run, 4 * MAX_SIDE)):
            ahead = total = sum([len(item) for item in paragraph if isinstance(item, list)])
            for item in paragraph:
                yield item, ahead, ahead == total
                ahead -= len(item) if isinstance(item, list) else 0


def _ends(grid: _Grid, item: _Part, ahead: int, is_first: bool) -> bool:
    """After a grid with a row too few or too many, this still finds the start of the next."""
    width = _width(grid.rows)
    missing = _height(width, grid.options) - len(grid.rows)
    if isinstance(item, Gap):
        return missing <= 0 or grid.words is not None
    if not isinstance(item, list):
        return not isinstance(item, Words) or grid.words is not None or missing % width == 0
    is_alike = _width(item) == width
    if grid.words:
        return not (is_alike and 0 < ahead % width <= missing % width)
    is_title = len(grid.rows) == 1 and _is_number_or_date(grid.rows[0])
    is_one_frame = not is_first and abs(len(grid.rows) + ahead - max(width, _width(item))) <= 2
    if is_one_frame and (is_alike or missing > 0) and not is_title:
        return False
    if is_first and ahead == width and not grid.is_headed and not grid.options.dimensions:
        return True
    if grid.is_headed:
        missing += not is_first or missing > 0
        is_alike |= len(grid.rows) == 1 and _width(item) == width + 1
    if not is_alike and (len(item) > 1 or counts(item[0].cells)):
        return True
    return (ahead if is_first else len(item)) >= 2 * missing


def _banded(items: Iterable[Item]) -> Iterator[_Part]:
    band: _Band = []
    cells = 0
    above: Words | None = None
    for item in items:
        if isinstance(item, Row):
            band.append(item)
            cells += len(item.cells)
            if cells > 2 * MAX_CELLS:
                reason = f"the grid is too large: the limit is {MAX_CELLS:,} cells"
                raise Fault(band[0].line.number, reason)
            continue
        if band or above:
            below = item if isinstance(item, Words) else None
            if below and _is_lost_row(below, band) and not _is_lost_row(above, band):
                band.append(Row(below.line, below.fields, spaced=True))
                continue
            yield from _with_title(above, band)
        above = item if isinstance(item, Words) else None
        if not above:
            yield item
        band, cells = [], 0
    yield from _with_title(above, band)


def _with_title(above: Words | None, band: _Band) -> Iterator[_Band | Words]:
    """Words may be a spoilt first row, and a first row of another width may be a title."""
    if above and _is_lost_row(above, band):
        band = [Row(above.line, above.fields, spaced=True), *band]
    elif above:
        yield above
    if len(band) > 2 and len(band[0].cells) != _width(band) and _is_title(band):
        yield Words(band[0].line, band[0].line.text.strip())
        band = band[1:]
    if band:
        yield without_headings(band)


def _is_lost_row(words: Words | None, band: _Band) -> bool:
    """A 9x9 sheet with words in a cell must not pass for an 8x8 one with a title and padding."""
    side = len(band) + 1
    return bool(words and side in USUAL_SIDES and len(words.fields) == side == _width(band))


def _is_title(band: _Band) -> bool:
    width, first = _width(band), band[0]
    unlike = 2 * len(first.cells) < width or first.spaced != band[1].spaced
    return len(band) == width + 1 or (unlike and len(band) != width)


def _width(rows: list[Row]) -> int:
    """The commonest width. Rows lose cells more often than not, so a tie goes to the wider."""
    widths = [len(row.cells) for row in rows]
    if 2 * widths.count(widths[0]) > len(rows):
        return widths[0]
    return max((count, width) for width, count in Counter(widths).items())[1]


def _height(width: int, options: ReadOptions) -> int:
    return int(width ** ((options.dimensions or 2) - 1))


def _finished(grid: _Grid) -> Iterator[Found]:
    if len(grid.bands) > 1:
        rows = without_headings(grid.rows, ruled=grid.bands[0] == 1 and bool(grid.rules))
        if len(rows) < len(grid.rows):
            grid.bands = list(filter(None, [grid.bands[0] - 1, *grid.bands[1:]]))
        grid.rows = rows
    try:
        if not all(isinstance(row.cells, str) or all(row.cells) for row in grid.rows):
            rows = without_padding(grid.rows, asked_side(grid.options))
            if len(rows) != len(grid.rows):
                grid.bands = [len(rows)]
            grid.rows = rows
        yield from _judged(grid) if grid.rows else ()
    except Fault as fault:
        yield fault
    if grid.words:
        yield grid.words


def _judged(grid: _Grid) -> Iterator[Found]:
    rows, width = grid.rows, _width(grid.rows)
    first, height = rows[0].line, _height(width, grid.options)
    if len(rows) == 1 and _is_number_or_date(rows[0]):
        yield Words(first, first.text.strip(" \t,;"))
    elif len(rows) <= 2 and _may_be_whole(width, grid.options):
        yield from map(whole_line, rows)
    elif len(rows) % height or (
        len(rows) > height and len(grid.bands) > 1 and not _uneven(rows, width)
    ):
        have = f"{counted(len(rows), 'row')} of {counted(width, 'cell')}"
        reason = f"found {have}, but a grid of width {width} has {height} rows"
        # Nothing shows which of several grids lost the row, so none of them can be trusted.
        for start in range(max(1, round(len(rows) / height))):
            part = rows[start * height : (start + 2) * height]
            yield _uneven(part, width) or Fault(part[0].line.number, reason)
    elif any(row.name not in (None, number) for number, row in enumerate(rows, 1)):
        yield Fault(first.number, "the names of the rows show that this is only part of a board")
    else:
        for start in range(0, len(rows), height):
            part = rows[start : start + height]
            yield _uneven(part, width) or _draft(part, grid)


def _is_number_or_date(row: Row) -> bool:
    return bool(_NUMBER_OR_DATE.fullmatch(row.line.text.strip(" \t,;")))


def _may_be_whole(width: int, options: ReadOptions) -> bool:
    is_square = width >= SHORTEST_LINE and isqrt(width) ** 2 == width
    return is_square and options.format != "grid" and asked_side(options) != width


def _uneven(rows: list[Row], width: int) -> Fault | None:
    odd = next((row for row in rows if len(row.cells) != width), None)
    if odd is None:
        return None
    if len(odd.cells) == 1 and len(odd.cells[0]) > 1:
        return Fault(odd.line.number, f"{quoted(odd.cells[0])} is not a row like the others")
    reason = f"this row has {counted(len(odd.cells), 'cell')}, but the others have {width}"
    return Fault(odd.line.number, reason)


def _draft(rows: list[Row], grid: _Grid) -> Draft | Fault:
    lines, cells, spaced, bars, spaces, *_ = zip(*rows, strict=True)
    number = lines[0].number
    is_framed = len(grid.bands) > 1 or any(bars) or any(spaces)
    try:
        flat = len(rows) == len(cells[0])
        board = board_shown(rows, grid.rules, grid.bands) if flat and is_framed else None
    except BadInput as error:
        if not gives_boxes(grid.options):
            return Fault(number, str(error))
        board = None
    is_plain = set(map(type, cells)) == {str}
    symbols = "".join(cells) if is_plain else [cell for row in cells for cell in row]
    numbers = tuple([line.number for line in lines])
    return Draft(number, GRID, Cells(symbols, any(spaced), numbers), board=board)
