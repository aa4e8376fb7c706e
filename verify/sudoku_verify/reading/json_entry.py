"""One position in JSON: a list of moves or of rows, or an object with its board and rules."""

import json
import re
from difflib import get_close_matches
from functools import lru_cache
from itertools import count
from math import isqrt
from typing import Any

from attrs import evolve

from sudoku_models import BadInput, Board, Move
from sudoku_verify.reading import fpuzzles, tables
from sudoku_verify.reading.boards import MAX_CELLS, asked_side, squarest, within_limits
from sudoku_verify.reading.drafts import Cells, Draft, Line, Statement, Words, quoted
from sudoku_verify.reading.fields import SOLUTION_KEY, completes, could_be_entry
from sudoku_verify.reading.json_text import (
    flat_symbols,
    is_list_of,
    symbol_of,
    whole_number,
)
from sudoku_verify.reading.keys import in_field, is_rule_key
from sudoku_verify.reading.statements import in_text
from sudoku_verify.reading.values import ReadOptions

_MOVE_KEYS = ("position", "game")
_ROW_KEYS = ("rows", "puzzle", "grid")
_BOARD_KEYS = ("diagonals", "regions", "dimensions", "groups")


def draft_of(line: int, value: Any, options: ReadOptions) -> Draft:
    if not isinstance(value, dict):
        if _are_moves(value, options):
            return Draft(line, "a JSON list of moves", _moves(value))
        return Draft(line, "a JSON list of rows", _cells(value))
    fields = {key.lower(): item for key, item in value.items()}
    if fpuzzles.is_puzzle(fields):
        return fpuzzles.draft_of(line, fields)
    form = "JSON"
    if isinstance(fields.get("claim"), dict):
        fields, form = fields["claim"], "the claim of a certificate"
    _refuse_slips(value)
    board = _board(fields)
    key = _puzzle_key(fields)
    is_moves = key in _MOVE_KEYS and not isinstance(fields[key], str)
    content = _moves(fields[key]) if is_moves else _cells(fields[key])
    title = fields["title"] if isinstance(fields.get("title"), str) else None
    solution = _solution(fields, key, content) if form == "JSON" else None
    # The prose in what we write ourselves names rules that it does not state.
    is_ours = form != "JSON" or (board and not fields.keys().isdisjoint(["verdict", "disguise"]))
    taken = [key, *(name for name in _BOARD_KEYS if board and _is_in_our_form(name, fields))]
    taken += ["rule", "rules"] if is_ours else []  # of a strategy
    others = (name for name in value if name.lower() not in taken)
    rules = rules_in({name: value[name] for name in others if is_rule_key(name) or not is_ours})
    return Draft(line, form, content, board=board, title=title, solution=solution, rules=rules)


def _puzzle_key(fields: dict[str, Any]) -> str:
    """A known key, or else the only one that holds a grid."""
    for key in _MOVE_KEYS + _ROW_KEYS:
        if fields.get(key) is not None:
            return key
    keys = [] if "verdict" in fields else grid_keys(fields)
    if len(keys) > 1:
        raise BadInput(
            f"{quoted(keys[0])} and {quoted(keys[1])} both hold a grid: call one `puzzle`"
        )
    if not keys:
        raise BadInput("this JSON object has no `position`")
    return keys[0]


def _solution(
    fields: dict[str, Any], its_key: str, puzzle: Cells | tuple[Move, ...]
) -> Cells | None:
    """It stands under a key that says so, or else shows itself by completing the puzzle."""
    for key, value in fields.items():
        if SOLUTION_KEY.fullmatch(key) and (stated := _loose_cells(value)):
            return Cells(stated)
    grids = (value for key, value in fields.items() if key != its_key and _is_grid(value))
    clues = puzzle.symbols if isinstance(puzzle, Cells) else ()
    return next((Cells(c) for c in map(_loose_cells, grids) if completes(c, clues)), None)


def _loose_cells(value: Any) -> list[str]:
    """The cells in any shape, as a solution with a cell too few is a wrong one, not no solution."""
    if isinstance(value, dict) or is_batch(value):
        inner = value.values() if isinstance(value, dict) else value
        value = next(filter(_is_grid, inner), None)
    if isinstance(value, str) and (grid := _grid_in(value)):
        return list(grid.symbols)
    if not isinstance(value, list):
        return flat_symbols(value) if could_be_entry(symbol_of(value)) else []
    if value and is_list_of(value, list) and len(value[0]) == 3 != len(value):
        value = [move.label for move in sorted(_moves(value))]
    return flat_symbols(value)


def _board(fields: dict[str, Any]) -> Board | None:
    """With no `n`, the cells give the side, and the other keys are rules like any other."""
    n, k, regions = fields.get("n"), fields.get("k"), fields.get("regions")
    diagonals, dimensions = fields.get("diagonals"), fields.get("dimensions")
    regions = regions if _is_in_our_form("regions", fields) else None
    if n is None and regions is not None:
        n, k = 1, len(regions)
    if n is None:
        if k is not None or dimensions not in (None, 2):
            raise BadInput("`n` is missing, so the board is not known")
        return None
    board = Board(
        whole_number(n),
        whole_number(n if k is None else k),
        diagonals=diagonals is True,
        regions=regions,
        dimensions=2 if dimensions is None else whole_number(dimensions),
        groups=fields.get("groups") or (),
    )
    return within_limits(board)


def _is_in_our_form(key: str, fields: dict[str, Any]) -> bool:
    value: Any = fields.get(key)
    if key == "regions":
        rows = value if is_list_of(value, list) else []
        return bool(rows) and all(is_list_of(row, int) and all(row) for row in rows)
    return key != "diagonals" or value is True


def _refuse_slips(fields: dict[str, Any]) -> None:
    """An object with `n` is in our own form, whose keys are exact."""
    for key, value in fields.items():
        if not (value and (meant := _is_nearly(key.lower()))) or meant in fields:
            continue
        if "n" in fields or (isinstance(value, bool | list) and not any(in_field(key, value))):
            raise BadInput(f"the key {quoted(key)} is nearly `{meant}`: correct it, or remove it")


@lru_cache(maxsize=256)
def _is_nearly(key: str) -> str | None:
    """The key of the board that this one may be a slip for."""
    return next(iter(get_close_matches(key[:40], _BOARD_KEYS, 1, 0.8)), None)


def _are_moves(value: Any, options: ReadOptions) -> bool:
    """Three triples could be three moves, or the rows of a 3x3 board."""
    if options.format in ("moves", "grid"):
        return options.format == "moves"
    if not is_list_of(value, list):
        return False
    width = (options.dimensions or 2) + 1
    if any(len(item) != len(value) for item in value):
        return len(value[0]) == width
    if len(value) != width or not all(is_list_of(item, int) and all(item) for item in value):
        return not value
    latin = all(sorted(item) == list(range(1, width + 1)) for item in value)
    if width == 3 and (asked_side(options) == 3 or (latin and asked_side(options) is None)):
        raise BadInput(
            "these may be three moves or the rows of a 3x3 board: "
            "choose --format moves or --format grid"
        )
    return True


def _moves(value: Any) -> tuple[Move, ...]:
    if not isinstance(value, list):
        raise BadInput("a position in JSON is a list of moves, each [row, column, label]")
    if len(value) > MAX_CELLS:
        raise BadInput(f"there are too many moves: the limit is {MAX_CELLS:,} cells")
    for item in value:
        numbers = [*map(whole_number, item)] if isinstance(item, list) else []
        if len(numbers) < 3 or not is_list_of(numbers, int):
            raise BadInput(f"{quoted(json.dumps(item))} is not a move [row, column, label]")
    return tuple(Move.of(*map(whole_number, item)) for item in value)


@lru_cache(maxsize=4)
def _grid_in(text: str) -> Cells | None:
    """A string may hold a grid as a file would, with its size above it or with a frame."""
    is_laid_out = re.search(r"[\n,]|(?:\S ){8}", text) and not re.search("[a-z]{5}", text)
    if not is_laid_out or in_text(text):
        return None
    lines = map(Line, count(1), text.splitlines())
    found = [item for item in tables.drafts(lines, ReadOptions()) if not isinstance(item, Words)]
    match found:
        case [Draft(content=Cells() as cells, board=board, rules=())]:
            is_usual = board is None or board == squarest(board.side)
            return evolve(cells, row_lines=()) if is_usual else None
    return None


def _cells(value: Any) -> Cells:
    if isinstance(value, str):
        return _grid_in(value) or Cells(value)
    if not isinstance(value, list):
        raise BadInput("this JSON is neither a list of moves nor a list of rows")
    if len(value) > MAX_CELLS or not value:
        raise BadInput(f"there are {len(value):,} cells, but a board has 1 to {MAX_CELLS:,}")
    if not (is_list_of(value, list) or (is_list_of(value, str) and len(value[0]) > 2)):
        return Cells([symbol_of(item) for item in value], spaced=True)
    side = len(value[0])
    for number, row in enumerate(value, 1):
        if len(row) != side:
            raise BadInput(f"row {number} has {len(row)} cells, but row 1 has {side}")
    if not side or len(value) not in (side**power for power in range(1, 8)):
        raise BadInput(f"there are {len(value)} rows of {side} cells, which make no board")
    return Cells([symbol_of(item) for row in value for item in row], isinstance(value[0], list))


def rules_in(fields: dict[str, Any], *taken: str) -> tuple[Statement, ...]:
    return tuple(s for key in fields if key not in taken for s in in_field(key, fields[key]))


def is_entry(fields: dict[str, Any]) -> bool:
    lower = {key.lower(): item for key, item in fields.items()}
    if not lower.keys().isdisjoint(["n", "k", "claim", "verdict", *_MOVE_KEYS]):
        return True
    return bool(grid_keys(lower))


def grid_keys(fields: dict[str, Any]) -> list[str]:
    """The keys that hold a grid, which is neither a solution nor part of a rule."""
    grids = (key for key in fields if _is_grid(fields[key]) and not re.search("sol|answer", key))
    others = (key for key in grids if key not in _BOARD_KEYS)
    return [key for key in others if all(s.words != key for s in in_field(key, fields[key]))]


def is_batch(value: Any) -> bool:
    if not isinstance(value, list) or not value or _is_grid(value):
        return False
    return any(isinstance(item, dict) or _is_grid(item) for item in value[:2])


def _is_grid(value: Any) -> bool:
    """Whether it has the shape of a board from 4x4 up: as rows, or as one run of cells."""
    if not isinstance(value, str | list) or len(value) < 4:
        return False
    if isinstance(value, str) and value.count("\n") > 2:
        return _grid_in(value) is not None
    if isinstance(value, str):
        return isqrt(len(value)) ** 2 == len(value) and bool(re.search(r"[\d.]{8}", value))
    if isinstance(value[0], list | str) and len(value[0]) > 2:
        return len(value[0]) == len(value) and not isinstance(value[0][0], list)
    return not isinstance(value[0], dict | list) and isqrt(len(value)) ** 2 == len(value) > 9
