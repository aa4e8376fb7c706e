"""`check`: the checker's word on certificate files, as results."""

from collections.abc import Iterable, Iterator, Sequence
from os import PathLike
from time import monotonic
from typing import Any

from attrs import evolve, frozen

from sudoku_check import Malformed, Outcome
from sudoku_check.certificate import read_file
from sudoku_models import BadInput
from sudoku_verify.arguments import require_type
from sudoku_verify.evidence.certificates import Claim, judge, timely
from sudoku_verify.evidence.result import Evidence, Result, Verdict
from sudoku_verify.evidence.verifying import is_for_lean_alone, is_verifying, verifying_each
from sudoku_verify.runtime.deadline import Deadline, Progress, silent
from sudoku_verify.runtime.errors import Stopped, shortage_in
from sudoku_verify.runtime.files import FileName
from sudoku_verify.runtime.signals import backstop


@frozen(kw_only=True)
class CheckResult(Result):
    """`valid`, `invalid` with a `reason`, `unknown`, or `error` for what is no certificate."""

    command = "check"

    file: str
    claim: Claim | None = None
    statement: str | None = None


def check(
    *files: FileName,
    verified: bool = False,
    timeout: float | None = None,
    progress: Progress = silent,
) -> tuple[CheckResult, ...]:
    """One result for each certificate. After the `timeout`, each file left gets an `unknown`."""
    if not files:
        raise BadInput("give at least one file to check")  # or `all(r.ok ...)` would pass
    for file in files:
        require_type("each file", file, str, PathLike)
    require_type("verified", verified, bool)
    return tuple(check_each(files, Deadline(timeout), verified, progress))


def check_each(
    files: Sequence[FileName],
    deadline: Deadline,
    verified: bool = False,
    progress: Progress = silent,
) -> Iterator[CheckResult]:
    results = (result for file in files for result in _of_file(file, deadline))
    try:
        yield from verifying_each(verified, results, deadline, progress)
    except Stopped as stop:  # the verified checker cannot be had
        yield from (_no_verdict(file, stop) for file in files)


def _of_file(file: FileName, deadline: Deadline) -> Iterator[CheckResult]:
    try:
        for claim, evidence in read_file(file):
            yield _judged(file, claim, evidence, deadline)
    except (Malformed, MemoryError, Stopped) as error:
        yield _no_verdict(file, error)


def _no_verdict(file: FileName, error: Exception) -> CheckResult:
    verdict = Verdict.ERROR if isinstance(error, Malformed) else Verdict.UNKNOWN
    reason = f"{file}: {shortage_in(error) or error}"
    return CheckResult(verdict=verdict, reason=reason, file=str(file))


def _judged(file: FileName, claim: Any, evidence: Iterable[Any], deadline: Deadline) -> CheckResult:
    deadline.check()
    started = monotonic()
    if is_for_lean_alone(claim) and not is_verifying():
        from sudoku_verify.commands.check.strategies import prove_again  # it loads Z3

        again = prove_again(claim, evidence, deadline)
        result = _result(file, again.outcome, again.evidence, started)
        return evolve(result, assumes=again.assumes)
    # A single line of evidence can be long work.
    with backstop(deadline):
        outcome, granted = judge(claim, timely(evidence, deadline), deadline)
    return _result(file, outcome, granted, started)


def _result(
    file: FileName, outcome: Outcome, granted: Evidence | None, started: float
) -> CheckResult:
    return CheckResult(
        verdict=Verdict.VALID if outcome.valid else Verdict.INVALID,
        evidence=granted,
        seconds=monotonic() - started,
        reason=outcome.reason,
        file=str(file),
        claim=outcome.claim,
        statement=outcome.statement,
    )
