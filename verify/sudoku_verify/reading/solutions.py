"""Tell the solution or the region map that goes with a puzzle from the next puzzle."""

import re
from collections.abc import Iterable, Iterator, Sequence
from math import isqrt

from attrs import evolve

from sudoku_models import BadInput
from sudoku_verify.reading.drafts import Cells, Draft, Found, Statement, Words
from sudoku_verify.reading.fields import SOLUTION, completes, gaps_in
from sudoku_verify.reading.grids import GRID
from sudoku_verify.reading.layouts import looks_like_layout
from sudoku_verify.reading.rule_names import JIGSAW


def with_solutions(items: Iterable[Found]) -> Iterator[Found]:
    held: Draft | None = None
    layout: Draft | None = None  # A region map above the puzzles holds for them all.
    try:
        for item in items:
            if isinstance(item, Words):
                yield item
                continue
            if held and isinstance(item, Draft):
                if joined := _joined(held, item):
                    held = joined
                    continue
                if _is_layout(held) and not _is_layout(item):
                    layout, held = held, None
            yield from [_on_layout(held, layout)] if held else ()
            held = item if isinstance(item, Draft) else None
            yield from () if held else [item]
    except BadInput:
        yield from [_on_layout(held, layout)] if held else ()
        raise
    yield from [_on_layout(held, layout)] if held else ()


def _joined(puzzle: Draft, grid: Draft) -> Draft | None:
    """The puzzle with the grid that follows it, if that is its region map or its solution."""
    if not isinstance(grid.content, Cells) or len(_symbols(grid)) != len(_symbols(puzzle)):
        return None
    if _is_layout(grid) and not (_is_layout(puzzle) or puzzle.rules):
        return evolve(_on_layout(puzzle, grid), end=grid.last_line)
    if puzzle.solution is None and _is_solution(grid, puzzle):
        notes = (*puzzle.notes, f"The full grid at line {grid.line} is taken for its solution.")
        return evolve(puzzle, solution=grid.content, notes=notes, end=grid.last_line)
    return None


def _is_layout(draft: Draft) -> bool:
    return looks_like_layout(_symbols(draft))


def _on_layout(puzzle: Draft, layout: Draft | None) -> Draft:
    if layout is None or puzzle.rules or _is_layout(puzzle):
        return puzzle
    rule = Statement(JIGSAW, "a region map", detail=_symbols(layout), line=layout.line)
    note = f"The grid at line {layout.line} is taken for its region map."
    return evolve(puzzle, rules=(rule,), notes=(*puzzle.notes, note))


def _is_solution(grid: Draft, puzzle: Draft) -> bool:
    """A wrong solution is still one, if its title says so or it keeps most of the clues."""
    answer = _symbols(grid)
    if grid.title and _is_called_solution(grid.title, puzzle.title or ""):
        return gaps_in(answer) < isqrt(len(answer))
    is_fit = grid.form == puzzle.form == GRID and completes(answer, _symbols(puzzle))
    return is_fit and bool(re.search("(?i)solution|solved|answer|^$", grid.title or ""))


def _symbols(draft: Draft) -> Sequence[str]:
    return draft.content.symbols if isinstance(draft.content, Cells) else ()


def _is_called_solution(title: str, puzzle_title: str) -> bool:
    """`Solution 1` belongs neither to `Puzzle 3` nor to another solution."""
    named = None if SOLUTION.match(puzzle_title) else SOLUTION.match(title)
    return named is not None and named["number"] in (None, *re.findall(r"\d+", puzzle_title))
