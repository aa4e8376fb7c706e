"""`sudoku-verify check`."""

from collections.abc import Iterator
from typing import Annotated

from sudoku_verify.cli import console, options
from sudoku_verify.cli.output import reporting
from sudoku_verify.cli.signatures import Argument
from sudoku_verify.evidence.result import Result
from sudoku_verify.runtime.deadline import Deadline


@reporting
def command(
    files: Annotated[list[str], Argument(metavar="FILE", help="Certificates, plain or *.gz.")],
    verified: options.Verified = False,
    timeout: options.Timeout = None,
) -> Iterator[Result]:
    """Check certificates, with no solver."""
    from sudoku_verify.commands.check.check import check_each

    yield from check_each(files, Deadline(timeout), verified, console.progress)
