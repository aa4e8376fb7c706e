"""`sudoku-verify game`."""

from typing import Annotated

from sudoku_verify.cli import console, game_options, inputs, options
from sudoku_verify.cli.output import reporting
from sudoku_verify.cli.signatures import Option
from sudoku_verify.evidence.result import Result


@reporting
def command(
    flags: inputs.ReadFlags,
    source: inputs.From = None,
    turns: game_options.Turns = None,
    misere: game_options.Misere = False,
    shortest: Annotated[
        bool, Option("--shortest", help="Find a smallest position that leaves no legal move.")
    ] = False,
    certificate: options.Certificate = None,
    verified: options.Verified = False,
    timeout: options.Timeout = None,
    seed: options.Seed = 0,
) -> Result:
    """Find who wins the Sudoku game, with the nimber and the winning moves."""
    from sudoku_verify.commands.game.game import game

    start, how_read = flags.start(source)
    result = game(
        start,
        turns=turns,
        misere=misere,
        shortest=shortest,
        certificate=certificate,
        verified=verified,
        timeout=timeout,
        seed=seed,
        progress=console.progress,
    )
    return how_read.added_to(result)
