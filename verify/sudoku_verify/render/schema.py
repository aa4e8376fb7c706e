"""The JSON Schema of the results, made from their classes. It follows json.py case by case."""

import os
from collections.abc import Iterator, Mapping, Sequence
from enum import Enum
from importlib import import_module
from inspect import cleandoc
from pkgutil import iter_modules
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints

import attrs

from sudoku_models import Board, Move, Position, Unit
from sudoku_verify.evidence.result import NOT_IN_JSON, Result, Verdict
from sudoku_verify.reading.values import Labels
from sudoku_verify.render import views
from sudoku_verify.render.json import SCHEMA

Schema = dict[str, Any]


def _array(items: Schema, **more: object) -> Schema:
    return {"type": "array", "items": items, **more}


def _object(properties: Schema, required: Sequence[str]) -> Schema:
    closed = {"required": list(required), "additionalProperties": False}
    return {"type": "object", "properties": properties, **closed}


_INTEGER = {"type": "integer"}
_SIMPLE = {NoneType: "null", bool: "boolean", int: "integer", float: "number", str: "string"}
_BOARD = {
    "n": _INTEGER,
    "k": _INTEGER,
    "side": _INTEGER,
    "diagonals": {"const": True},
    "dimensions": _INTEGER,
    "regions": _array(_array(_INTEGER)),
    "groups": _array(_array(_array(_INTEGER))),
}
_MODELS: dict[type, Schema] = {
    Move: _array(_INTEGER, minItems=3, description="A cell's coordinates, and then a label."),
    Position: _array({"$ref": "#/$defs/Move"}),
    Board: _object(_BOARD, ["n", "k", "side"]),
}


def result_schema() -> Schema:
    """The JSON Schema of one object that `--json` prints, or that `to_json` returns."""
    for view in iter_modules(views.__path__):
        import_module(f"{views.__name__}.{view.name}")  # every result has a view that imports it
    definitions: dict[type, Schema] = {}
    kinds = [_schema(kind, definitions) for kind in (*_kinds_of(Result), Result)]
    named = {kind.__name__: schema for kind, schema in definitions.items()}
    if len(named) < len(definitions):
        raise TypeError("two classes in results have the same name")
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "A result of sudoku-verify",
        "anyOf": kinds,
        "$defs": dict(sorted(named.items())),
    }


def _kinds_of(base: type[Result]) -> Iterator[type[Result]]:
    for kind in sorted(base.__subclasses__(), key=lambda kind: kind.__name__):
        # attrs replaces a class to give it slots, and the first one lingers until it is collected.
        is_ours = kind.__module__.startswith("sudoku_verify.")
        if is_ours and getattr(import_module(kind.__module__), kind.__name__, None) is kind:
            yield kind
            yield from _kinds_of(kind)


def _schema(hint: Any, definitions: dict[type, Schema]) -> Schema:
    origin, arguments = get_origin(hint) or hint, get_args(hint)
    if hint in (Any, object):
        return {}
    if origin in _SIMPLE:
        return {"type": _SIMPLE[origin]}
    if origin is Literal:
        return {"enum": list(arguments)}
    if origin in (Union, UnionType):
        # Labels are a position that has not been made yet.
        return {"anyOf": [_schema(each, definitions) for each in arguments if each is not Labels]}
    if origin is Unit or issubclass(origin, os.PathLike):
        return {"type": "string"}
    if issubclass(origin, Mapping):
        return {"type": "object", "additionalProperties": _schema(arguments[1], definitions)}
    if origin in (list, Sequence) or arguments[1:] == (...,):
        return _array(_schema(arguments[0], definitions))
    if issubclass(origin, tuple):
        parts = [_schema(part, definitions) for part in arguments or get_type_hints(hint).values()]
        return {"type": "array", "prefixItems": parts, "minItems": len(parts), "items": False}
    if hint not in definitions:
        definitions[hint] = {}  # a class may refer to itself
        definitions[hint] = _definition(hint, definitions)
    return {"$ref": f"#/$defs/{hint.__name__}"}


def _definition(kind: Any, definitions: dict[type, Schema]) -> Schema:
    if kind in _MODELS:
        _schema(Move, definitions)
        return _MODELS[kind]
    if issubclass(kind, Enum):
        return {"enum": [member.value for member in kind]}
    hints = get_type_hints(kind)
    fields = {
        field.name.rstrip("_"): _schema(hints[field.name], definitions)
        for field in attrs.fields(kind)
        if field.metadata != NOT_IN_JSON
        and not (issubclass(kind, Result) and field.name == "board")
    }
    description = {"description": cleandoc(kind.__doc__)} if kind.__doc__ else {}
    if not issubclass(kind, Result):
        return description | _object(fields, list(fields))
    solvers = {"type": "object", "additionalProperties": {"type": "string"}}
    head: Schema = {"schema": {"const": SCHEMA}, "command": {"const": kind.command}}
    if kind is Result:  # any command can be stopped before it has more to show
        head["command"] = {"type": "string"}
        fields["verdict"] = {"enum": [Verdict.UNKNOWN.value, Verdict.ERROR.value]}
    fields = {**head, **fields, "solvers": solvers}
    return description | _object({**head, **_BOARD, **fields}, list(fields))
