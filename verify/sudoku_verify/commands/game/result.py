"""The results of `game`."""

from typing import ClassVar

from attrs import frozen

from sudoku_models import Game, Move, Position
from sudoku_models.games import Side
from sudoku_verify.evidence.result import Result


@frozen(kw_only=True)
class GameResult(Result):
    """The `turns` begin at `position`, and `winning_moves` are those of the side that opens them.

    The winner can be known where the rest is not. Then `nimber` is None, `winning_moves` may
    lack some, as `all_winning_moves` tells, and `reason` says why. `mirror` is the winner's
    mirror strategy in words, if one was found. Only alternate turns with the usual ending have
    a nimber.
    """

    command: ClassVar[str] = "game"

    position: Position
    turns: tuple[Side, ...] = Game().turns
    misere: bool = False
    nimber: int | None = None
    winning_moves: tuple[Move, ...] = ()
    all_winning_moves: bool = False
    mirror: str | None = None
    notes: tuple[str, ...] = ()

    @property
    def game(self) -> Game:
        return Game(self.turns, self.misere)


@frozen(kw_only=True)
class MaximalResult(Result):
    """A maximal `position` that contains `start`. Unless `minimum`, it is just the best found."""

    command: ClassVar[str] = "game"

    start: Position
    position: Position | None = None
    size: int | None = None
    minimum: bool = False
    notes: tuple[str, ...] = ()
