"""A file of extra groups: a JSON list of them, or one group a line, as in `r1c1 r2c2 r3c3`."""

import json
import re
from collections import Counter
from typing import Any

from sudoku_models import BadInput
from sudoku_models.board import MAX_GROUPS, Cell, Groups
from sudoku_models.move import cell_name
from sudoku_verify.reading.drafts import Fault, Line, quoted
from sudoku_verify.reading.json_text import parsed, whole_number
from sudoku_verify.reading.ruling import FLAGS
from sudoku_verify.reading.source import lines_of, naming, whole
from sudoku_verify.reading.statements import in_text
from sudoku_verify.reading.style import split_comment
from sudoku_verify.runtime.files import FileName

_CELL = re.compile(r"\br(\d{1,9}) ?c(\d{1,9})\b", re.IGNORECASE | re.ASCII)
_LIKE_A_CELL = re.compile(r"r ?\d|\d ?c|\d\W+\d", re.IGNORECASE)


def read_groups(name: FileName) -> Groups:
    """Whether the groups fit is for the board to say."""
    with naming(name):
        lines = [Line(number, split_comment(text)[0]) for number, text in whole(lines_of(name))]
        is_json = any(re.match(r"[\w\s]*=?\s*[\[{(]", line.text) for line in lines[:99])
        groups = _from_json(lines) if is_json else _from_lines(lines)
    if not isinstance(groups, list) or not groups:
        raise BadInput(f"{name} holds no list of groups, such as [[[1, 1], [2, 2]]]")
    if len(groups) > MAX_GROUPS:
        raise BadInput(f"{name} has more than {MAX_GROUPS:,} groups, the limit")
    found = []
    for number, group in enumerate(groups, 1):
        try:
            found.append(group_of(group))
        except BadInput as error:
            raise BadInput(f"{name}, group {number}: {error}") from None
    return tuple(found)


def _from_json(lines: list[Line]) -> Any:
    """Python's tuples, trailing commas and one group a line pass too, as does a whole result."""
    text = "\n".join(line.text for line in lines)
    text = re.sub(r"\A[\w\s]*=", lambda name: "\n" * name[0].count("\n"), text)
    text = re.sub(r",(\s*+[\]}])", r"\1", text.replace("(", "[").replace(")", "]"))
    text, joints = re.subn(r"(?<=\]\])(?=[ \t]*\n\s*+\[\[)", ",", text.rstrip().removesuffix(";"))
    value = parsed(1, f"[{text}]" if joints else text)
    if isinstance(value, Fault):
        raise value
    if not isinstance(value, dict):
        return value
    fields = {key.lower(): item for key, item in value.items()}
    for statement in (s for key, item in value.items() if item for s in in_text(key)):
        if statement.rule not in FLAGS:
            reason = f"{statement.rule} are not supported; only cells under `groups` are read"
            raise Fault(1, reason)
    return fields.get("groups")


def _from_lines(lines: list[Line]) -> list[list[str]]:
    """Titles may stand above the first group."""
    rows: list[list[str]] = []
    for _, text in lines:
        cells = re.findall(r"[^\s,;\"']+", _CELL.sub(r"r\1c\2", re.sub(r"^[\w ]*:", "", text)))
        if cells and (rows or _LIKE_A_CELL.search(text)):
            rows.append(cells)
        if len(rows) > MAX_GROUPS:
            break
    return rows


def group_of(value: Any) -> tuple[Cell, ...]:
    if not isinstance(value, list) or not value:
        raise BadInput(f"{quoted(json.dumps(value))} is not a list of cells")
    if all(type(item) is int for item in value):
        raise BadInput("this is one cell, not a list of cells: is a pair of brackets missing?")
    cells = tuple(map(_cell, value))
    for cell, count in Counter(cells).items():
        if count > 1:
            raise BadInput(f"{cell_name(cell)} is there twice")
        if min(cell) < 1:
            raise BadInput(f"{cell_name(cell)} is off the board: rows and columns count from 1")
    return cells


def _cell(value: Any) -> Cell:
    if isinstance(value, str) and (named := _CELL.fullmatch(value.strip())):
        return int(named[1]), int(named[2])
    numbers = tuple(map(whole_number, value)) if isinstance(value, list) else ()
    if len(numbers) < 2 or any(type(i) is not int or abs(i) > 10**9 for i in numbers):
        written = value if isinstance(value, str) else json.dumps(value)
        raise BadInput(f"{quoted(written)} is not a cell such as [1, 2] or r1c2")
    return numbers
