"""The two games. Both have the same moves; they differ in who wins."""

from enum import StrEnum

from attrs import evolve, field, frozen, validators

from sudoku_models.errors import BadInput
from sudoku_models.move import Move
from sudoku_models.position import Position


class Player(StrEnum):
    """A player of the Sudoku game."""

    FIRST = "first"
    SECOND = "second"

    @property
    def other(self) -> "Player":
        return Player.SECOND if self is Player.FIRST else Player.FIRST


class Role(StrEnum):
    """A player of the Solver-Spoiler game."""

    SOLVER = "solver"
    SPOILER = "spoiler"

    @property
    def other(self) -> "Role":
        return Role.SPOILER if self is Role.SOLVER else Role.SOLVER


ROLES: dict[str, Player | Role] = {role: role for kind in (Player, Role) for role in kind}
"""The four parts that a strategy can play."""


def role_named(name: Player | Role | str) -> Player | Role:
    if not isinstance(name, str) or name not in ROLES:
        raise BadInput(f"{name!r:.40} is no role (use {', '.join(ROLES)})")
    return ROLES[name]


def first_role(first: Role | str | None) -> Role | None:
    """Who is to begin the Solver-Spoiler game, if that is given."""
    try:
        return None if first is None else Role(first)
    except ValueError:
        raise BadInput(f"--first is solver or spoiler, not {first!r:.40}") from None


def require_legal(start: Position) -> None:
    """Games start from legal positions."""
    if clash := start.clash():
        raise BadInput(f"the start is illegal: {clash}")


@frozen
class SudokuGame:
    """Players alternate legal moves, and the first with none loses."""

    position: Position
    to_move: Player = field(default=Player.FIRST, validator=validators.instance_of(Player))

    def __attrs_post_init__(self) -> None:
        require_legal(self.position)

    def play(self, move: Move) -> "SudokuGame":
        return evolve(self, position=self.position.play(move), to_move=self.to_move.other)

    @property
    def winner(self) -> Player | None:
        """None while the game goes on."""
        return self.to_move.other if self.position.is_maximal else None


@frozen
class SolverSpoilerGame:
    """Players alternate legal moves, and Solver wins if play ends in a solution."""

    position: Position
    to_move: Role = field(default=Role.SOLVER, validator=validators.instance_of(Role))

    def __attrs_post_init__(self) -> None:
        require_legal(self.position)

    def play(self, move: Move) -> "SolverSpoilerGame":
        return evolve(self, position=self.position.play(move), to_move=self.to_move.other)

    @property
    def winner(self) -> Role | None:
        """None while a move is left, though an unextendable position already dooms Solver."""
        if not self.position.is_maximal:
            return None
        return Role.SOLVER if self.position.is_solution else Role.SPOILER
