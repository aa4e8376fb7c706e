"""JSON and JSON Lines: results, certificates, saved games, lists of moves and lists of rows."""

import json
import re
from collections.abc import Iterable, Iterator
from itertools import chain, dropwhile, islice
from typing import Any

from sudoku_models import BadInput, Board, Move
from sudoku_verify.reading.boards import asked_side, within_limits
from sudoku_verify.reading.drafts import Cells, Draft, Fault, Line, quoted
from sudoku_verify.reading.solo import KILLER
from sudoku_verify.reading.source import whole
from sudoku_verify.reading.values import ReadOptions

OPENING = re.compile(r'\s*(\{\s*("|\}|$)|\[\s*([\[\]{"]|$|(-?[\d.]+|null)\s*,))')
_MOVE_KEYS = ("position", "game")
_ROW_KEYS = ("rows", "puzzle", "grid")


def drafts(lines: Iterable[Line], options: ReadOptions) -> Iterator[Draft | Fault]:
    for found in _values(lines):
        if isinstance(found, Fault):
            yield found
            continue
        number, value = found
        for item in value if _is_list_of(value, dict) and value else [value]:
            try:
                yield _draft(number, item, options)
            except BadInput as error:
                yield Fault(number, str(error))


def _values(lines: Iterable[Line]) -> Iterator[tuple[int, Any] | Fault]:
    """One value a line, unless the first value spreads over several."""
    lines = dropwhile(lambda line: not OPENING.match(line.text), lines)
    head = list(islice(lines, 2))
    if len(head) == 2 and _spreads(head[0].text, head[1].text):
        start = head[0].number
        yield start, _parsed(start, "\n".join(line.text for line in whole(chain(head, lines))))
        return
    in_certificate = False
    for number, text in chain(head, lines):
        if not text.strip() or (in_certificate and '"claim"' not in text):
            continue
        try:
            value = _parsed(number, text)
        except Fault as fault:
            yield fault
        else:
            in_certificate = isinstance(value, dict) and value.keys() == {"format", "claim"}
            yield number, value


def _spreads(first: str, second: str) -> bool:
    if first.startswith("{") and second.startswith('{"') and second.rstrip().endswith("}"):
        return False
    bare = re.sub(r'"(?:[^"\\]|\\.)*+"', "", first)
    return bare.count("[") + bare.count("{") > bare.count("]") + bare.count("}")


def _parsed(number: int, text: str) -> Any:
    try:
        return json.loads(text, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        reason = f"this is not JSON: {error.msg} (column {error.colno})"
        raise Fault(number + error.lineno - 1, reason) from None
    except BadInput as error:
        raise Fault(number, str(error)) from None
    except (ValueError, RecursionError):
        raise Fault(number, "this JSON is nested too deeply, or holds a huge number") from None


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for key, value in pairs:
        if key in fields:
            raise BadInput(f"the key {quoted(key)} is there twice")
        fields[key] = value
    return fields


def _draft(line: int, value: Any, options: ReadOptions) -> Draft:
    if not isinstance(value, dict):
        if _are_moves(value, options):
            return Draft(line, "a JSON list of moves", _moves(value))
        return Draft(line, "a JSON list of rows", _cells(value))
    fields = {key.lower(): item for key, item in value.items()}
    if "cages" in fields:
        raise BadInput(KILLER)
    form = "JSON"
    if isinstance(fields.get("claim"), dict):
        fields, form = fields["claim"], "the claim of a certificate"
    key = next((key for key in _MOVE_KEYS + _ROW_KEYS if fields.get(key) is not None), None)
    if key is None:
        raise BadInput("this JSON object has no `position`")
    content = _moves(fields[key]) if key in _MOVE_KEYS else _cells(fields[key])
    title = fields["title"] if isinstance(fields.get("title"), str) else None
    return Draft(line, form, content, board=_board(fields), title=title)


def _board(fields: dict[str, Any]) -> Board | None:
    n, k, regions = fields.get("n"), fields.get("k"), fields.get("regions")
    diagonals, dimensions = fields.get("diagonals"), fields.get("dimensions")
    if diagonals is not None and not isinstance(diagonals, bool):
        raise BadInput("`diagonals` must be true or false")
    if regions is not None and not (
        _is_list_of(regions, list) and all(_is_list_of(row, int) for row in regions)
    ):
        raise BadInput("`regions` must be rows of region numbers")
    if n is None and regions is not None:
        n, k = 1, len(regions)
    if n is None:
        if k is not None or diagonals or fields.get("groups") or dimensions not in (None, 2):
            raise BadInput("`n` is missing, so the board is not known")
        return None
    board = Board(
        _whole(n),
        _whole(n if k is None else k),
        diagonals=bool(diagonals),
        regions=regions,
        dimensions=2 if dimensions is None else _whole(dimensions),
        groups=fields.get("groups") or (),
    )
    return within_limits(board)


def _are_moves(value: Any, options: ReadOptions) -> bool:
    """Three triples could be three moves, or the rows of a 3x3 board."""
    if options.format in ("moves", "grid"):
        return options.format == "moves"
    if not _is_list_of(value, list):
        return False
    width = (options.dimensions or 2) + 1
    if any(len(item) != len(value) for item in value):
        return len(value[0]) == width
    if len(value) != width or not all(_is_list_of(item, int) and all(item) for item in value):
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
    for item in value:
        if not isinstance(item, list) or len(item) < 3 or {type(_whole(i)) for i in item} != {int}:
            raise BadInput(f"{quoted(json.dumps(item))} is not a move [row, column, label]")
    return tuple(Move.of(*map(_whole, item)) for item in value)


def _cells(value: Any) -> Cells:
    if isinstance(value, str):
        return Cells(value)
    if not isinstance(value, list):
        raise BadInput("this JSON is neither a list of moves nor a list of rows")
    if not (_is_list_of(value, list) or (_is_list_of(value, str) and len(value[0]) > 2)):
        return Cells([_symbol(item) for item in value], spaced=True)
    side = len(value[0]) if value else 0
    for number, row in enumerate(value, 1):
        if len(row) != side:
            raise BadInput(f"row {number} has {len(row)} cells, but row 1 has {side}")
    if not side or len(value) not in (side**power for power in range(1, 8)):
        raise BadInput(f"there are {len(value)} rows of {side} cells, which make no board")
    return Cells([_symbol(item) for row in value for item in row], isinstance(value[0], list))


def _symbol(value: Any) -> str:
    return "" if value is None else value.strip() if isinstance(value, str) else json.dumps(value)


def _whole(value: Any) -> Any:
    """Some writers have only floats."""
    return int(value) if isinstance(value, float) and value.is_integer() else value


def _is_list_of(value: Any, kind: type) -> bool:
    return isinstance(value, list) and all(type(item) is kind for item in value)
