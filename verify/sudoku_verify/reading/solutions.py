"""Tell the solution that follows a puzzle from the next puzzle."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from math import isqrt

from attrs import evolve

from sudoku_models import BadInput
from sudoku_verify.reading.alphabets import BLANK_TOKEN
from sudoku_verify.reading.drafts import Cells, Draft, Found, Words
from sudoku_verify.reading.fields import SOLUTION
from sudoku_verify.reading.grids import GRID


def with_solutions(items: Iterable[Found]) -> Iterator[Found]:
    held: Draft | None = None
    try:
        for item in items:
            if held and isinstance(item, Draft) and (solution := _solution(item, held)):
                note = f"The full grid at line {item.line} is taken for its solution."
                yield evolve(held, solution=solution, notes=(*held.notes, note))
                held = None
                continue
            if held and not isinstance(item, Words):
                yield held
                held = None
            if isinstance(item, Draft) and item.solution is None:
                held = item
            else:
                yield item
    except BadInput:
        yield from filter(None, [held])
        raise
    if held:
        yield held


def _solution(grid: Draft, puzzle: Draft) -> Cells | None:
    """A wrong solution is still one, if its title says so or it keeps most of the clues."""
    is_named = grid.title and _is_called_solution(grid.title, puzzle.title or "")
    if not (is_named or grid.form == puzzle.form == GRID):
        return None
    if not (isinstance(grid.content, Cells) and isinstance(puzzle.content, Cells)):
        return None
    answer, clues = grid.content.symbols, puzzle.content.symbols
    side = isqrt(len(answer))
    # A symbol that fills two rows' worth of cells is some blank. The usual ones are quick to try.
    if len(answer) != len(clues) or any(
        answer.count(s) > 2 * side for s in chain(".0", answer[:99])
    ):
        return None
    gaps, blanks = _blanks(answer), _blanks(clues)
    if is_named:
        return grid.content if sum(map(answer.count, gaps)) < side else None
    if gaps or not blanks or not re.search("solution|solved|answer|^$", grid.title or "", re.I):
        return None
    kept = [a.upper() == b.upper() for a, b in zip(clues, answer, strict=True) if a not in blanks]
    return grid.content if all(kept) or 2 * sum(kept) > len(kept) + 2 else None


def _blanks(symbols: Sequence[str]) -> set[str]:
    """0 and x are labels where a large grid has no more of them than of any label."""
    side = isqrt(len(symbols))
    return {
        symbol
        for symbol, count in Counter(symbols).items()
        if (BLANK_TOKEN.fullmatch(symbol) or re.fullmatch(r"0+([.,]0+)?", symbol))
        and not (symbol in ("0", "x", "X") and side > 9 and count <= side + 1)
    }


def _is_called_solution(title: str, puzzle_title: str) -> bool:
    """`Solution 1` belongs neither to `Puzzle 3` nor to another solution."""
    named = None if SOLUTION.match(puzzle_title) else SOLUTION.match(title)
    return named is not None and named["number"] in (None, *re.findall(r"\d+", puzzle_title))
