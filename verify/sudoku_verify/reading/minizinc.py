"""MiniZinc data: `x = array2d(1..n, 1..n, [ ... ]);` or `x = [| ... | ... |];`."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice, pairwise
from math import isqrt

from sudoku_verify.reading.boards import MAX_CELLS
from sudoku_verify.reading.drafts import Cells, Draft, Fault, Line
from sudoku_verify.reading.source import whole
from sudoku_verify.reading.values import ReadOptions

OPENING = re.compile(r"array2d\s*\(|=\s*\[\|(?!\s*\[)", re.IGNORECASE)
_ARRAY = re.compile(r"(?:array2d\s*\(([^\[\]()]*)\[|=\s*\[\|)([^\[\]]*)\]", re.IGNORECASE)
_COMMENT = re.compile(r"%[^\n]*|/\*.*?(?:\*/|\Z)", re.DOTALL)
_INDEX = re.compile(r"(?<!\w)\w+\s*:")


def drafts(lines: Iterable[Line], _: ReadOptions) -> Iterator[Draft]:
    text = "\n".join(line.text for line in whole(lines))
    text = _COMMENT.sub(lambda comment: "\n" * comment[0].count("\n"), text)
    starts = [text.count("\n", 0, found.start()) + 1 for found in islice(OPENING.finditer(text), 2)]
    array = _ARRAY.search(text)
    if array is None:
        raise Fault(min(starts, default=1), "no complete array2d(..., [ ... ]) or [| ... |] here")
    if len(starts) > 1:
        raise Fault(starts[1], "this is a second array, and only one can be the position")
    if array[2].count(",") > 2 * MAX_CELLS:
        raise Fault(starts[0], f"the array is too large: the limit is {MAX_CELLS:,} cells")
    parts = array[2].strip().strip("|").split("|")
    _require_order(_INDEX.findall(parts[0]) if parts[0].rstrip().endswith(":") else [], starts[0])
    parts = parts[parts[0].rstrip().endswith(":") :]
    _require_order([index for part in parts for index in _INDEX.findall(part)], starts[0])
    rows = [re.findall(r"[^\s,]+", _INDEX.sub("", part)) for part in parts]
    symbols = [symbol for row in rows for symbol in row]
    lengths = [len(row) for row in rows] if len(rows) > 1 else _lengths(array[1] or "", text)
    if any(length * length != len(symbols) for length in lengths):
        shape = f"has {len(symbols)} entries"
        odd = next((n for n in lengths if n != isqrt(len(symbols))), lengths[0])
        raise Fault(starts[0], f"the array {shape}, but a side of {odd} needs {odd * odd}")
    yield Draft(starts[0], "MiniZinc data", Cells(symbols, spaced=True))


def _require_order(indices: list[str], line: int) -> None:
    numbers = [int(name) for index in indices if (name := index[:-1].strip()[:9]).isdecimal()]
    if any(later != number + 1 for number, later in pairwise(numbers)):
        raise Fault(line, "the indices of this array do not count up one by one")


def _lengths(ranges: str, text: str) -> list[int]:
    """The lengths of those index ranges whose ends the file gives."""
    values = dict(re.findall(r"\b(\w+)\s*=\s*([0-9]{1,9})\s*;", text))
    spans = re.findall(r"\b(\w{1,99})\s*\.\.\s*(\w{1,99})\s*,", ranges)
    ends = [(values.get(low, low), values.get(high, high)) for low, high in spans]
    return [
        int(high) - int(low) + 1 for low, high in ends if re.fullmatch("[0-9]{2,18}", low + high)
    ]
