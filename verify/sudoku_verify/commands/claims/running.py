"""Run one row. Its command gets a process, so that one that crashes or hangs stops no other."""

import json
import shlex
from threading import Event

from attrs import evolve

from sudoku_verify.commands.claims.comparing import Answer, Record, difference
from sudoku_verify.commands.claims.result import ClaimResult
from sudoku_verify.commands.claims.rows import Row
from sudoku_verify.evidence.certificates import board_from_fields
from sudoku_verify.evidence.result import Evidence, ExitCode, Verdict, weakest, worst
from sudoku_verify.evidence.run import settle
from sudoku_verify.runtime.children import python_child, run_child
from sudoku_verify.runtime.deadline import Deadline
from sudoku_verify.runtime.errors import OutOfTime

_CERTIFYING = ("check", "extend", "unextendable", "trap", "game", "synthesize", "prove")
_MOST_SCOPES = 4


def run_command(
    row: Row, deadline: Deadline, stop: Event, *, cross_check: bool, verified: bool
) -> ClaimResult:
    """With those of the ledger's own flags that the command takes."""
    proves = row.run[0] == "prove" or row.run[:2] == ("infinite", "prove")
    flags = ["--cross-check"] if cross_check and row.cross_check and proves else []
    if verified and row.run[0] in _CERTIFYING:
        ran = _run(row, [*flags, "--verified"], deadline, stop)
        # A question that can have no certificate is refused. Any other error will come again.
        if ran.verdict is not Verdict.ERROR:
            return ran
    return _run(row, flags, deadline, stop)


def _run(row: Row, flags: list[str], deadline: Deadline, stop: Event) -> ClaimResult:
    # After `--`, every word is an argument.
    end = row.run.index("--") if "--" in row.run else len(row.run)
    arguments = [*row.run[:end], *flags, *row.run[end:]]

    def watch(_: bytes) -> None:
        if stop.is_set() or not deadline.remaining:
            raise OutOfTime(f"no answer within {deadline.timeout} s")

    def answer() -> ClaimResult:
        command = [*python_child("sudoku_verify.cli.row"), *arguments]
        try:
            child = run_child(command, watch, folder=row.folder)
        except (OSError, ValueError) as error:
            reason = f"row {row.id}: its command cannot be started: {error}"
            return result_of(row, Verdict.ERROR, reason)
        answers = [Answer(*json.loads(line)) for line in child.stdout.split("\n")[:-1]]
        return _judged(row, answers, child.returncode)

    return settle(deadline, answer, result_of(row, Verdict.UNKNOWN, "no answer"))


def result_of(
    row: Row, verdict: Verdict, reason: str | None = None, record: Record | None = None
) -> ClaimResult:
    """The row is as expected unless there is a `reason`."""
    found = record or {}
    return ClaimResult(
        verdict=verdict,
        evidence=Evidence(found["evidence"]) if found.get("evidence") else None,
        assumes=tuple(found.get("assumes", ())),
        reason=reason,
        id=row.id,
        statement=row.statement,
        run=shlex.join(row.run) or None,
        expected=row.expect,
        as_expected=reason is None,
        scope=row.scope or _scope(found),
        credit=row.credit,
        correction=row.correction,
        result=record,
        topic=row.topic,
        theorem=row.theorem,
    )


def not_run(row: Row, why: str) -> ClaimResult:
    return evolve(result_of(row, Verdict.UNKNOWN), not_run=why)


def _judged(row: Row, answers: list[Answer], code: int) -> ClaimResult:
    for record, *_ in answers:
        if record["verdict"] == Verdict.ERROR:
            return result_of(row, Verdict.ERROR, f"row {row.id}: {record['reason']}")
    if code != worst(ExitCode(answer.exit_code) for answer in answers):
        return result_of(row, Verdict.DISAGREE, f"the command broke off, with code {code}")
    if not answers:
        return result_of(row, Verdict.ERROR, f"row {row.id}: its command gave no result")
    # A fault outranks a wrong answer, and that a missing one, as in any batch.
    rank: dict[int, int] = {ExitCode.INTERNAL: 0, ExitCode.UNKNOWN: 2}
    for answer in sorted(answers, key=lambda answer: rank.get(answer.exit_code, 1)):
        if reason := difference(row, answer, among_others=len(answers) > 1):
            return result_of(row, Verdict(answer.record["verdict"]), reason, answer.record)
    return _passed(row, answers)


def _passed(row: Row, answers: list[Answer]) -> ClaimResult:
    """A batch is as weak as its weakest result, and assumes whatever any of them does."""
    records, evidences = [a.record for a in answers], [a.evidence for a in answers]
    scopes = list(dict.fromkeys(filter(None, map(_scope, records))))
    if len(scopes) > _MOST_SCOPES:
        scopes[_MOST_SCOPES:] = [f"and {len(scopes) - _MOST_SCOPES} more"]
    return evolve(
        result_of(row, row.expect, None, records[0]),
        evidence=weakest(filter(None, evidences)) if all(evidences) else None,
        assumes=tuple(dict.fromkeys(step for each in records for step in each.get("assumes", ()))),
        scope=row.scope or "; ".join(scopes) or None,
    )


def _scope(record: Record) -> str | None:
    """What the command itself says that it covered."""
    if isinstance(record.get("scope"), str):
        return str(record["scope"])
    about = record.get("claim") if isinstance(record.get("claim"), dict) else record
    if not about or not all(type(about.get(key)) is int for key in "nk"):
        return None
    return f"the {board_from_fields(about)}"
