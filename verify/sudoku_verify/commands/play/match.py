"""One game between a person and the tool, as an immutable value."""

from contextlib import suppress
from functools import cached_property

from attrs import evolve, frozen

from sudoku_models import BadInput, Board, Loss, Move, Position, Role, Strategy, play_against
from sudoku_models.row_fill import next_move
from sudoku_verify.commands.extend.core import certified_core
from sudoku_verify.commands.extend.decide import Refuted, decide
from sudoku_verify.commands.extend.result import Core
from sudoku_verify.commands.game.game import game
from sudoku_verify.commands.game.result import GameResult
from sudoku_verify.commands.prove.row_fill.sizes import EXCEPT
from sudoku_verify.commands.trap.advice import solver_move, spoiler_move
from sudoku_verify.runtime.deadline import Deadline
from sudoku_verify.runtime.errors import OutOfTime

MAX_CELLS = 625
_SECONDS_TO_THINK = 2.0


def require_playable(board: Board) -> None:
    if board.cell_count > MAX_CELLS:
        raise BadInput(f"the {board} is too large to play on: the limit is {MAX_CELLS} cells")


@frozen
class SudokuMatch:
    """The Sudoku game against a strategy. `line` holds both players' moves, in order."""

    start: Position
    strategy: Strategy
    line: tuple[Move, ...] = ()
    loss: Loss | None = None

    @property
    def position(self) -> Position:
        return Position(self.start.board, self.line)

    @property
    def is_yours(self) -> bool:
        """Whether the person is to move."""
        return len(self.line) % 2 == self._opens

    def answered(self) -> "SudokuMatch":
        """The match after the tool's move, if one is due."""
        if self.is_yours or self.loss:
            return self
        yours = self.line[self._opens :: 2]
        reached = play_against(self.strategy, self.start.board, yours)
        if isinstance(reached, Loss):
            return evolve(self, loss=reached)
        return evolve(self, line=(*self.line, *reached.moves - self.position.moves))

    @property
    def ending(self) -> str | None:
        if self.loss:
            return f"The strategy breaks down, so you win: {self.loss.reason}."
        if self.is_yours and self.position.is_maximal:
            return "You have no legal move, so you lose."
        return None

    def hint(self) -> str:
        result = game(self.position, timeout=_SECONDS_TO_THINK)
        if isinstance(result, GameResult) and result.winning_moves:
            return f"{result.winning_moves[0]} wins against any defence."
        outlook = "No move wins against best play" if result.ok else "No winning move was found"
        return f"{outlook}, but {next(self.position.legal_moves())} is legal."

    @property
    def _opens(self) -> bool:
        """An opening that fails is a turn of the strategy's too."""
        return play_against(self.strategy, self.start.board, []) != self.start


@frozen
class SpoilerMatch:
    """The Solver-Spoiler game, with the person as `you`."""

    start: Position
    you: Role
    first: Role
    line: tuple[Move, ...] = ()

    @property
    def position(self) -> Position:
        return Position(self.start.board, [*self.start, *self.line])

    @property
    def is_yours(self) -> bool:
        return (len(self.line) % 2 == 0) == (self.you is self.first)

    @property
    def uses_row_fill(self) -> bool:
        board = self.start.board
        proved = board.is_plain and (board.n, board.k) not in EXCEPT and not self.start.moves
        return proved and self.you is Role.SOLVER

    def answered(self) -> "SpoilerMatch":
        if self.is_yours or self.ending:
            return self
        move = next_move(self.start.board, self.line) if self.uses_row_fill else None
        return evolve(self, line=(*self.line, move or self._searched(self.you.other)))

    @property
    def ending(self) -> str | None:
        if self.position.is_solution:
            return "The board is solved, so Solver wins."
        if self.core or self.position.is_maximal:
            return "No solution is left, so Spoiler wins."
        return None

    @cached_property
    def core(self) -> Core | None:
        """Why the position is unextendable. If that is slow to find, play just goes on."""
        deadline = Deadline(_SECONDS_TO_THINK)
        with suppress(OutOfTime):
            if isinstance(decide(self.position, deadline), Refuted):
                return certified_core(self.position, deadline, shrink=_SECONDS_TO_THINK)
        return None

    def hint(self) -> str:
        return f"A short search likes {self._searched(self.you)}."

    def _searched(self, role: Role) -> Move:
        search = solver_move if role is Role.SOLVER else spoiler_move
        move = search(self.position, timeout=_SECONDS_TO_THINK)
        return move or next(self.position.legal_moves())


Match = SudokuMatch | SpoilerMatch


def played(match: Match, move: Move) -> Match:
    """The person's move, which raises `IllegalMove` with the reason, and then the tool's."""
    if match.ending:
        raise BadInput("the game is over: undo, save or quit")
    match.position.play(move)
    return with_line(match, (*match.line, move)).answered()


def undone(match: Match) -> Match:
    """Back to just before the person's last move."""
    for length in reversed(range(len(match.line))):
        if (earlier := with_line(match, match.line[:length])).is_yours:
            return earlier
    raise BadInput("you have made no move to undo")


def with_line(match: Match, line: tuple[Move, ...]) -> Match:
    if isinstance(match, SudokuMatch):
        return evolve(match, line=line, loss=None)
    return evolve(match, line=line)
