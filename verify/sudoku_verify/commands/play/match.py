"""One game between a person and the tool, as an immutable value."""

from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property, reduce

from attrs import evolve, frozen

from sudoku_models import BadInput, Board, Game, Move, Position, Role
from sudoku_models.games import Ending, Side, require_legal
from sudoku_models.referee import Contest
from sudoku_models.row_fill import next_move
from sudoku_verify.commands.extend.core import certified_core
from sudoku_verify.commands.extend.extend import extend
from sudoku_verify.commands.extend.result import Core, ExtendResult
from sudoku_verify.commands.game.game import game
from sudoku_verify.prover.row_fill.sizes import EXCEPT
from sudoku_verify.runtime.deadline import Deadline
from sudoku_verify.runtime.errors import OutOfTime
from sudoku_verify.search.extension.decide import Refuted, decide
from sudoku_verify.search.games.advice import good_move

MAX_CELLS = 625
_SECONDS_TO_THINK = 2.0
_SECONDS_TO_SORT_MOVES = 10.0
_ENDINGS: dict[Side, str] = {
    Role.SOLVER: "The board is solved, so Solver wins.",
    Role.SPOILER: "No solution is left, so Spoiler wins.",
}


def require_playable(board: Board) -> None:
    if board.cell_count > MAX_CELLS:
        raise BadInput(f"the {board} is too large to play on: the limit is {MAX_CELLS} cells")


def is_perhaps_extendable(position: Position) -> bool:
    """If the answer is slow to find, play just goes on."""
    with suppress(OutOfTime):
        return not isinstance(decide(position, Deadline(_SECONDS_TO_THINK)), Refuted)
    return not position.is_maximal


@frozen
class StrategyMatch:
    """Either game against a strategy. `contests` has the game as it stood at each of your turns."""

    start: Position
    contests: tuple[Contest, ...]

    @property
    def contest(self) -> Contest:
        return self.contests[-1]

    @property
    def line(self) -> tuple[Move, ...]:
        return self.contest.game

    @property
    def position(self) -> Position:
        return self.contest.position

    @property
    def you(self) -> Side:
        return self.contest.role.other

    @property
    def game(self) -> Game:
        return self.contest.rest.after(-len(self.line))

    @property
    def ending(self) -> str | None:
        contest = self.contest
        if contest.winner:
            return _ending(self, contest.winner)
        if contest.loss:
            return f"The strategy breaks down, so you win: {contest.loss.reason}."
        return _ending(self, contest.role) if contest.position.is_maximal else None

    def after(self, move: Move) -> "StrategyMatch":
        return evolve(self, contests=(*self.contests, self.contest.after(move)))

    def earlier(self) -> "StrategyMatch | None":
        return evolve(self, contests=self.contests[:-1]) if self.contests[1:] else None

    def resumed(self, line: Sequence[Move]) -> "StrategyMatch":
        """The match after both players' moves from the start."""
        match = self
        for place, move in enumerate(line):
            if place == len(match.line) and not match.contest.is_decided:
                match = match.after(move)
            elif match.line[place : place + 1] != (move,):
                raise BadInput(f"{move} is not the move that the strategy makes")
        return match


@frozen
class SearchMatch:
    """Any game against row-fill or a short search, with the person as `you`."""

    start: Position
    game: Game
    you: Side
    line: tuple[Move, ...] = ()

    @cached_property
    def position(self) -> Position:
        return reduce(Position.play, self.line, self.start)

    @property
    def uses_row_fill(self) -> bool:
        board = self.start.board
        proved = board.is_plain and (board.n, board.k) not in EXCEPT and not self.start.moves
        return proved and self.game.alternates and self.you is Role.SOLVER

    @cached_property
    def ending(self) -> str | None:
        winner = self.game.winner(self.position, len(self.line), is_perhaps_extendable)
        return None if winner is None else _ending(self, winner)

    def after(self, move: Move) -> "SearchMatch":
        return evolve(self, line=(*self.line, move)).answered()

    def earlier(self) -> "SearchMatch | None":
        before = (evolve(self, line=self.line[:end]) for end in reversed(range(len(self.line))))
        return next((match for match in before if is_yours(match)), None)

    def resumed(self, line: Sequence[Move]) -> "SearchMatch":
        require_legal(self.start)
        return evolve(self, line=tuple(line)).answered()

    def answered(self) -> "SearchMatch":
        """The match after the tool's moves, if any are due."""
        if self.ending or is_yours(self):
            return self
        move = next_move(self.start.board, self.line) if self.uses_row_fill else None
        return evolve(self, line=(*self.line, move or _searched(self))).answered()


Match = StrategyMatch | SearchMatch


def is_yours(match: Match) -> bool:
    """Whether the turn is the person's, even if the game is over."""
    return match.game.mover(len(match.line)) is match.you


def _ending(match: Match, winner: Side) -> str:
    if match.game.ending is Ending.SOLVER_SPOILER:
        return _ENDINGS[winner]
    stuck = "You have" if is_yours(match) else "I have"
    return f"{stuck} no legal move, so you {'win' if winner is match.you else 'lose'}."


def played(match: Match, move: Move) -> Match:
    """The person's move, which raises `IllegalMove` with the reason, and then the tool's."""
    if match.ending:
        raise BadInput("the game is over: undo, save or quit")
    return match.after(move)


def undone(match: Match) -> Match:
    """Back to just before the person's last move."""
    if earlier := match.earlier():
        return earlier
    raise BadInput("you have made no move to undo")


def hint(match: Match) -> str:
    rest = match.game.after(len(match.line))
    if rest.ending is Ending.SOLVER_SPOILER:
        return f"A short search likes {_searched(match)}."
    result = game(match.position, turns=rest.turns, misere=rest.misere, timeout=_SECONDS_TO_THINK)
    if result.winning_moves:
        return f"{result.winning_moves[0]} wins against any defence."
    is_lost = result.all_winning_moves
    outlook = "No move wins against best play" if is_lost else "No winning move was found"
    return f"{outlook}, but {next(match.position.legal_moves())} is legal."


def sorted_moves(match: Match) -> ExtendResult:
    """Which legal moves are safe, forced or fatal, as far as a short wait shows."""
    return extend(match.position, moves=True, shrink=0, timeout=_SECONDS_TO_SORT_MOVES)


def core_of(match: Match) -> Core | None:
    """Why Spoiler has won, if he has and that is quick to find."""
    if match.ending == _ENDINGS[Role.SPOILER]:
        with suppress(OutOfTime):
            deadline = Deadline(2 * _SECONDS_TO_THINK)
            return certified_core(match.position, deadline, shrink=_SECONDS_TO_THINK)
    return None


def _searched(match: Match) -> Move:
    move = good_move(match.position, match.game.after(len(match.line)), _SECONDS_TO_THINK)
    return move or next(match.position.legal_moves())
