"""Tell a position on one line from one row of a large grid: both have a square length."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain, groupby
from math import isqrt
from string import ascii_uppercase

from sudoku_verify.reading.alphabets import BLANK_TOKEN, CANDIDATES, FROM_ONE, spelled_out
from sudoku_verify.reading.boards import MAX_SIDE, asked_side
from sudoku_verify.reading.drafts import Cells, Draft, Fault, Statement
from sudoku_verify.reading.fields import ROUNDED, layout_in, solution_in
from sudoku_verify.reading.layouts import looks_like_layout
from sudoku_verify.reading.rows import SHORTEST_LINE, Gap, Piece, Row, Rule
from sudoku_verify.reading.rule_names import JIGSAW
from sudoku_verify.reading.values import ReadOptions

Item = Piece | Draft | Fault

_UNCHECKED = "The stated solution is not checked: a spreadsheet has rounded it to a number."


def with_whole_lines(items: Iterable[Item], options: ReadOptions) -> Iterator[Item]:
    """Replace each row that is a whole position by its draft."""
    shape = 0, False
    is_whole = lru_cache(64)(lambda width, spaced: _is_whole(width, spaced, options))

    def run_of(item: Item) -> tuple[int, bool]:
        nonlocal shape
        if isinstance(item, Row):
            # A row that lost a cell must not cut a large grid into runs that look like batches.
            if is_whole(len(item.cells), item.spaced) is not False:
                shape = len(item.cells), item.spaced
        elif not isinstance(item, Gap | Rule):
            shape = 0, False
        return shape

    for key, run in groupby(items, run_of):
        if key[0]:
            yield from _decided(run, *key, is_whole(*key))
        else:
            yield from run


def _decided(run: Iterator[Item], width: int, spaced: bool, whole: bool | None) -> Iterator[Item]:
    head: list[Item] = []
    if whole is None:
        rows = 0
        for item in run:
            head.append(item)
            rows += isinstance(item, Row)
            if rows > width:
                break
        try:
            whole = _shows_whole(head, width)
        except Fault as fault:
            yield fault
            return
    for item in chain(head, run):
        if whole and isinstance(item, Row) and item.spaced == spaced:
            yield whole_line(item) if abs(len(item.cells) - width) <= 2 else item
        else:
            yield item


def _is_whole(width: int, spaced: bool, options: ReadOptions) -> bool | None:
    """None if the width alone does not tell."""
    side = asked_side(options)
    widest_row = len(spelled_out(options.alphabet) if options.alphabet else FROM_ONE)
    if options.format == "line" or (not spaced and width > max(widest_row, len(FROM_ONE))):
        return options.format != "grid"
    if options.format == "grid" or (width == side and side > 1):
        return False
    if side is not None and width == side ** (options.dimensions or 2):
        return True
    if width < SHORTEST_LINE or isqrt(width) ** 2 != width:
        return False
    return True if width > MAX_SIDE else None


def _shows_whole(head: list[Item], width: int) -> bool:
    """Rows of a large grid soon use a label that the small board lacks."""
    root = isqrt(width)
    rows = [item for item in head if isinstance(item, Row) and len(item.cells) == width]
    small = {"0", *map(str, range(1, root + 1)), *FROM_ONE[:root], *ascii_uppercase[:root]}
    labels = [
        {cell.upper() for cell in set(row.cells) if not BLANK_TOKEN.fullmatch(cell)} - {"0"}
        for row in rows
    ]
    fitting = [used <= small for used in labels if used]
    is_square = len(rows) == width or (len(rows) > width and not isinstance(head[-2], Row))
    if not is_square:
        return not fitting or 2 * sum(fitting) > len(fitting)
    framed = any(row.bars for row in rows)
    if not fitting or not all(fitting) or framed or (rows[0].spaced and len(fitting) < width):
        return False
    raise Fault(
        rows[0].line.number,
        f"these {width} lines may be one {width}x{width} grid or {width} positions on "
        f"{root}x{root}: choose --format grid or --format line",
    )


def whole_line(row: Row) -> Draft | Fault:
    number = row.line.number
    if len(row.cells) == 729 and _are_pencil_marks(row.cells):
        return Fault(number, CANDIDATES)
    symbols, layout = row.cells, None
    half = len(symbols) // 2
    if isqrt(half) ** 2 * 2 == len(symbols) and looks_like_layout(symbols[half:]):
        symbols, layout = symbols[:half], symbols[half:]
    elif len(row.line.text) > 2 * len(symbols):
        layout = layout_in(row.line.text, symbols)
    stated = row.solution or (row.title and solution_in(row.title, symbols))
    notes = (_UNCHECKED,) if stated and ROUNDED.match(stated) else ()
    return Draft(
        number,
        "one line",
        Cells(symbols, row.spaced),
        title=row.title,
        notes=notes,
        solution=Cells(stated) if stated and not notes else None,
        rules=(Statement(JIGSAW, "a region map", detail=layout),)
        if layout and layout != stated
        else (),
    )


def _are_pencil_marks(cells: Sequence[str]) -> bool:
    """Nine places for each cell of a 9x9 board, which is as long as a 27x27 position."""
    marks = [cell == str(i % 9 + 1) for i, cell in enumerate(cells) if cell not in ".0"]
    return len(marks) >= 81 and all(marks)
