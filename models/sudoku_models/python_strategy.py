"""A strategy, for any of the four roles, that is a Python function of the position and the game."""

from collections.abc import Callable, Iterator
from operator import attrgetter

from attrs import field, frozen

from sudoku_models.errors import BadInput
from sudoku_models.games import Player, Role, role_named
from sudoku_models.move import Move, require_move
from sudoku_models.position import Position

_CELL = attrgetter("cell")


class _RowByRow(frozenset[Move]):
    """A set of moves that is always gone through in one order."""

    def __iter__(self) -> Iterator[Move]:
        return iter(sorted(super().__iter__(), key=_CELL))


def without_history(position: Position) -> Position:
    """The same position, in which a loop over `moves` goes row by row.

    A set's order also betrays the order in which it was filled. Code that took the first move to
    fit would then answer equal positions differently, and a proof would hold of no real game.
    """
    if isinstance(position.moves, _RowByRow):
        return position
    copy = Position(position.board, position.moves)
    # Filled in one order, so that the sets which are made from it have no history either.
    object.__setattr__(copy, "moves", _RowByRow(position))
    return copy


@frozen
class PythonStrategy:
    """`move(position, game)` gives the move at each of the strategy's turns, or None to resign.

    `game` has both players' moves after the start, in order. With `last_moves` it has only that
    many of the latest, and then games that reach one position need not all be played apart.
    The function must keep nothing between calls: what it has to remember is in `game`.
    """

    role: Player | Role = field(converter=role_named)
    move: Callable[[Position, tuple[Move, ...]], Move | None]
    name: str = field(kw_only=True)
    last_moves: int | None = field(default=None, kw_only=True)

    @name.default
    def _name_of_the_function(self) -> str:
        return getattr(self.move, "__name__", "strategy")

    def __attrs_post_init__(self) -> None:
        if not callable(self.move):
            raise BadInput(f"move must be a function of a position and a game: {self.move!r:.40}")
        count = self.last_moves
        if count is not None and (type(count) is not int or count < 0):
            raise BadInput(f"last_moves must be None or a whole number from 0 up: {count!r:.40}")

    def reply(self, position: Position, game: tuple[Move, ...]) -> Move | None:
        """The function's answer. Dividing by zero loses; any other exception is a fault in it."""
        seen = game if self.last_moves is None else game[max(0, len(game) - self.last_moves) :]
        position = without_history(position)
        try:
            move = self.move(position, seen)
        except ZeroDivisionError:
            raise
        except Exception as error:
            where = f"at the position {position}" if position.moves else "on the empty board"
            raise BadInput(f"{self.name} raises {error!r:.200} {where}") from error
        return None if move is None else require_move(move, f"the answer of {self.name}")
