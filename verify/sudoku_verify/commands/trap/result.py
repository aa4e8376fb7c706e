"""The result of `trap`."""

from typing import Any, ClassVar

from attrs import field, frozen

from sudoku_models import Cell, Game, Move, Position, Role
from sudoku_models.games import Side
from sudoku_verify.evidence.result import NOT_IN_JSON, Result


@frozen
class Threat:
    """If Solver does not parry it, Spoiler plays `move` and wins `within` so many moves.

    `blocks` says what the move would block at once, where it does.
    """

    move: Move
    within: int = 1
    blocks: str | None = None


@frozen
class Ending:
    """Why the main line's last position is unextendable. No solution contains the `core`."""

    core: Position
    blocked: str | None = None
    cells: tuple[Cell, ...] = field(default=(), metadata=NOT_IN_JSON)


@frozen(kw_only=True)
class TrapResult(Result):
    """Against best play, Spoiler needs `at_least` so many moves and at most `moves`.

    `threats` has one entry for each move of the main `line`. `strategy` is `row-fill` where the
    win rests on that theorem, and `at_least` is certified wherever it exceeds 0.
    """

    command: ClassVar[str] = "trap"

    position: Position
    first: Role
    turns: tuple[Side, ...] = field()
    moves: int | None = None
    at_least: int | None = 0
    optimal: bool = False
    strategy: str | None = None
    line: tuple[Move, ...] = ()
    threats: tuple[tuple[Threat, ...], ...] = ()
    ending: Ending | None = None
    notes: tuple[str, ...] = ()
    win: tuple[dict[str, Any], tuple[Any, ...]] | None = field(
        default=None, eq=False, repr=False, metadata=NOT_IN_JSON
    )
    """The claim and the evidence of Spoiler's certificate, for a reader to play against."""

    @turns.default
    def _alternate(self) -> tuple[Side, ...]:
        return (self.first, self.first.other)

    @property
    def game(self) -> Game:
        return Game(self.turns)
