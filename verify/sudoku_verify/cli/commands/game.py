"""`sudoku-verify game`."""

from typing import Annotated

from attrs import evolve
from typer import Option

from sudoku_verify.cli import console, inputs, options
from sudoku_verify.cli.output import reporting
from sudoku_verify.evidence.result import Result


@reporting
def command(
    flags: inputs.ReadFlags,
    source: inputs.From = None,
    shortest: Annotated[
        bool, Option("--shortest", help="Find a smallest position that leaves no legal move.")
    ] = False,
    certificate: options.Certificate = None,
    timeout: options.Timeout = None,
    seed: options.Seed = 0,
) -> Result:
    """Find who wins the Sudoku game, with the nimber and the winning moves."""
    from sudoku_verify.commands.game.game import game

    start, notes = flags.start(source)
    result = game(
        start,
        shortest=shortest,
        certificate=certificate,
        timeout=timeout,
        seed=seed,
        progress=console.progress,
    )
    return evolve(result, notes=notes + result.notes)
