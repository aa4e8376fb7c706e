"""Run a ledger. Each row gets a process, so that one that crashes or hangs stops no other."""

import json
import os
import shlex
import signal
import subprocess
import sys
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from threading import Event
from typing import Any

from sudoku_models import BadInput
from sudoku_verify.commands.claims.result import ClaimResult
from sudoku_verify.commands.claims.rows import Row, read_ledger, select
from sudoku_verify.evidence.certificates import board_from_fields
from sudoku_verify.evidence.result import Evidence, ExitCode, Result, Verdict
from sudoku_verify.runtime.deadline import Deadline
from sudoku_verify.runtime.errors import OutOfTime
from sudoku_verify.runtime.files import FileName
from sudoku_verify.runtime.pool import worker_count
from sudoku_verify.solvers.cvc5_solver import require_cvc5

Record = dict[str, Any]

_POLL_SECONDS = 0.1


def claims(
    ledger: FileName | None = None,
    *,
    only: Sequence[str] = (),
    slow: bool = False,
    timeout: float | None = None,
    cross_check: bool = False,
    jobs: int | None = None,
) -> tuple[ClaimResult, ...]:
    """Run a ledger, by default the shipped one. `timeout` is for each row that sets none."""
    rows = runnable(select(read_ledger(ledger), only), slow)
    return tuple(run_rows(rows, timeout=timeout, cross_check=cross_check, jobs=jobs))


def runnable(rows: Sequence[Row], slow: bool) -> list[Row]:
    chosen = [row for row in rows if slow or not row.slow]
    if not chosen:
        raise BadInput("every selected row is marked slow, so nothing would run: add --slow")
    return chosen


def run_rows(
    rows: Sequence[Row],
    *,
    timeout: float | None = None,
    cross_check: bool = False,
    jobs: int | None = None,
) -> Iterator[ClaimResult]:
    """Results in the ledger's order."""
    if cross_check:
        require_cvc5()
    stop = Event()
    pool = ThreadPoolExecutor(worker_count(jobs))
    try:
        yield from pool.map(partial(_run_row, timeout, cross_check, stop), rows)
    finally:
        stop.set()
        pool.shutdown(cancel_futures=True)


def _run_row(timeout: float | None, cross_check: bool, stop: Event, row: Row) -> ClaimResult:
    deadline = Deadline(row.timeout or timeout)

    def result(verdict: Verdict, reason: str | None, record: Record | None = None) -> ClaimResult:
        found = record or {}
        return ClaimResult(
            verdict=verdict,
            evidence=Evidence(found["evidence"]) if found.get("evidence") else None,
            seconds=deadline.elapsed,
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
        )

    if row.expect is Verdict.OPEN:
        return result(Verdict.OPEN, None)
    proves = row.run[0] == "prove" or row.run[:2] == ("infinite", "prove")
    flags = ["--json", "--cross-check"] if cross_check and proves else ["--json"]
    try:
        code, output, complaint = _child(row, flags, deadline, stop)
    except OutOfTime:
        return result(Verdict.UNKNOWN, f"no answer within {deadline.timeout} s")
    except (OSError, ValueError) as error:
        return result(Verdict.ERROR, f"row {row.id}: its command cannot be started: {error}")
    records = [json.loads(line) for line in output.split("\n")[:-1] if line.startswith("{")]
    if code == ExitCode.BAD_INPUT or (code == ExitCode.YES and not records):
        return result(Verdict.ERROR, f"row {row.id}: {complaint or 'its command gave no result'}")
    if code not in (ExitCode.YES, ExitCode.NO, ExitCode.UNKNOWN) or not records:
        return result(Verdict.DISAGREE, f"the command ended with code {code}: {complaint}")
    # A wrong answer outranks a missing one, as it does in any batch.
    for record in sorted(records, key=lambda record: record["verdict"] == Verdict.UNKNOWN):
        if difference := _difference(row, record):
            return result(Verdict(record["verdict"]), difference, record)
    if code != Result(verdict=row.expect).exit_code:
        unmet = "the verdict is as expected, but a requirement such as --unique was not met"
        return result(Verdict.UNKNOWN if code == ExitCode.UNKNOWN else row.expect, unmet)
    return result(row.expect, None, records[0])


def _child(row: Row, flags: list[str], deadline: Deadline, stop: Event) -> tuple[int, str, str]:
    """The command's exit code, its output, and its complaint if it made one."""
    with subprocess.Popen(
        [sys.executable, "-P", "-m", "sudoku_verify", *row.run, *flags],
        cwd=row.folder,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        errors="replace",
        start_new_session=True,
    ) as child:
        try:
            while not stop.is_set() and deadline.remaining:
                with suppress(subprocess.TimeoutExpired):
                    output, log = child.communicate(timeout=_POLL_SECONDS)
                    errors = [line for line in log.splitlines() if "error: " in line]
                    return child.returncode, output, "".join(errors[:1]).removeprefix("error: ")
            raise OutOfTime
        finally:
            if child.poll() is None and hasattr(os, "killpg"):
                os.killpg(child.pid, signal.SIGKILL)  # with any workers that it has started
            child.kill()


def _difference(row: Row, record: Record) -> str | None:
    if record["verdict"] != row.expect:
        why = f": {record['reason']}" if record.get("reason") else ""
        return f"expected {row.expect}, got {record['verdict']}{why}"
    evidence = {"evidence": row.evidence} if row.evidence else {}
    return _unmatched({**evidence, **row.fields}, record, "")


def _unmatched(wanted: Mapping[str, Any], found: Any, path: str) -> str | None:
    """A table need only match in the keys that it names."""
    for key, value in wanted.items():
        if not isinstance(found, dict) or key not in found:
            return f"the result has no field {path}{key}"
        if isinstance(value, dict):
            if difference := _unmatched(value, found[key], f"{path}{key}."):
                return difference
        elif (want := json.dumps(value, default=str)) != (got := json.dumps(found[key])):
            return f"expected {path}{key} to be {want:.200}, got {got:.200}"
    return None


def _scope(record: Record) -> str | None:
    """What the command itself says that it covered."""
    if isinstance(record.get("scope"), str):
        return str(record["scope"])
    about = record.get("claim") if isinstance(record.get("claim"), dict) else record
    if not about or not all(type(about.get(key)) is int for key in "nk"):
        return None
    return f"the {board_from_fields(about)}"
