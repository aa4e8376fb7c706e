"""`sudoku-verify play`."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

from attrs import evolve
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
            help="mirror, complement, disguised-mirror, row-fill, or a strategy file of any role.",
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
    from sudoku_verify.commands.play.setting import setting_against

    # --save may name the game that --load resumes, but no other input.
    inputs_given = [name for name in (strategy, source, *flags.files()) if name]
    require_distinct({"--save": save}, inputs_given)
    if save is not None:
        saving.require_replaceable(save)
    if load is not None:
        if any((strategy, game, you, first, source)) or flags != inputs.ReadFlags():
            raise BadInput("a saved game has its own board and players: give --load alone")
        converse(*saving.load(load), save)
        return
    start, notes = flags.start(source)
    position = position_of(start)
    if strategy is None and game is not Game.SUDOKU and (game or you or first or source):
        strategy = "row-fill"
    setting = setting_against(strategy, position, seed)
    if game not in (None, Game.SUDOKU if setting.is_sudoku_game else Game.SPOILER):
        raise BadInput(f"{strategy} does not play --game {game}")
    if setting.is_sudoku_game and (you or first):
        raise BadInput("--as and --first belong to the Solver-Spoiler game")
    if setting.strategy is not None and you not in (None, setting.you):
        raise BadInput(f"{strategy} plays {you}, so you play {setting.you}")
    setting = evolve(setting, you=you or setting.you, first=first or Role.SOLVER)
    converse(setting, setting.match(), save, inputs_given, notes)
