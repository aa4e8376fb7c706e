"""`sudoku-verify synthesize`."""

from pathlib import Path
from typing import Annotated

from sudoku_verify.cli import inputs, options
from sudoku_verify.cli.output import reporting
from sudoku_verify.cli.signatures import Option
from sudoku_verify.evidence.result import Result


@reporting
def command(
    flags: inputs.ReadFlags,
    source: inputs.From = None,
    output: Annotated[
        Path | None, Option("--output", metavar="FILE", help="Write the strategy file.")
    ] = None,
    certificate: options.Certificate = None,
    verified: options.Verified = False,
    export: options.Export = None,
    timeout: options.Timeout = None,
    seed: options.Seed = 0,
) -> Result:
    """Search the board's symmetries for a safe mirror strategy."""
    from sudoku_verify.commands.synthesize.synthesize import synthesize

    start, how_read = flags.start(source)
    result = synthesize(
        start,
        output=output,
        certificate=certificate,
        export=export,
        timeout=timeout,
        seed=seed,
        verified=verified,
    )
    return how_read.added_to(result)
