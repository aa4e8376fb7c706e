"""Compare what a row's command gave with what the row expects."""

import json
from collections.abc import Mapping
from typing import Any, NamedTuple

from sudoku_check.rules import BOARD_FIELDS
from sudoku_verify.commands.claims.rows import Row
from sudoku_verify.evidence.result import ExitCode, Result
from sudoku_verify.words import counted

Record = dict[str, Any]

_PLAIN_BOARD: Record = {"diagonals": False, "regions": None, "dimensions": 2, "groups": []}


class Answer(NamedTuple):
    """One result, as `cli/row.py` sends it."""

    record: Record
    exit_code: int
    unmet: list[str]


def difference(row: Row, answer: Answer) -> str | None:
    """How the answer is not as expected. Of a batch, it names the entry."""
    found = _difference(row, answer)
    source = answer.record.get("source")
    if found and isinstance(source, dict) and source.get("file"):
        title = f" ({source['title']})" if source.get("title") else ""
        return f"{source['file']}, line {source['line']}{title}: {found}"
    return found


def _difference(row: Row, answer: Answer) -> str | None:
    record = answer.record
    if record["verdict"] != row.expect:
        why = f": {record['reason']}" if record.get("reason") else ""
        return f"expected {row.expect}, got {record['verdict']}{why}"
    if isinstance(claim := record.get("claim"), dict):
        record = record | {"claim": _PLAIN_BOARD | claim}
    evidence = {"evidence": row.evidence} if row.evidence else {}
    if unmatched := _unmatched({**evidence, **row.fields}, record, ""):
        return unmatched
    if other_board := _other_board(row.fields.get("claim"), record.get("claim")):
        return other_board
    if row.paper_steps not in (None, steps := len(record.get("assumes", ()))):
        return f"expected paper_steps to be {row.paper_steps}, got {counted(steps, 'step')}"
    if unasserted := [name for name in answer.unmet if name not in row.fields]:
        name, got = unasserted[0], json.dumps(record.get(unasserted[0]))
        return (
            f"the verdict is as expected, but a requirement was not met: {name} is {got:.100};"
            f" to expect that, add {name} to the row's fields"
        )
    if not answer.unmet and answer.exit_code != Result(verdict=row.expect).exit_code:
        return f"the verdict is as expected, but the command exits {ExitCode(answer.exit_code):d}"
    return None


def _unmatched(wanted: Mapping[str, Any], found: Any, path: str) -> str | None:
    """A table need only match in the keys that it names."""
    for key, value in wanted.items():
        if not isinstance(found, dict) or key not in found:
            return f"the result has no field {path}{key}"
        if isinstance(value, dict):
            if unmatched := _unmatched(value, found[key], f"{path}{key}."):
                return unmatched
        elif (want := json.dumps(value, default=str)) != (got := json.dumps(found[key])):
            return f"expected {path}{key} to be {want:.200}, got {got:.200}"
    return None


def _other_board(wanted: Any, claim: Any) -> str | None:
    """A row that names a board means that board: what it leaves out has its usual value."""
    if not isinstance(wanted, dict) or wanted.keys().isdisjoint(BOARD_FIELDS):
        return None
    usual = _PLAIN_BOARD | {"n": wanted.get("k", claim["n"]), "k": wanted.get("n", claim["k"])}
    for key in sorted(BOARD_FIELDS - wanted.keys()):
        if claim[key] != usual[key]:
            return (
                f"the certificate is about another board; if you mean that one,"
                f" add {key} = {json.dumps(claim[key]):.200} to the row's claim"
            )
    return None
