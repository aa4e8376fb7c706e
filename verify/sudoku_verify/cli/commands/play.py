"""`sudoku-verify play`."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

from sudoku_models import BadInput, Role
from sudoku_verify.arguments import position_of
from sudoku_verify.cli import game_options, inputs, options
from sudoku_verify.cli.signatures import Argument, Option
from sudoku_verify.runtime.files import require_distinct


class Kind(StrEnum):
    SUDOKU = "sudoku"
    SPOILER = "spoiler"


def command(
    flags: inputs.ReadFlags,
    strategy: Annotated[
        str | None,
        Argument(
            metavar="STRATEGY",
            help="mirror, complement, disguised-mirror, row-fill, or a strategy file of any role.",
        ),
    ] = None,
    game: Annotated[
        Kind | None, Option(help="The Sudoku game, or the Solver-Spoiler game.")
    ] = None,
    you: Annotated[
        str | None,
        Option(
            "--as",
            metavar="<solver|spoiler|first|second>",
            help="Your side; solver or first by default.",
        ),
    ] = None,
    first: Annotated[Role | None, Option(help="Who begins; solver by default.")] = None,
    turns: game_options.Turns = None,
    misere: game_options.Misere = False,
    source: inputs.From = None,
    save: Annotated[Path | None, Option(metavar="FILE", help="Save after each move.")] = None,
    load: Annotated[Path | None, Option(metavar="FILE", help="Resume a saved game.")] = None,
    seed: options.Seed = 0,
) -> None:
    """Play either game in the terminal."""
    from sudoku_verify.cli.dialogue import converse
    from sudoku_verify.commands.play import saving
    from sudoku_verify.commands.play.beginning import new_match

    # --save may name the game that --load resumes, but no other input.
    inputs_given = [name for name in (strategy, source, *flags.files()) if name]
    require_distinct({"--save": save}, inputs_given)
    if save is not None:
        saving.require_replaceable(save)
    if load is not None:
        if any((strategy, game, you, first, turns, misere, source)) or flags != inputs.ReadFlags():
            raise BadInput("a saved game has its own board and players: give --load alone")
        converse(*saving.load(load), save)
        return
    start, how_read = flags.start(source)
    opponent, match = new_match(
        position_of(start),
        strategy,
        is_sudoku_game=None if game is None else game is Kind.SUDOKU,
        you=you,
        first=first,
        turns=turns,
        misere=misere,
        seed=seed,
    )
    converse(opponent, match, save, inputs_given, how_read.notes)
