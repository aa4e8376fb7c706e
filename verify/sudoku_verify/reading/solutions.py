"""Tell the solution that follows a puzzle from the next puzzle."""

import re
from collections.abc import Iterable, Iterator
from math import isqrt

from attrs import evolve

from sudoku_models import BadInput
from sudoku_verify.reading.drafts import Cells, Draft, Found, Words
from sudoku_verify.reading.fields import SOLUTION, completes, gaps_in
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
    if not (isinstance(grid.content, Cells) and isinstance(puzzle.content, Cells)):
        return None
    answer, clues = grid.content.symbols, puzzle.content.symbols
    if grid.title and _is_called_solution(grid.title, puzzle.title or ""):
        is_one = len(answer) == len(clues) and gaps_in(answer) < isqrt(len(answer))
    else:
        is_one = grid.form == puzzle.form == GRID and completes(answer, clues)
        is_one = is_one and bool(re.search("(?i)solution|solved|answer|^$", grid.title or ""))
    return grid.content if is_one else None


def _is_called_solution(title: str, puzzle_title: str) -> bool:
    """`Solution 1` belongs neither to `Puzzle 3` nor to another solution."""
    named = None if SOLUTION.match(puzzle_title) else SOLUTION.match(title)
    return named is not None and named["number"] in (None, *re.findall(r"\d+", puzzle_title))
