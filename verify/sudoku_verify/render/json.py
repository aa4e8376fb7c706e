"""Results as JSON. A result's field names are its JSON keys, less any trailing underscore."""

import json
import os
from collections.abc import Mapping
from functools import cache
from typing import Any

import attrs

from sudoku_models import Board, Move, Position, Unit
from sudoku_verify.evidence.certificates import board_fields, move_lists
from sudoku_verify.evidence.result import NOT_IN_JSON, Result
from sudoku_verify.reading.values import Labels

SCHEMA = 1


def record_of(result: Result) -> dict[str, Any]:
    """The object that `--json` prints for a result."""
    record: dict[str, Any] = json.loads(json_line(result, result.command))
    return record


def json_line(result: Result, command: str) -> str:
    """A run that stopped with nothing to show has a bare result, which knows no command."""
    fields = _fields(result)
    board = {} if (board := fields.pop("board")) is None else _plain(board)
    fields["seconds"] = round(result.seconds, 6)
    head = {"schema": SCHEMA, "command": command}
    return _encode({**head, **board, **fields, "solvers": solver_versions()})


@cache
def solver_versions() -> dict[str, str]:
    from importlib.metadata import PackageNotFoundError, version

    versions = {}
    for name, package in (("z3", "z3-solver"), ("pysat", "python-sat"), ("cvc5", "cvc5")):
        try:
            versions[name] = version(package)
        except PackageNotFoundError:
            continue
    return versions


def _fields(value: Any) -> dict[str, Any]:
    kind: Any = type(value)
    return {key: getattr(value, name) for name, key in _keys(kind)}


@cache
def _keys(kind: Any) -> list[tuple[str, str]]:
    shown = (field.name for field in attrs.fields(kind) if field.metadata != NOT_IN_JSON)
    return [(name, name.rstrip("_")) for name in shown]


def _plain(value: Any) -> Any:
    """One step towards JSON, for a value that the encoder does not know."""
    match value:
        case Move():
            return value.as_list()
        case Position():
            return move_lists(value)
        case Labels():
            return value.move_lists()
        case Board():
            return {**board_fields(value), "side": value.side}
        case Unit() | os.PathLike():
            return str(value)
        case Mapping():
            return dict(value)
        case _:
            return _fields(value)


_encode = json.JSONEncoder(default=_plain, check_circular=False).encode
