"""Tell the solution or the region map that goes with a puzzle from the next puzzle."""

import re
from collections.abc import Iterable, Iterator
from math import isqrt

from attrs import evolve

from sudoku_models import BadInput
from sudoku_verify.reading.drafts import Cells, Draft, Found, Statement, Words
from sudoku_verify.reading.fields import SOLUTION, completes, gaps_in
from sudoku_verify.reading.grids import GRID
from sudoku_verify.reading.layouts import is_layout, looks_like_layout
from sudoku_verify.reading.rule_names import JIGSAW


def with_solutions(items: Iterable[Found], finds_maps: bool) -> Iterator[Found]:
    """A region map is for the puzzle above it or, if there is none, for all those below."""
    held: Draft | None = None
    layout: Draft | None = None
    holds_map = False
    try:
        for item in items:
            if isinstance(item, Words):
                yield item
                continue
            is_map = finds_maps and isinstance(item, Draft) and _is_map(item)
            if held and isinstance(item, Draft) and 0 < len(item.symbols) == len(held.symbols):
                if holds_map and not is_map:
                    layout, held = held, None
                elif is_map and not (holds_map or held.rules or layout):
                    held = evolve(_on_layout(held, item), end=item.last_line)
                    continue
                elif held.solution is None and not is_map and _is_solution(item, held):
                    held = _solved(held, item)
                    continue
            if held:
                yield held
            held, holds_map = item if isinstance(item, Draft) else None, is_map
            if held is None:
                yield item
            elif layout and not (is_map or held.rules):
                held = _on_layout(held, layout)
    except BadInput:
        yield from filter(None, [held])
        raise
    yield from filter(None, [held])


def _is_map(grid: Draft) -> bool:
    if grid.title and re.search("(?i)region|layout", grid.title):
        return is_layout(grid.symbols)
    return looks_like_layout(grid.symbols) and not SOLUTION.match(grid.title or "")


def _on_layout(puzzle: Draft, layout: Draft) -> Draft:
    rule = Statement(JIGSAW, "a region map", detail=layout.symbols, line=layout.line)
    note = f"The grid at line {layout.line} is taken for its region map."
    return evolve(puzzle, rules=(rule,), notes=(*puzzle.notes, note))


def _solved(puzzle: Draft, grid: Draft) -> Draft:
    notes = (*puzzle.notes, f"The full grid at line {grid.line} is taken for its solution.")
    return evolve(puzzle, solution=Cells(grid.symbols), notes=notes, end=grid.last_line)


def _is_solution(grid: Draft, puzzle: Draft) -> bool:
    """A wrong solution is still one, if its title says so or it keeps most of the clues."""
    if grid.title and _is_called_solution(grid.title, puzzle.title or ""):
        return gaps_in(grid.symbols) < isqrt(len(grid.symbols))
    is_fit = grid.form == puzzle.form == GRID and completes(grid.symbols, puzzle.symbols)
    return is_fit and bool(re.search("(?i)solution|solved|answer|^$", grid.title or ""))


def _is_called_solution(title: str, puzzle_title: str) -> bool:
    """`Solution 1` belongs neither to `Puzzle 3` nor to another solution."""
    named = None if SOLUTION.match(puzzle_title) else SOLUTION.match(title)
    return named is not None and named["number"] in (None, *re.findall(r"\d+", puzzle_title))
