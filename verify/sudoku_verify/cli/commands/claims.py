"""`sudoku-verify claims`."""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

from sudoku_verify.cli import console, options
from sudoku_verify.cli.output import reporting
from sudoku_verify.cli.running import ForThePage
from sudoku_verify.cli.signatures import Argument, Option
from sudoku_verify.evidence.result import Result


@reporting
def command(
    ledger: Annotated[
        Path | None, Argument(metavar="LEDGER", help="A TOML ledger; by default our own.")
    ] = None,
    only: Annotated[
        list[str] | None,
        Option("--only", "--id", metavar="ID", help="Run this row, or this glob. Repeatable."),
    ] = None,
    slow: Annotated[bool, Option("--slow", help="Run the rows marked slow too.")] = False,
    table: Annotated[
        bool, Option("--table", help="Run nothing: print the rows as a Markdown table.")
    ] = False,
    timeout: Annotated[
        float | None,
        Option(metavar="SECONDS", min=0, help="The limit for each row that sets none."),
    ] = None,
    cross_check: options.CrossCheck = False,
    verified: options.Verified = False,
    jobs: options.Jobs = None,
) -> Iterator[Result | ForThePage]:
    """Run a ledger of claims, and compare with what it expects."""
    from sudoku_verify.commands.claims.claims import run_rows, runnable
    from sudoku_verify.commands.claims.rows import read_ledger, select
    from sudoku_verify.commands.claims.running import not_run
    from sudoku_verify.commands.claims.table import markdown_table
    from sudoku_verify.render.terminal import printable

    selected = select(read_ledger(ledger), only or ())
    if table:
        console.show(printable(markdown_table(selected)))
        return
    rows = runnable(selected, slow)
    results = []
    for result in run_rows(
        rows,
        timeout=timeout,
        cross_check=cross_check,
        verified=verified,
        jobs=jobs,
        progress=console.progress,
    ):
        yield result
        results.append(result)
    left_out = [row for row in selected if row.slow and not slow]
    yield from (ForThePage(not_run(row, "it is slow: add --slow")) for row in left_out)
    if left_out:
        console.remark(f"Slow rows left out: {len(left_out)}. Add --slow to run them.")
    if skipped := [result.id for result in results if result.not_run]:
        console.remark(f"Not run, for want of Lean: {', '.join(skipped)}")
    if unverified := [result.id for result in results if result.not_verified]:
        console.remark(f"Not verified, for want of a certificate: {', '.join(unverified)}")
    if unexpected := [result.id for result in results if not result.as_expected]:
        console.remark(f"Not as expected: {', '.join(unexpected)}")
    else:
        console.remark(f"Every row{' that ran' if skipped else ''} is as expected.")
