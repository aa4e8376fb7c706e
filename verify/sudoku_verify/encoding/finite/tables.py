"""Tables of integers as Z3 terms."""

from collections.abc import Sequence
from typing import Any

import z3
from attrs import frozen


def lookup(table: Sequence[Any], indices: Sequence[Any]) -> Any:
    """The entry of a nested table at these indices, which count from 1 and lie within it.

    The term is a decision tree over runs, so it is as small as the table is regular: a table
    of the half turn becomes one subtraction.
    """
    return _tree(_runs(table), indices)


def nested(entries: Sequence[int], side: int, depth: int) -> Sequence[Any]:
    """Cut a table in row order into `depth` levels of `side` entries."""
    table: Sequence[Any] = tuple(entries)
    for _ in range(depth - 1):
        table = tuple(table[start : start + side] for start in range(0, len(table), side))
    return table


@frozen
class _Run:
    """From index `start` on, the entries are `first`, then `step` more each time."""

    start: int
    first: Any
    step: int


def _runs(table: Sequence[Any]) -> list[_Run]:
    runs: list[_Run] = []
    for index, value in enumerate(map(_collapsed, table), 1):
        last = runs[-1] if runs else None
        if last and isinstance(value, int) and isinstance(last.first, int):
            if index == last.start + 1 and abs(value - last.first) == 1:
                runs[-1] = _Run(last.start, last.first, value - last.first)
            elif value != last.first + last.step * (index - last.start):
                runs.append(_Run(index, value, 0))
        elif not last or value != last.first:
            runs.append(_Run(index, value, 0))
    return runs


def _collapsed(entry: Any) -> int | list[_Run]:
    """A number if the entry is one, or a table of that one number. Else its runs."""
    if isinstance(entry, int):
        return entry
    runs = _runs(entry)
    is_constant = len(runs) == 1 and runs[0].step == 0 and isinstance(runs[0].first, int)
    return runs[0].first if is_constant else runs


def _tree(runs: Sequence[_Run], indices: Sequence[Any]) -> Any:
    if len(runs) > 1:
        half = len(runs) // 2
        low, high = _tree(runs[:half], indices), _tree(runs[half:], indices)
        return z3.If(indices[0] < runs[half].start, low, high)
    (run,) = runs
    if not isinstance(run.first, int):
        return _tree(run.first, indices[1:])
    if run.step == 0:
        return z3.IntVal(run.first)
    return run.first - run.step * run.start + run.step * indices[0]
