"""Read a ledger, and select its rows."""

import re
import shlex
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from attrs import field, frozen

from sudoku_models import BadInput
from sudoku_verify.evidence.result import Evidence, Verdict
from sudoku_verify.reading.toml import load_toml
from sudoku_verify.runtime.files import FileName, read_text
from sudoku_verify.runtime.shipped import shipped
from sudoku_verify.selection import selected

FORMAT = 1

_COMMANDS = (
    "prove",
    "synthesize",
    "extend",
    "unextendable",
    "trap",
    "game",
    "infinite",
    "check",
    "theorems",
    "fuzz",
)
_EXPECTABLE = [v for v in Verdict if v not in (Verdict.ERROR, Verdict.DISAGREE)]
_KEYS: dict[str, tuple[str, tuple[type, ...]]] = {
    "id": ("text", (str,)),
    "statement": ("text", (str,)),
    "credit": ("text", (str,)),
    "run": ("a command line, as text", (str,)),
    "theorem": ("text", (str,)),
    "expect": ("text", (str,)),
    "paper_steps": ("a whole number", (int,)),
    "topic": ("text", (str,)),
    "evidence": ("text", (str,)),
    "fields": ("a table", (dict,)),
    "scope": ("text", (str,)),
    "correction": ("text", (str,)),
    "slow": ("true or false", (bool,)),
    "cross_check": ("true or false", (bool,)),
    "timeout": ("a number of seconds", (int, float)),
}
_ABOUT_THE_RUN = {"evidence", "fields", "paper_steps"}


@frozen(kw_only=True)
class Row:
    """One claim. File names in `run` are relative to `folder`, the ledger's own."""

    id: str
    statement: str
    expect: Verdict
    folder: Path
    run: tuple[str, ...] = ()
    evidence: Evidence | None = None
    fields: Mapping[str, Any] = field(factory=dict, hash=False)
    credit: str | None = None
    scope: str | None = None
    correction: str | None = None
    slow: bool = False
    timeout: float | None = None
    theorem: str | None = None
    paper_steps: int | None = None
    topic: str | None = None
    cross_check: bool = True

    @property
    def contradiction(self) -> str | None:
        """Why Lean could never bear the row out. It takes no Lean to see that."""
        if self.theorem:
            verdict = Verdict.REFUTED if self.theorem.endswith("-fails") else Verdict.PROVED
            if self.expect is not verdict:
                return f"it expects {self.expect}, but its theorem would have the claim {verdict}"
        if self.run[:1] == ("theorems",) and self.expect not in (Verdict.PROVED, Verdict.UNKNOWN):
            return f"it expects {self.expect}, which `theorems` never answers"
        return None


def read_ledger(ledger: FileName | None = None) -> tuple[Row, ...]:
    path = shipped("proofs/claims.toml") if ledger is None else Path(ledger)
    document = load_toml(read_text(path), str(path))
    if unknown := document.keys() - {"format", "claim"}:
        raise BadInput(f"{path}: unknown key {min(unknown)!r}; each row starts with [[claim]]")
    if (version := document.get("format", FORMAT)) != FORMAT:
        raise BadInput(f"{path}: format {version!r} is unknown; this version reads {FORMAT}")
    tables = document.get("claim")
    if not tables or not isinstance(tables, list) or not all(isinstance(t, dict) for t in tables):
        raise BadInput(f"{path} has no rows; each starts with [[claim]]")
    rows: dict[str, Row] = {}
    for number, table in enumerate(tables, 1):
        try:
            row = _row(table, path.resolve().parent)
            if row.id in rows:
                raise BadInput("key 'id' repeats that of an earlier row")
        except BadInput as error:
            name = f" ({table['id']})" if "id" in table else ""
            raise BadInput(f"{path}, row {number}{name}: {error}") from None
        rows[row.id] = row
    return tuple(rows.values())


def select(rows: Sequence[Row], only: Sequence[str] = ()) -> tuple[Row, ...]:
    ids = selected([row.id for row in rows], only, "row of the ledger")
    return tuple(row for row in rows if row.id in ids)


def _row(table: dict[str, Any], folder: Path) -> Row:
    for key, value in table.items():
        if key not in _KEYS:
            raise BadInput(f"unknown key {key!r}; known: {', '.join(_KEYS)}")
        if type(value) not in _KEYS[key][1]:
            raise BadInput(f"key {key!r} must be {_KEYS[key][0]}")
    is_open = table.get("expect") == Verdict.OPEN
    basis = "theorem" if "theorem" in table else "run"
    for key in ("id", "statement", "expect", *([] if is_open else [basis])):
        if not table.get(key):
            raise BadInput(f"key {key!r} is missing")
    if not re.fullmatch(r"\w[\w.-]*", table["id"]):
        raise BadInput("key 'id' may hold letters, digits, '.', '_' and '-' only")
    if not table.get("timeout", 1) > 0:
        raise BadInput("key 'timeout' must be more than 0")
    if is_open and (extra := table.keys() & {"run", "theorem", *_ABOUT_THE_RUN}):
        raise BadInput(f"key {min(extra)!r} has no place in an open row, where nothing is run")
    if "run" not in table and (extra := table.keys() & _ABOUT_THE_RUN):
        raise BadInput(f"key {min(extra)!r} speaks of a command's result, but there is no 'run'")
    parsed: dict[str, Any] = {"expect": _one_of(table, "expect", _EXPECTABLE)}
    if "evidence" in table:
        parsed["evidence"] = _one_of(table, "evidence", list(Evidence))
    if "run" in table:
        parsed["run"] = _arguments(table["run"])
    return Row(folder=folder, **(table | parsed))


def _one_of(table: dict[str, Any], key: str, known: Sequence[str]) -> str:
    if table[key] not in known:
        raise BadInput(f"key {key!r} must be one of {', '.join(known)}; not {table[key]!r}")
    return known[known.index(table[key])]


def _arguments(line: str) -> tuple[str, ...]:
    try:
        words = shlex.split(line)
    except ValueError as error:
        raise BadInput(f"key 'run' is no command line: {error}") from None
    words = words[1:] if words[:1] == ["sudoku-verify"] else words
    if not words or words[0] not in _COMMANDS:
        raise BadInput(f"key 'run' must start with one of {', '.join(_COMMANDS)}")
    return tuple(words)
