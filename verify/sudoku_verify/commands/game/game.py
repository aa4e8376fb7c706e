"""`game`: the Sudoku game from any legal position."""

from typing import Literal, overload

from sudoku_models import Board, Position
from sudoku_models.games import require_legal
from sudoku_verify.arguments import position_of
from sudoku_verify.commands.game.result import GameResult, MaximalResult
from sudoku_verify.commands.game.shortest import smallest_maximal
from sudoku_verify.commands.game.winner import winner
from sudoku_verify.runtime.deadline import Deadline, Progress, silent
from sudoku_verify.runtime.files import FileName, require_writable


@overload
def game(
    start: Position | Board,
    *,
    shortest: Literal[False] = False,
    certificate: FileName | None = None,
    timeout: float | None = None,
    seed: int = 0,
    progress: Progress = silent,
) -> GameResult: ...
@overload
def game(
    start: Position | Board,
    *,
    shortest: Literal[True],
    certificate: FileName | None = None,
    timeout: float | None = None,
    seed: int = 0,
    progress: Progress = silent,
) -> MaximalResult: ...
@overload
def game(
    start: Position | Board,
    *,
    shortest: bool,
    certificate: FileName | None = None,
    timeout: float | None = None,
    seed: int = 0,
    progress: Progress = silent,
) -> GameResult | MaximalResult: ...
def game(
    start: Position | Board,
    *,
    shortest: bool = False,
    certificate: FileName | None = None,
    timeout: float | None = None,
    seed: int = 0,
    progress: Progress = silent,
) -> GameResult | MaximalResult:
    """The winner, the nimber and the winning moves; or, for `shortest`, a small maximal position.

    A board stands for its empty position. A winner has a certificate only by a mirror.
    """
    deadline = Deadline(timeout)
    position = position_of(start)
    require_legal(position)
    if certificate is not None:
        require_writable(certificate)
    solve = smallest_maximal if shortest else winner
    return solve(position, deadline, certificate, seed, progress)
