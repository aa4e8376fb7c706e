"""`sudoku-verify theorems`."""

from collections.abc import Iterable
from typing import Annotated

from sudoku_verify.cli import console, options
from sudoku_verify.cli.output import reporting
from sudoku_verify.cli.signatures import Argument
from sudoku_verify.evidence.result import Result

Ids = Annotated[
    list[str] | None,
    Argument(metavar="ID", help="Ids or globs; all by default."),
]


@reporting
def command(ids: Ids = None, timeout: options.Timeout = None) -> Iterable[Result]:
    """Have Lean check the theorems for all sizes and all cardinals.

    The first run builds them, which takes a few minutes. Lean 4 is optional, and must be on PATH.
    """
    from sudoku_verify.commands.theorems.theorems import theorems

    return theorems(*ids or (), timeout=timeout, progress=console.progress)
