"""The JSON of f-puzzles, in which each key but a few is a rule."""

from collections.abc import Iterator
from itertools import chain
from typing import Any

from sudoku_models import BadInput
from sudoku_verify.reading import rule_names
from sudoku_verify.reading.boards import box_numbers, squarest
from sudoku_verify.reading.drafts import Cells, Draft, Statement
from sudoku_verify.reading.json_text import is_list_of, symbol_of, whole_number
from sudoku_verify.reading.keys import in_field
from sudoku_verify.words import counted

_NO_RULES = (
    "size",
    "grid",
    "solution",
    "disabledlogic",
    "truecandidatesoptions",
    "highlightconflicts",
)


def is_puzzle(fields: dict[str, Any]) -> bool:
    grid = fields.get("grid")
    if not ("size" in fields and grid and is_list_of(grid, list)):
        return False
    return all(row and is_list_of(row, dict) for row in grid)


def draft_of(line: int, fields: dict[str, Any]) -> Draft:
    """`fields` has its keys in lower case."""
    side = len(fields["grid"])
    if whole_number(fields["size"]) != side or any(len(row) != side for row in fields["grid"]):
        raise BadInput("the `grid` of this f-puzzles file does not have its `size`")
    cells: list[dict[str, Any]] = list(chain.from_iterable(fields["grid"]))
    clues = [symbol_of(cell.get("value")) if cell.get("given") else "" for cell in cells]
    entered = sum(bool(cell.get("value")) and not cell.get("given") for cell in cells)
    if entered and not any(clues):
        raise BadInput("this grid has digits, but none of them is marked as `given`")
    rules = list(_in_cells(cells, side))
    for key, value in fields.items():
        rules += in_field(key, value, closed=key != "title") if key not in _NO_RULES else ()
    stated = fields.get("solution")
    solution = list(map(symbol_of, stated)) if isinstance(stated, list) and any(stated) else None
    return Draft(
        line,
        "f-puzzles JSON",
        Cells(clues, spaced=True, alphabet=f"1-{side}"),
        board=squarest(side),
        title=symbol_of(fields.get("title")) or None,
        notes=(f"Left out, as not given: {counted(entered, 'digit')}.",) if entered else (),
        solution=Cells(solution) if solution else None,
        rules=tuple(rules),
    )


def _in_cells(cells: list[dict[str, Any]], side: int) -> Iterator[Statement]:
    """A cell names its region, from 0, only where that is not its box. Null is no region."""
    if any(cell.get("givenPencilMarks") for cell in cells):
        yield Statement(rule_names.CANDIDATES, "givenPencilMarks")
    boxes = box_numbers(*squarest(side).box_shape)
    regions = [
        whole_number(cell.get("region", box)) for cell, box in zip(cells, boxes, strict=True)
    ]
    if all(region is None for region in regions):
        yield Statement(rule_names.NO_BOXES, "region")
    elif None in regions:
        yield Statement(rule_names.JIGSAW, "region")
    elif regions != boxes:
        yield Statement(rule_names.JIGSAW, "region", detail=list(map(symbol_of, regions)))
