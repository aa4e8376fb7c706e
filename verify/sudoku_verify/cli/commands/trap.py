"""`sudoku-verify trap`."""

from typing import Annotated

from sudoku_models import Role
from sudoku_verify.cli import console, game_options, inputs, options
from sudoku_verify.cli.output import reporting
from sudoku_verify.cli.signatures import Option
from sudoku_verify.evidence.result import Result


@reporting
def command(
    flags: inputs.ReadFlags,
    first: Annotated[Role | None, Option(help="Who moves first.  [default: solver]")] = None,
    turns: game_options.Turns = None,
    misere: Annotated[bool, Option("--misere", hidden=True)] = False,
    source: inputs.From = None,
    shortest: Annotated[
        bool, Option("--shortest", help="Also certify that Spoiler has no faster win.")
    ] = False,
    depth: Annotated[
        int | None, Option(metavar="MOVES", min=0, help="Look for no longer win than this.")
    ] = None,
    certificate: options.Certificate = None,
    export: options.Export = None,
    verified: options.Verified = False,
    timeout: options.Timeout = None,
    checkpoint: options.Checkpoint = None,
    jobs: options.Jobs = None,
    scheduler: options.Scheduler = None,
) -> Result:
    """Find who wins the Solver-Spoiler game, and how fast."""
    from sudoku_verify.commands.trap.trap import trap

    start, how_read = flags.start(source)
    result = trap(
        start,
        first=first,
        turns=turns,
        misere=misere,
        shortest=shortest,
        depth=depth,
        timeout=timeout,
        certificate=certificate,
        verified=verified,
        export=export,
        progress=console.progress,
        checkpoint=checkpoint,
        jobs=jobs,
        scheduler=scheduler,
    )
    return how_read.added_to(result)
