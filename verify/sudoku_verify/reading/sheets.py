"""Find the grid in a spreadsheet, where an empty row or column may be padding or part of it."""

from collections.abc import Sequence
from string import ascii_uppercase

from sudoku_verify.reading.drafts import Fault
from sudoku_verify.reading.rows import Row


def without_headings(rows: list[Row], ruled: bool = False) -> list[Row]:
    """Drop a first row and a first column that only count the others.

    A Markdown table must have a first row, `ruled` off from the rest, so that one may be blank.
    """
    top, body = rows[0], rows[1:]
    if not body:
        return rows
    corner = top.cells[0] == "" or (top.cells[0] == "." and len(top.bars) == len(top.cells))
    names = top.cells[1:] if corner and len(top.cells) > len(body) else top.cells
    is_heading = counts(names) or (ruled and set(names) == {"."})
    if is_heading and len(names) == len(body) == len(body[-1].cells):
        return body
    if is_heading and len(body) > 3 and (corner or len(names) == len(body)) and _are_named(body):
        rows = body
    elif not all(len(row.cells) == len(rows) + 1 and row.cells[-1] for row in rows):
        return rows
    if not _are_named(rows):
        return rows
    return [r._replace(cells=r.cells[1:], bars=_less_one(r.bars), spaces=()) for r in rows]


def _are_named(rows: list[Row]) -> bool:
    return counts([row.cells[0].rstrip(".") for row in rows])


def _less_one(groups: tuple[int, ...]) -> tuple[int, ...]:
    return tuple(filter(None, (groups[0] - 1, *groups[1:]))) if groups else ()


def counts(cells: Sequence[str]) -> bool:
    if len(cells) < 3 or cells[0] not in ("0", "1", "A", "a"):
        return False
    numbers = [str(i) for i in range(len(cells) + 1)]
    names = [cell.upper() for cell in cells]
    letters = (ascii_uppercase, ascii_uppercase.replace("I", ""))
    return names in (numbers[1:], numbers[:-1], *([*each[: len(cells)]] for each in letters))


def without_padding(rows: list[Row], side: int | None) -> list[Row]:
    """Drop trailing separators and empty rows, if exactly one size of grid is then left."""
    filled = [row for row in rows if any(row.cells)]
    if not filled and len(rows) != len(rows[0].cells):
        return []
    indent = len(rows[0].cells) - len(rows)
    is_indented = indent > 0 and not any(any(row.cells[:indent]) for row in rows)
    if is_indented and any(row.cells[-1] for row in rows):
        return [row._replace(cells=row.cells[indent:]) for row in rows] if len(rows) > 3 else rows
    used = (column for row in filled for column, cell in enumerate(row.cells, 1) if cell)
    least = max(used, default=len(rows))
    most = min(len(row.cells) for row in filled or rows)
    fits = {
        width: kept
        for width in range(least, most + 1)
        if side in (None, width) and (kept := _kept_rows(rows, filled, width))
    }
    # A 9x9 grid with an empty row and trailing separators has the shape of a 10x10 one.
    if len(rows) in fits and not (9 in fits and len(rows) in (10, 11)):
        fits = {len(rows): rows}
    if len(fits) > 1:
        sizes = " or ".join(f"{width}x{width}" for width in list(fits)[-2:])
        raise Fault(
            rows[0].line.number,
            f"with its empty rows and columns this sheet may be {sizes}: choose with -n and -k",
        )
    if not fits and len(filled) < least <= most < len(rows):
        reason = f"this sheet has {len(rows)} rows; delete the empty ones that are not in the grid"
        raise Fault(rows[0].line.number, reason)
    for width, kept in fits.items():
        return [row._replace(cells=(*row.cells, *[""] * width)[:width]) for row in kept]
    return rows


def _kept_rows(rows: list[Row], filled: list[Row], side: int) -> list[Row]:
    if len(rows) == side:
        return rows
    if len(filled) == side:
        return filled
    if len(rows) < side:
        return []
    above, below = rows.index(filled[0]), len(rows) - 1 - rows.index(filled[-1])
    spare = len(rows) - side
    if spare == above + below or (spare <= above + below and 0 in (above, below)):
        return rows[min(above, spare) :][:side]
    parted = (len(rows) + 1) % (side + 1) == 0 and not any(
        any(r.cells) for r in rows[side :: side + 1]
    )
    if parted:
        return [row for number, row in enumerate(rows, 1) if number % (side + 1)]
    return rows if len(rows) % side == 0 and len(rows) == len(filled) else []
