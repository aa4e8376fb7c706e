"""Run a ledger: each row's command, and the Lean theorems that the rows name."""

from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from threading import Event

from attrs import evolve

from sudoku_models import BadInput
from sudoku_verify.commands.claims.result import ClaimResult
from sudoku_verify.commands.claims.rows import Row, read_ledger, select
from sudoku_verify.commands.claims.running import not_run, result_of, run_command
from sudoku_verify.commands.theorems.result import TheoremResult
from sudoku_verify.commands.theorems.theorems import theorems
from sudoku_verify.evidence.expecting import is_from_lean
from sudoku_verify.evidence.result import Verdict
from sudoku_verify.evidence.verifying import verifying
from sudoku_verify.runtime.deadline import Deadline, Progress, silent
from sudoku_verify.runtime.errors import Stopped
from sudoku_verify.runtime.files import FileName
from sudoku_verify.runtime.pool import worker_count
from sudoku_verify.solvers.cvc5_solver import require_cvc5
from sudoku_verify.solvers.lean import HOW_TO_GET_LEAN, has_lean

_NO_CERTIFICATE = "its answer, or a part of that, has no certificate for Lean to check"


def claims(
    ledger: FileName | None = None,
    *,
    only: Sequence[str] = (),
    slow: bool = False,
    timeout: float | None = None,
    cross_check: bool = False,
    verified: bool = False,
    jobs: int | None = None,
    progress: Progress = silent,
) -> tuple[ClaimResult, ...]:
    """Run a ledger, by default the shipped one. `timeout` is for each row that sets none."""
    rows = runnable(select(read_ledger(ledger), only), slow)
    return tuple(
        run_rows(
            rows,
            timeout=timeout,
            cross_check=cross_check,
            verified=verified,
            jobs=jobs,
            progress=progress,
        )
    )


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
    verified: bool = False,
    jobs: int | None = None,
    progress: Progress = silent,
) -> Iterator[ClaimResult]:
    """Results in the ledger's order."""
    if cross_check:
        require_cvc5()
    stop, pool = Event(), ThreadPoolExecutor(worker_count(jobs))
    proofs = _proofs(rows, timeout, progress)
    try:
        # The checker is built here once, and not within each row's time.
        with verifying(verified, Deadline(timeout), progress):
            pass
    except Stopped as cause:
        yield from (result_of(row, Verdict.UNKNOWN, str(cause)) for row in rows)
        return

    def run(row: Row) -> ClaimResult:
        if row.contradiction:
            return result_of(row, Verdict.ERROR, f"row {row.id}: {row.contradiction}")
        if row.expect is Verdict.OPEN:
            return result_of(row, Verdict.OPEN)
        if not row.run:
            proof = proofs[row.theorem or ""]
            return _by_theorem(row, proof) if has_lean() else not_run(row, HOW_TO_GET_LEAN)
        deadline = Deadline(row.timeout or timeout)
        ran = run_command(row, deadline, stop, cross_check=cross_check, verified=verified)
        # Even without Lean, that command refuses a theorem that does not exist.
        if row.run[0] == "theorems" and ran.verdict is Verdict.UNKNOWN and not has_lean():
            return not_run(row, HOW_TO_GET_LEAN)
        if row.theorem and ran.ok:
            ran = _strongest(row, ran, proofs[row.theorem])
        if verified and ran.ok and not is_from_lean(ran.evidence):
            return evolve(ran, not_verified=_NO_CERTIFICATE)
        return ran

    try:
        yield from pool.map(run, rows)
    finally:
        stop.set()
        pool.shutdown(cancel_futures=True)


def _proofs(
    rows: Sequence[Row], timeout: float | None, progress: Progress
) -> Mapping[str, TheoremResult]:
    """One run of Lean serves every row."""
    ids = {row.theorem for row in rows if row.theorem}
    proofs = {p.id: p for p in theorems(*ids, timeout=timeout, progress=progress)} if ids else {}
    if unknown := ids - proofs.keys():
        raise BadInput(f"no theorem has the id {min(unknown)!r}")
    return proofs


def _by_theorem(row: Row, proof: TheoremResult) -> ClaimResult:
    """The theorem proves or refutes the claim, as the row expects: see `Row.contradiction`."""
    if not proof.ok:
        return result_of(row, Verdict.UNKNOWN, f"the theorem {proof.id}: {proof.reason}")
    return evolve(result_of(row, row.expect), evidence=proof.evidence, seconds=proof.seconds)


def _strongest(row: Row, ran: ClaimResult, proof: TheoremResult) -> ClaimResult:
    """Lean's word. Where Lean did not get as far as the theorem, the command's stands."""
    if proof.lean is None:
        return evolve(ran, theorem_not_run=proof.reason)
    return evolve(_by_theorem(row, proof), scope=ran.scope, result=ran.result, seconds=ran.seconds)
