"""From what a person asks for to a match: the game, the sides and the opponent."""

from sudoku_models import BadInput, Game, Player, Position, Role
from sudoku_models.games import Side, Turns, game_for, role_named
from sudoku_verify.commands.play.match import Match, require_playable
from sudoku_verify.commands.play.opponent import Opponent, opponent_named
from sudoku_verify.prover.catalogue import ROW_FILL, default_strategy


def new_match(
    start: Position,
    strategy: str | None,
    *,
    is_sudoku_game: bool | None,
    you: str | None,
    first: Role | None,
    turns: Turns | None,
    misere: bool,
    seed: int,
) -> tuple[Opponent, Match]:
    """What is left unsaid follows from the rest, and what disagrees with it is refused."""
    require_playable(start.board)
    opponent = Opponent() if strategy is None else opponent_named(strategy, start.board, seed)
    theirs, yours = opponent.side(start), None if you is None else role_named(you)
    if strategy == ROW_FILL:
        theirs = yours.other if isinstance(yours, Role) else Role.SPOILER
    if theirs and yours not in (None, theirs.other):
        raise BadInput(f"{strategy} plays {theirs}, so you play {theirs.other}")
    side = theirs.other if theirs else yours
    if side and is_sudoku_game not in (None, isinstance(side, Player)):
        asked = "sudoku" if is_sudoku_game else "spoiler"
        raise BadInput(f"{strategy or side} does not play --game {asked}")
    side = side or _usual_side(start, is_sudoku_game, first, turns, misere)
    game = game_for(side, turns=turns, misere=misere, first=first)
    if strategy is None and yours is None and game == Game():
        opponent = Opponent(default_strategy(start.board).name)
    return opponent, opponent.match(start, game, side)


def _usual_side(
    start: Position,
    is_sudoku_game: bool | None,
    first: Role | None,
    turns: Turns | None,
    misere: bool,
) -> Side:
    if is_sudoku_game is None and turns is not None:
        is_sudoku_game = Player.FIRST in Game(turns).turns
    elif is_sudoku_game is None:
        is_sudoku_game = misere or not (first or start.moves)
    return Player.FIRST if is_sudoku_game else Role.SOLVER
