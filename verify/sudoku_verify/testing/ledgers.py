"""Make each row of a ledger a pytest test."""

import sys
from collections.abc import Callable, Sequence
from pathlib import Path

from sudoku_verify.commands.claims.claims import run_rows, runnable
from sudoku_verify.commands.claims.rows import Row, read_ledger, select
from sudoku_verify.evidence.result import Verdict
from sudoku_verify.render.report import report_of
from sudoku_verify.render.terminal import text_of
from sudoku_verify.runtime.files import FileName


def ledger_tests(
    ledger: FileName | None = None,
    *,
    only: Sequence[str] = (),
    slow: bool = False,
    timeout: float | None = None,
    verified: bool = False,
) -> Callable[..., None]:
    """Write `test_claims = ledger_tests("claims.toml")`. Rows that do not run show as skipped.

    A ledger that is not in the working folder is looked for beside the calling file.
    """
    import pytest

    caller = sys._getframe(1).f_globals.get("__file__")
    if ledger is not None and caller and not Path(ledger).exists():
        beside = Path(caller).parent / ledger
        ledger = beside if beside.exists() else ledger
    rows = select(read_ledger(ledger), only)
    running = runnable(rows, slow)

    def test_claim(row: Row) -> None:
        if row.expect is Verdict.OPEN:
            pytest.skip(f"{row.id} is open")
        if row not in running:
            pytest.skip(f"{row.id} is slow")
        [result] = run_rows([row], timeout=timeout, verified=verified)
        if result.not_run:
            pytest.skip(result.not_run)
        if not result.as_expected:
            pytest.fail(text_of(report_of(result)), pytrace=False)

    return pytest.mark.parametrize("row", rows, ids=[row.id for row in rows])(test_claim)
