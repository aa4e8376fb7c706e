"""Games. All have the same moves; they differ in whose turn it is, and in who wins."""

from collections.abc import Callable, Sequence
from enum import Enum, StrEnum, auto
from typing import assert_never

from attrs import evolve, field, frozen, validators

from sudoku_models import solutions
from sudoku_models.errors import BadInput
from sudoku_models.move import Move
from sudoku_models.position import Position

MAX_TURNS = 32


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


Side = Player | Role
Turns = str | Sequence[Side | str]
"""An order of turns as a user gives it: a list of sides, or their names with commas between."""

ROLES: dict[str, Side] = {role: role for kind in (Player, Role) for role in kind}
"""The four parts that a strategy can play."""


def role_named(name: Side | str) -> Side:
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


class Ending(Enum):
    """How a game ends."""

    USUAL = auto()
    """The side that has no legal move at its turn loses."""
    MISERE = auto()
    """The side that has no legal move at its turn wins."""
    SOLVER_SPOILER = auto()
    """Solver wins once the position is a solution, and Spoiler once it is unextendable."""


def _order_of(turns: Turns) -> tuple[Side, ...]:
    """The shortest list that repeats as this one does, so that equal games are equal values."""
    names = [name.strip() for name in turns.split(",")] if isinstance(turns, str) else turns
    if not isinstance(names, Sequence):
        raise BadInput(f"--turns is a list of sides, not {turns!r:.40}")
    if len(names) > MAX_TURNS:
        raise BadInput(f"--turns lists {len(names)} turns, and the limit is {MAX_TURNS}")
    for name in names:
        if not isinstance(name, str) or name not in ROLES:
            sides = "first and second, or solver and spoiler"
            raise BadInput(f"--turns has the unknown side {name!r:.40} (use {sides})")
    order = tuple(ROLES[name] for name in names)
    if not order:
        raise BadInput("--turns lists no side")
    if len(set(map(type, order))) > 1:
        raise BadInput("--turns mixes two games: use first and second, or solver and spoiler")
    if order[0].other not in order:
        raise BadInput(f"--turns gives {order[0].other} no turn, and both sides need one")
    periods = (order[:length] for length in range(1, len(order) + 1))
    return next(period for period in periods if period * (len(order) // len(period)) == order)


@frozen
class Game:
    """The rules of play. The `turns` repeat from the start, and each is one legal move.

    The sides tell the Sudoku game from the Solver-Spoiler game. Wherever a method takes
    `played`, that counts both sides' moves since the start.
    """

    turns: tuple[Side, ...] = field(default=(Player.FIRST, Player.SECOND), converter=_order_of)
    misere: bool = False

    def __attrs_post_init__(self) -> None:
        if type(self.misere) is not bool:
            raise BadInput(f"misere is true or false, not {self.misere!r:.40}")
        if self.misere and self.ending is Ending.SOLVER_SPOILER:
            raise BadInput("--misere is for the Sudoku game, not for the Solver-Spoiler game")

    @property
    def ending(self) -> Ending:
        if isinstance(self.mover(), Role):
            return Ending.SOLVER_SPOILER
        return Ending.MISERE if self.misere else Ending.USUAL

    @property
    def alternates(self) -> bool:
        return len(self.turns) == 2

    @property
    def is_usual(self) -> bool:
        """Whether it takes neither `--turns` nor `--misere` to ask for this game."""
        return self.alternates and not self.misere and self.mover() is not Player.SECOND

    def mover(self, played: int = 0) -> Side:
        """Whose turn it is."""
        return self.turns[played % len(self.turns)]

    def after(self, played: int = 1) -> "Game":
        """The rest of the game, as a game of its own."""
        place = played % len(self.turns)
        return evolve(self, turns=self.turns[place:] + self.turns[:place])

    def moves_of(self, side: Side, played: int) -> int:
        """How many of the moves were this side's."""
        cycles, rest = divmod(played, len(self.turns))
        return cycles * self.turns.count(side) + self.turns[:rest].count(side)

    def played_before(self, side: Side, moves: int) -> int:
        """How many moves have been played when this side has made `moves`, and is to move again."""
        places = [place for place, mover in enumerate(self.turns) if mover is side]
        cycles, rest = divmod(moves, len(places))
        return cycles * len(self.turns) + places[rest]

    def winner(
        self,
        position: Position,
        played: int = 0,
        is_extendable: Callable[[Position], bool] = solutions.is_extendable,
    ) -> Side | None:
        """None while the game goes on."""
        match self.ending:
            case Ending.USUAL:
                return self.mover(played).other if position.is_maximal else None
            case Ending.MISERE:
                return self.mover(played) if position.is_maximal else None
            case Ending.SOLVER_SPOILER:
                if position.is_solution:
                    return Role.SOLVER
                return None if is_extendable(position) else Role.SPOILER
            case unknown:
                assert_never(unknown)

    @property
    def name(self) -> str:
        if self.ending is Ending.SOLVER_SPOILER:
            return "the Solver-Spoiler game"
        return "the misère Sudoku game" if self.misere else "the Sudoku game"

    @property
    def order(self) -> str:
        """The turns in words, to follow "with"."""
        if self.alternates and self.ending is Ending.SOLVER_SPOILER:
            return f"{self.mover().title()} first"
        return f"the turns {','.join(self.turns)}"

    def changes(self) -> dict[str, list[str] | bool]:
        """The JSON fields that a stored file needs beyond those of the usual games."""
        turns = {} if Game(self.turns).is_usual else {"turns": [str(side) for side in self.turns]}
        return {**turns, **({"misere": True} if self.misere else {})}

    def __str__(self) -> str:
        return self.name if self.turns == Game().turns else f"{self.name} with {self.order}"


def game_for(
    side: Side, *, turns: Turns | None = None, misere: bool = False, first: Role | str | None = None
) -> Game:
    """The game that these keywords ask for. `side` is either of those who are to play it."""
    if turns is not None and first is not None:
        raise BadInput("--turns already says who moves first, so leave --first out")
    if first is not None and isinstance(side, Player):
        raise BadInput("--first is for the Solver-Spoiler game, and this is the Sudoku game")
    opener = Player.FIRST if isinstance(side, Player) else first_role(first) or Role.SOLVER
    usual = Game((opener, opener.other), misere)
    game = usual if turns is None else Game(turns, misere)
    if side not in game.turns:
        sides = " and ".join(usual.turns)
        raise BadInput(f"--turns names the sides of {game.name}, and here they are {sides}")
    return game


@frozen
class SudokuGame:
    """The usual Sudoku game, as it stands."""

    position: Position
    to_move: Player = field(default=Player.FIRST, validator=validators.instance_of(Player))

    def __attrs_post_init__(self) -> None:
        require_legal(self.position)

    def play(self, move: Move) -> "SudokuGame":
        return evolve(self, position=self.position.play(move), to_move=self.to_move.other)

    @property
    def winner(self) -> Player | None:
        """None while the game goes on."""
        winner = Game((self.to_move, self.to_move.other)).winner(self.position)
        return None if winner is None else Player(winner)


@frozen
class SolverSpoilerGame:
    """The usual Solver-Spoiler game, as it stands."""

    position: Position
    to_move: Role = field(default=Role.SOLVER, validator=validators.instance_of(Role))

    def __attrs_post_init__(self) -> None:
        require_legal(self.position)

    def play(self, move: Move) -> "SolverSpoilerGame":
        return evolve(self, position=self.position.play(move), to_move=self.to_move.other)

    @property
    def winner(self) -> Role | None:
        """None while a move is left, though an unextendable position already dooms Solver."""
        game = Game((self.to_move, self.to_move.other))
        winner = game.winner(self.position, is_extendable=lambda now: not now.is_maximal)
        return None if winner is None else Role(winner)
