"""`sudoku-verify unextendable`."""

from typing import Annotated

from sudoku_verify.cli import console, inputs, options
from sudoku_verify.cli.output import reporting
from sudoku_verify.cli.signatures import Option
from sudoku_verify.evidence.result import Result

ProveMinimum = Annotated[
    bool, Option("--prove-minimum", help="Find a smallest one, and certify that none is smaller.")
]
AllClasses = Annotated[
    bool, Option("--all", help="List the smallest ones, one for each symmetry class.")
]


@reporting
def command(
    flags: inputs.ReadFlags,
    prove_minimum: ProveMinimum = False,
    all_classes: AllClasses = False,
    source: inputs.From = None,
    checkpoint: options.Checkpoint = None,
    jobs: options.Jobs = None,
    scheduler: options.Scheduler = None,
    certificate: options.Certificate = None,
    verified: options.Verified = False,
    export: options.Export = None,
    timeout: options.Timeout = None,
) -> Result:
    """Find a legal position with no completion and no spare clue.

    With --from, find the fewest further clues that spoil that position.
    """
    from sudoku_verify.commands.unextendable.unextendable import unextendable

    start, how_read = flags.start(source)
    result = unextendable(
        start,
        prove_minimum=prove_minimum,
        all_classes=all_classes,
        certificate=certificate,
        checkpoint=checkpoint,
        export=export,
        jobs=jobs,
        scheduler=scheduler,
        timeout=timeout,
        verified=verified,
        progress=console.progress,
    )
    return how_read.added_to(result)
