"""`game`: the Sudoku game from any legal position."""

from typing import Literal, overload

from sudoku_models import BadInput, Board, Player, Position
from sudoku_models.games import Turns, game_for, require_legal
from sudoku_verify.arguments import position_of, require_type
from sudoku_verify.commands.game.result import GameResult, MaximalResult
from sudoku_verify.commands.game.run import Run
from sudoku_verify.commands.game.winner import winner
from sudoku_verify.runtime.deadline import Deadline, Progress, silent
from sudoku_verify.runtime.files import FileName, require_writable


@overload
def game(
    start: Position | Board,
    *,
    shortest: Literal[False] = False,
    turns: Turns | None = None,
    misere: bool = False,
    certificate: FileName | None = None,
    verified: bool = False,
    timeout: float | None = None,
    seed: int = 0,
    progress: Progress = silent,
) -> GameResult: ...
@overload
def game(
    start: Position | Board,
    *,
    shortest: Literal[True],
    turns: Turns | None = None,
    misere: bool = False,
    certificate: FileName | None = None,
    verified: bool = False,
    timeout: float | None = None,
    seed: int = 0,
    progress: Progress = silent,
) -> MaximalResult: ...
@overload
def game(
    start: Position | Board,
    *,
    shortest: bool,
    turns: Turns | None = None,
    misere: bool = False,
    certificate: FileName | None = None,
    verified: bool = False,
    timeout: float | None = None,
    seed: int = 0,
    progress: Progress = silent,
) -> GameResult | MaximalResult: ...
def game(
    start: Position | Board,
    *,
    shortest: bool = False,
    turns: Turns | None = None,
    misere: bool = False,
    certificate: FileName | None = None,
    verified: bool = False,
    timeout: float | None = None,
    seed: int = 0,
    progress: Progress = silent,
) -> GameResult | MaximalResult:
    """The winner, the nimber and the winning moves; or, for `shortest`, a small maximal position.

    A board stands for its empty position. `turns` and `misere` change the rules of play.
    With `verified`, the checker that is proved sound in Lean judges the certificate too.
    """
    deadline = Deadline(timeout)
    require_type("the seed", seed, int)
    position = position_of(start)
    require_legal(position)
    rules = game_for(Player.FIRST, turns=turns, misere=misere)
    if shortest and not rules.is_usual:
        raise BadInput("--shortest asks how soon play can end, whatever --turns and --misere")
    if certificate is not None:
        require_writable(certificate)
    run = Run(deadline, certificate, verified, seed, progress)
    if not shortest:
        return winner(position, rules, run)
    from sudoku_verify.commands.game.shortest import smallest_maximal  # it loads CaDiCaL

    return smallest_maximal(position, run)
