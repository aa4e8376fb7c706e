"""`sudoku-verify fuzz`."""

from typing import Annotated

from sudoku_verify.cli import console, options
from sudoku_verify.cli.output import reporting
from sudoku_verify.cli.signatures import Option
from sudoku_verify.evidence.result import Result


@reporting
def command(
    examples: Annotated[int, Option(metavar="COUNT", min=1, help="Cases a property.")] = 25,
    seed: options.Seed = 0,
    only: Annotated[
        list[str] | None,
        Option(metavar="TEXT", help="Run the properties whose name holds TEXT. Repeatable."),
    ] = None,
    timeout: options.Timeout = None,
) -> Result:
    """Fuzz the models against the encodings and the checker."""
    from sudoku_verify.fuzz.fuzz import fuzz

    return fuzz(examples, seed=seed, only=only or (), timeout=timeout, progress=console.progress)
