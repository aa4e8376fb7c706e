"""Compare what a row's command gave with what the row expects."""

import json
from collections.abc import Mapping
from typing import Any, NamedTuple

from sudoku_check.rules import BOARD_FIELDS
from sudoku_models import Role
from sudoku_verify.commands.claims.rows import Row
from sudoku_verify.evidence.expecting import is_from_lean, satisfies
from sudoku_verify.evidence.result import Evidence, ExitCode, Result
from sudoku_verify.words import counted

Record = dict[str, Any]

_PLAIN_BOARD: Record = {"diagonals": False, "regions": None, "dimensions": 2, "groups": []}
_KINDS_ABOUT_A_POSITION = ("clash", "completion", "moves", "refutation", "repair", "suspects")
_KINDS_WITH_A_START = ("maximal", "minimum")
"""In any other kind of claim, `position` is where a game starts."""
_USUAL_TURNS = (["first", "second"], ["solver", "spoiler"], ["spoiler", "solver"])


class Answer(NamedTuple):
    """One result, as `cli/row.py` sends it."""

    record: Record
    exit_code: int
    unmet: list[str]

    @property
    def evidence(self) -> Evidence | None:
        return Evidence(name) if (name := self.record.get("evidence")) else None


def difference(row: Row, answer: Answer, among_others: bool) -> str | None:
    """How the answer is not as expected. Of a batch, it names the entry."""
    found, record = _difference(row, answer), answer.record
    source = record.get("source")
    if found and isinstance(source, dict) and source.get("file"):
        title = f" ({source['title']})" if source.get("title") else ""
        return f"{source['file']}, line {source['line']}{title}: {found}"
    if found and among_others and (name := record.get("file") or record.get("strategy")):
        return f"{name}: {found}"
    return found


def _difference(row: Row, answer: Answer) -> str | None:
    record = answer.record
    if record["verdict"] != row.expect:
        why = f": {record['reason']}" if record.get("reason") else ""
        return f"expected {row.expect}, got {record['verdict']}{why}"
    if found := _other_evidence(row, answer) or _other_fields(row.fields, record):
        return found
    if unasserted := [name for name in answer.unmet if name not in row.fields]:
        name, got = unasserted[0], json.dumps(record.get(unasserted[0]))
        return (
            f"the verdict is as expected, but a requirement was not met: {name} is {got:.100};"
            f" to expect that, add {name} to the row's fields"
        )
    if not answer.unmet and answer.exit_code != Result(verdict=row.expect).exit_code:
        return f"the verdict is as expected, but the command exits {ExitCode(answer.exit_code):d}"
    return None


def _other_evidence(row: Row, answer: Answer) -> str | None:
    for expected in (row.evidence, row.fields.get("evidence")):
        if expected is not None and not satisfies(answer.evidence, expected):
            return f'expected evidence to be "{expected}", got {json.dumps(answer.evidence)}'
    steps = len(answer.record.get("assumes", ()))
    if row.paper_steps in (None, steps):
        return None
    # Lean's checker covers steps that another proof leaves on paper.
    if is_from_lean(answer.evidence) and steps < (row.paper_steps or 0):
        return None
    return f"expected paper_steps to be {row.paper_steps}, got {counted(steps, 'step')}"


def _other_fields(fields: Mapping[str, Any], record: Record) -> str | None:
    wanted = {key: value for key, value in fields.items() if key != "evidence"}
    named, claim = wanted.get("claim"), record.get("claim")
    if not isinstance(named, dict) or not isinstance(claim, dict):
        return _unmatched(wanted, record, "")
    claim = _PLAIN_BOARD | _usual_game(claim) | claim
    if unmatched := _unmatched(wanted, record | {"claim": claim}, ""):
        return unmatched
    for what, usual in (("board", _usual_board(named, claim)), ("game", _usual_game(claim))):
        for key in sorted(usual.keys() - named.keys()):
            if claim[key] != usual[key]:
                return (
                    f"the certificate is about another {what}; if you mean that one,"
                    f" add {key} = {json.dumps(claim[key]):.200} to the row's claim"
                )
    return None


def _unmatched(wanted: Mapping[str, Any], found: Any, path: str) -> str | None:
    """A table need only match in the keys that it names."""
    for key, value in wanted.items():
        if not isinstance(found, dict) or key not in found:
            return f"the result has no field {path}{key}"
        if isinstance(value, dict) and isinstance(found[key], dict):
            if unmatched := _unmatched(value, found[key], f"{path}{key}."):
                return unmatched
        elif (want := json.dumps(value, default=str)) != (got := json.dumps(found[key])):
            return f"expected {path}{key} to be {want:.200}, got {got:.200}"
    return None


def _usual_board(named: Record, claim: Record) -> Record:
    """A row that names a board means that board: what it leaves out has its usual value."""
    if named.keys().isdisjoint(BOARD_FIELDS):
        return {}
    return _PLAIN_BOARD | {"n": named.get("k", claim["n"]), "k": named.get("n", claim["k"])}


def _usual_game(claim: Record) -> Record:
    """Unless a row says otherwise, play starts from the empty board, under the usual rules."""
    if claim["kind"] in _KINDS_ABOUT_A_POSITION:
        return {}
    start = "start" if claim["kind"] in _KINDS_WITH_A_START else "position"
    usual: Record = {start: [], "misere": False}
    if "turns" in claim and claim["turns"] not in _USUAL_TURNS:
        usual["turns"] = None
    if claim.get("winner") == Role.SOLVER:
        usual["within"] = None  # with it, she only holds out for so long
    return usual
