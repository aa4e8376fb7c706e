"""A game as one side sees it."""

from functools import cached_property

from attrs import frozen

from sudoku_models import Game, Role
from sudoku_models.games import Side


@frozen
class Seat:
    """The strategy plays `role`. With `within`, it must have won by that many of its own moves.

    A round is one move of the opponent's, and all that the strategy then has. Its moves before
    the opponent's first are round 0. As in `Game`, `played` counts the moves of both sides.
    """

    game: Game
    role: Side
    within: int | None = None

    @property
    def is_spoiler(self) -> bool:
        """His wins alone have a length, and to beat him takes a whole game."""
        return self.role is Role.SPOILER

    @cached_property
    def limit(self) -> int | None:
        """The game is lost if it goes on once this many moves have been played."""
        if not self.within:
            return self.within
        return self.game.played_before(self.role, self.within - 1) + 1

    @property
    def opponents_turns(self) -> list[int]:
        """Their places in the list of turns."""
        return [place for place in range(len(self.game.turns)) if not self.is_to_move(place)]

    def is_to_move(self, played: int) -> bool:
        return self.game.mover(played) is self.role

    def own_moves(self, played: int) -> int:
        return self.game.moves_of(self.role, played)

    def rounds_in(self, played: int) -> int:
        return self.game.moves_of(self.role.other, played)

    def played_before(self, round_number: int) -> int:
        return self.game.played_before(self.role.other, round_number - 1) if round_number else 0
