"""The boxes or regions that a grid's frames show."""

import re
from collections.abc import Callable, Sequence
from itertools import accumulate

from sudoku_models import BadInput, Board
from sudoku_verify.reading.rows import Row, Rule

Spot = tuple[int, int]


def board_shown(rows: Sequence[Row], rules: Sequence[Rule], bands: Sequence[int]) -> Board | None:
    """`bands` are the numbers of rows between one rule or gap and the next."""
    side = len(rows)
    bars = {row.bars for row in rows}
    # In our own drawings, which name their rows, every line is a wall.
    down, across = len(bands), len(rows[0].bars)
    is_ours = rows[0].name is not None and len(rules) == down + 1 and side > 1
    is_cut_up = is_ours and (down * across > side or side in (down, across))
    if () not in bars and rules and (len(bars) > 1 or is_cut_up or any(map(_has_hole, rules))):
        return _jigsaw(rows, rules)
    if bars == {(side,)} and len(bands) == 1 and len(rules) == 2:
        return Board(1, side)
    spaces = {row.spaces for row in rows}
    k = _common_size(bars, side) or _common_size(spaces, side)
    n = _common_size({tuple(bands)}, side)
    if n and k and n * k != side:
        raise BadInput(
            f"the frames show {n}x{k} boxes, which do not suit a side of {side}; "
            "give -n and -k, or --dimensions"
        )
    if k:
        return Board(side // k, k)
    return Board(n, side // n) if n else None


def _common_size(groupings: set[tuple[int, ...]], side: int) -> int | None:
    sizes = {size for groups in groupings for size in groups or [side]}
    return min(sizes) if len(sizes) == 1 and 1 < min(sizes) < side else None


def _has_hole(rule: Rule) -> bool:
    text = rule.line.text
    return "--" in text and "  " in text.strip()


def _jigsaw(rows: Sequence[Row], rules: Sequence[Rule]) -> Board:
    side = len(rows)
    below = {rule.line.number - 1: rule.line.text for rule in rules}
    bars = [set(accumulate(row.bars)) for row in rows]
    # The cells of a row are its last tokens, as a name may come first.
    places = [[t.end() - 1 for t in re.finditer(r"[\w.]+", row.line.text)][-side:] for row in rows]

    def wall_below(r: int, c: int) -> bool:
        rule = below.get(rows[r].line.number, "")
        return len(places[r]) < side or bool(rule[places[r][c] :][:1].strip())

    regions = regions_within(side, lambda r, c: c + 1 in bars[r], wall_below)
    try:
        return Board.jigsaw(regions)
    except BadInput:
        raise BadInput(
            f"the frames show neither boxes nor {side} regions of {side} cells; "
            "give -n and -k, or --regions"
        ) from None


def regions_within(
    side: int, wall_right: Callable[[int, int], bool], wall_below: Callable[[int, int], bool]
) -> list[list[int]]:
    """Number the areas that the walls enclose. Rows and columns count from 0 here."""
    region: dict[Spot, int] = {}
    number = 0
    for start in ((r, c) for r in range(side) for c in range(side)):
        number += start not in region
        waiting = [start]
        while waiting:
            if (spot := waiting.pop()) in region:
                continue
            region[spot] = number
            r, c = spot
            waiting += [(r, c + 1)] if c + 1 < side and not wall_right(r, c) else []
            waiting += [(r, c - 1)] if c > 0 and not wall_right(r, c - 1) else []
            waiting += [(r + 1, c)] if r + 1 < side and not wall_below(r, c) else []
            waiting += [(r - 1, c)] if r > 0 and not wall_below(r - 1, c) else []
    return [[region[r, c] for c in range(side)] for r in range(side)]
