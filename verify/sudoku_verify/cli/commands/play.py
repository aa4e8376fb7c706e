"""`sudoku-verify play`."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from sudoku_models import BadInput, Role
from sudoku_verify.arguments import position_of
from sudoku_verify.cli import inputs, options
from sudoku_verify.runtime.files import require_distinct


class Game(StrEnum):
    SUDOKU = "sudoku"
    SPOILER = "spoiler"


def command(
    flags: inputs.ReadFlags,
    strategy: Annotated[
        str | None,
        Argument(
            metavar="STRATEGY",
            help="mirror, complement, disguised-mirror, a TOML file, or row-fill.",
        ),
    ] = None,
    game: Annotated[
        Game | None, Option(help="The Sudoku game, or the Solver-Spoiler game.")
    ] = None,
    you: Annotated[Role | None, Option("--as", help="Your side; solver by default.")] = None,
    first: Annotated[Role | None, Option(help="Who begins; solver by default.")] = None,
    source: inputs.From = None,
    save: Annotated[Path | None, Option(metavar="FILE", help="Save after each move.")] = None,
    load: Annotated[Path | None, Option(metavar="FILE", help="Resume a saved game.")] = None,
    seed: options.Seed = 0,
) -> None:
    """Play either game in the terminal."""
    from sudoku_verify.cli.dialogue import converse
    from sudoku_verify.commands.play import saving
    from sudoku_verify.commands.play.setting import Setting, sudoku_setting

    # --save may name the game that --load resumes, but no other input.
    inputs_given = [name for name in (strategy, source, *flags.files()) if name]
    require_distinct({"--save": save}, inputs_given)
    if load is not None:
        if any((strategy, game, you, first, source)) or flags != inputs.ReadFlags():
            raise BadInput("a saved game has its own board and players: give --load alone")
        converse(*saving.load(load), save)
        return
    start, notes = flags.start(source)
    position = position_of(start)
    if game is Game.SPOILER or strategy == "row-fill" or you or first or source:
        if game is Game.SUDOKU or strategy not in (None, "row-fill"):
            raise BadInput("row-fill, --as, --first and --from belong to the Solver-Spoiler game")
        setting = Setting(start=position, you=you or Role.SOLVER, first=first or Role.SOLVER)
    else:
        setting = sudoku_setting(position, strategy, seed)
    converse(setting, setting.match(), save, inputs_given, notes)
